package generic

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	ourcmp "puzzlelab/stdlib/generic/cmp"
	ourerrors "puzzlelab/stdlib/generic/errors"
	ouriter "puzzlelab/stdlib/generic/iter"
	ourlab "puzzlelab/stdlib/generic/lab"
	ourmaphash "puzzlelab/stdlib/generic/maphash"
	ourmaps "puzzlelab/stdlib/generic/maps"
	ourrand "puzzlelab/stdlib/generic/rand"
	ourreflect "puzzlelab/stdlib/generic/reflect"
	oursync "puzzlelab/stdlib/generic/sync"
	"puzzlelab/stdlib/lab"
)

// same calls the real function and ours through call, once.
func same[F any](t *testing.T, real, our F, call func(F) any) {
	t.Helper()
	got, want := outcome(func() any { return call(our) }), outcome(func() any { return call(real) })
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCmp(t *testing.T) {
	values := []float64{math.NaN(), math.Inf(-1), math.Copysign(0, -1), 0, 2}
	for _, x := range values {
		for _, y := range values {
			same(t, cmp.Compare[float64], ourcmp.Compare[float64], func(f func(_, _ float64) int) any { return f(x, y) })
			same(t, cmp.Less[float64], ourcmp.Less[float64], func(f func(_, _ float64) bool) any { return f(x, y) })
			same(t, cmp.Or[float64], ourcmp.Or[float64], func(f func(...float64) float64) any { return f(x, y) })
		}
	}
}

func TestMaps(t *testing.T) {
	type M = map[string]any
	samples := []M{nil, {}, {"a": nil}, {"b": nil}, {"a": 1, "b": 2}, {"a": 1, "b": 3}, {"a": math.NaN()}}
	for _, a := range samples {
		same(t, maps.Clone[M], ourmaps.Clone[M], func(f func(M) M) any {
			clone := f(a)
			clone["new"] = 0
			return []M{a, clone}
		})
		same(t, maps.All[M], ourmaps.All[M], func(f func(M) iter.Seq2[string, any]) any { return []any{maps.Collect(f(a)), len(upTo(1, f(a)))} })
		same(t, maps.Keys[M], ourmaps.Keys[M], func(f func(M) iter.Seq[string]) any { return slices.Sorted(f(a)) })
		same(t, maps.Values[M], ourmaps.Values[M], func(f func(M) iter.Seq[any]) any {
			values := described(f(a), func(v any) string { return fmt.Sprint(v) })
			return []any{maps.Collect(values), len(upTo(1, values))}
		})
		same(t, maps.Collect[string, any], ourmaps.Collect[string, any], func(f func(iter.Seq2[string, any]) M) any { return fmt.Sprintf("%#v", f(maps.All(a))) })
		same(t, maps.DeleteFunc[M], ourmaps.DeleteFunc[M], func(f func(M, func(string, any) bool)) any {
			m := maps.Clone(a)
			f(m, func(k string, v any) bool { return k == "b" && v != 3 })
			return m
		})
		for _, b := range samples {
			same(t, maps.Equal[M, M], ourmaps.Equal[M, M], func(f func(M, M) bool) any { return f(a, b) })
			same(t, maps.Copy[M, M], ourmaps.Copy[M, M], func(f func(M, M)) any {
				m := maps.Clone(a)
				f(m, b)
				return m
			})
		}
	}
}

func TestPull(t *testing.T) {
	for stopAt := range 5 {
		for _, values := range [][]any{nil, {1, nil, "x"}, {1, "panic"}} {
			var log []any
			seq := func(yield func(int, any) bool) {
				defer func() { log = append(log, "done") }()
				for i, v := range values {
					if v == "panic" {
						panic(v)
					}
					if !yield(i, v) {
						return
					}
				}
			}
			drive := func(next func() string, stop func()) any {
				log = nil
				for i := range 5 {
					if i == stopAt {
						stop()
					}
					value := next()
					log = append(log, value)
				}
				return log
			}
			same(t, iter.Pull2[int, any], ouriter.Pull2[int, any], func(f func(iter.Seq2[int, any]) (func() (int, any, bool), func())) any {
				next, stop := f(seq)
				return drive(func() string { return fmt.Sprint(next()) }, stop)
			})
			same(t, iter.Pull[any], ouriter.Pull[any], func(f func(iter.Seq[any]) (func() (any, bool), func())) any {
				next, stop := f(func(yield func(any) bool) { seq(func(_ int, v any) bool { return yield(v) }) })
				return drive(func() string { return fmt.Sprint(next()) }, stop)
			})
		}
	}
}

// posing is an error that claims to be a *fs.PathError.
type posing struct{ error }

func (posing) As(target any) bool {
	p, ok := target.(**fs.PathError)
	if ok {
		*p = &fs.PathError{Op: "posed", Err: fs.ErrClosed}
	}
	return ok
}

func TestAsType(t *testing.T) {
	plain, path := errors.New("plain"), &fs.PathError{Op: "open", Err: fs.ErrExist}
	for _, err := range []error{
		nil, plain, path, posing{plain}, fmt.Errorf("%w", path),
		errors.Join(plain, fmt.Errorf("%w %w", plain, posing{plain}), path),
	} {
		same(t, errors.AsType[*fs.PathError], ourerrors.AsType[*fs.PathError], func(f func(error) (*fs.PathError, bool)) any { return fmt.Sprint(f(err)) })
		same(t, errors.AsType[error], ourerrors.AsType[error], func(f func(error) (error, bool)) any { return fmt.Sprint(f(err)) })
	}
}

func TestOnce(t *testing.T) {
	for _, fail := range []bool{false, true} {
		calls := 0
		count := func() int {
			if calls++; fail {
				panic(calls)
			}
			return calls
		}
		twice := func(f func() any) any {
			calls = 0
			return outcome(f) + outcome(f)
		}
		same(t, sync.OnceValue[any], oursync.OnceValue[any], func(f func(func() any) func() any) any {
			return twice(f(func() any { return count() }))
		})
		same(t, sync.OnceValues[int, bool], oursync.OnceValues[int, bool], func(f func(func() (int, bool)) func() (int, bool)) any {
			once := f(func() (int, bool) { return count(), true })
			return twice(func() any { return fmt.Sprint(once()) })
		})
	}
}

func TestReflect(t *testing.T) {
	same(t, reflect.TypeFor[error], ourreflect.TypeFor[error], func(f func() reflect.Type) any { return f() })
	fields := reflect.ValueOf(struct {
		Int, hidden int
		Boxed       any
		Nil, Err    error
	}{1, 2, 3, nil, fs.ErrExist})
	values := []reflect.Value{{}}
	for _, field := range fields.Fields() {
		values = append(values, field)
	}
	for _, v := range values {
		same(t, reflect.TypeAssert[int], ourreflect.TypeAssert[int], func(f func(reflect.Value) (int, bool)) any { return fmt.Sprint(f(v)) })
		same(t, reflect.TypeAssert[error], ourreflect.TypeAssert[error], func(f func(reflect.Value) (error, bool)) any { return fmt.Sprint(f(v)) })
	}
}

func TestRandN(t *testing.T) {
	seen := map[int8]bool{}
	for range 1000 {
		seen[ourrand.N(int8(3))] = true
	}
	if got := slices.Sorted(maps.Keys(seen)); !slices.Equal(got, []int8{0, 1, 2}) {
		t.Errorf("N(3) gave %v", got)
	}
	for _, n := range []int{0, -1} {
		same(t, rand.N[int], ourrand.N[int], func(f func(int) int) any { return f(n) })
	}
}

func TestMaphash(t *testing.T) {
	seed := maphash.MakeSeed()
	written := func(key [2]string) uint64 {
		var h maphash.Hash
		h.SetSeed(seed)
		ourmaphash.WriteComparable(&h, key)
		return h.Sum64()
	}
	direct := func(key [2]string) uint64 { return ourmaphash.Comparable(seed, key) }
	for _, hash := range []func([2]string) uint64{written, direct} {
		if h := hash([2]string{"a", "1"}); h != hash([2]string{"a", fmt.Sprint(1)}) || h == hash([2]string{"a", "2"}) {
			t.Error("hashes are not equal for just the equal keys")
		}
	}
}

func TestMust(t *testing.T) {
	for _, err := range []error{nil, fs.ErrExist} {
		same(t, lab.Must[int], ourlab.Must[int], func(f func(int, error) int) any { return f(7, err) })
	}
}
