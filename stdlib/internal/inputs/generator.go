package inputs

import (
	"fmt"
	oldrand "math/rand"
	"math/rand/v2"
	"reflect"
	"slices"

	"puzzlelab/stdlib/internal/peek"
)

// A generated source gets its inputs from a function of the user's.
//
// Such inputs may keep promises that their types do not show, such as being
// sorted. So they are never edited. Shrinking edits the random numbers that the
// generator is given instead, and takes whatever it makes of them.
type generated struct {
	generator reflect.Value
	call      func(func()) bool
	last      run
}

// A run is one call of the generator.
type run struct {
	size  int
	draws []uint64 // the random numbers that it took
	input Input    // nil if it failed
}

// FromGenerator returns a source of inputs for these parameters. The generator
// returns a value for each, and may take a *rand.Rand of either version, an int
// for the size, both or neither. It is called through call, which reports
// whether it returned; if it did not, Draw returns nil.
func FromGenerator(generator reflect.Value, params []reflect.Type, call func(func()) bool) (Source, error) {
	want := reflect.FuncOf([]reflect.Type{reflect.TypeFor[*rand.Rand]()}, params, false)
	if generator.Kind() != reflect.Func || generator.IsNil() {
		return nil, fmt.Errorf("the generator must be a function, such as a %s", peek.TypeName(want))
	}
	t := generator.Type()
	fits := slices.EqualFunc(slices.Collect(t.Outs()), params, reflect.Type.AssignableTo)
	for param := range t.Ins() {
		switch param {
		case reflect.TypeFor[*rand.Rand](), reflect.TypeFor[*oldrand.Rand](), reflect.TypeFor[int]():
		default:
			fits = false
		}
	}
	if !fits {
		return nil, fmt.Errorf("the generator is a %s, want a %s; it may also take an int for the size", peek.TypeName(t), peek.TypeName(want))
	}
	return &generated{generator: generator, call: call}, nil
}

// A tape is a source of random numbers that starts with given ones, and
// records all that it hands out.
type tape struct {
	given []uint64
	rest  *rand.Rand
	draws []uint64
}

func (t *tape) Uint64() uint64 {
	x := t.rest.Uint64()
	if n := len(t.draws); n < len(t.given) {
		x = t.given[n]
	}
	t.draws = append(t.draws, x)
	return x
}

func (t *tape) Int63() int64 { return int64(t.Uint64() >> 1) }
func (t *tape) Seed(int64)   {}

// drawFor returns a random number that gives the small number k wherever
// package rand takes a remainder or the low bits. Where it scales instead, the
// result is 0. Bit 31 keeps it from being thrown away as biased.
func drawFor(k uint64) uint64 { return k<<33 | 1<<31 | k }

func (s *generated) run(size int, given []uint64, rest *rand.Rand) run {
	t := &tape{given: given, rest: rest}
	var args []reflect.Value
	for param := range s.generator.Type().Ins() {
		switch param {
		case reflect.TypeFor[*rand.Rand]():
			args = append(args, reflect.ValueOf(rand.New(t)))
		case reflect.TypeFor[*oldrand.Rand]():
			args = append(args, reflect.ValueOf(oldrand.New(t)))
		default:
			args = append(args, reflect.ValueOf(size))
		}
	}
	var input Input
	if !s.call(func() { input = s.generator.Call(args) }) {
		return run{}
	}
	// The generator may fill the same slice again on its next call.
	return run{size: size, draws: t.draws, input: input.Copy()}
}

func (s *generated) Draw(random *rand.Rand, size int) Input {
	s.last = s.run(max(size, 1), nil, random)
	return s.last.input
}

func (*generated) Avoid() string { return "" }

func (s *generated) Shrink(fails func(Input) bool, more func() bool) {
	best, weight := s.last, s.last.input.weight()
	try := func(size int, given []uint64, rest *rand.Rand) bool {
		if !more() {
			return false
		}
		r := s.run(size, given, rest)
		if r.input == nil || slices.Compare(r.input.weight(), weight) >= 0 || !fails(r.input) {
			return false
		}
		best, weight = r, r.input.weight()
		return true
	}
	// Drawing afresh is all that can be done with a generator that has random
	// numbers of its own.
	const freshDraws = 1000
	random := rand.New(rand.NewPCG(2, 0))
	for range freshDraws {
		try(1+random.IntN(best.size), nil, random)
	}
	replay := func(size int, draws []uint64) bool {
		// Zeros fill in for dropped draws. Chance comes back after them, for a
		// generator that draws until it gets something new.
		return try(size, slices.Concat(draws, slices.Repeat([]uint64{drawFor(0)}, 8)), rand.New(rand.NewPCG(3, 0)))
	}
	for before := []int(nil); !slices.Equal(before, weight) && more(); {
		before = weight
		for size := 1; size < best.size && !replay(size, best.draws); size++ {
		}
		for i := 0; i < len(best.draws) && more(); i++ {
			for n := 3; n > 0; n-- {
				for i+n <= len(best.draws) && replay(best.size, slices.Concat(best.draws[:i], best.draws[i+n:])) {
				}
			}
			if i < len(best.draws) {
				lowerDraw(best.draws, i, func(draws []uint64) bool { return replay(best.size, draws) })
			}
		}
	}
}

// lowerDraw tries other numbers in place of the ith draw, alone and wherever
// else a draw is near it, since those may have made equal elements.
func lowerDraw(draws []uint64, i int, try func([]uint64) bool) {
	const near = 1 << 58
	for _, x := range lowerThan(draws[i]) {
		alone, together := slices.Clone(draws), slices.Clone(draws)
		alone[i] = x
		for j, y := range draws {
			if max(y, draws[i])-min(y, draws[i]) < near {
				together[j] = x
			}
		}
		if try(alone) || !slices.Equal(alone, together) && try(together) {
			return
		}
	}
}

// lowerThan returns random numbers that may give a lower result than x does.
func lowerThan(x uint64) []uint64 {
	var lower []uint64
	for k := range uint64(8) {
		lower = append(lower, drawFor(k))
	}
	lower = append(lower, 1<<63|drawFor(0)) // the middle of a range, which is 0 if it has negative numbers
	for shift := 1; shift <= 12; shift++ {
		lower = append(lower, x-x>>shift)
	}
	// These lower a remainder, and hardly change a scaled result.
	for shift := 12; shift >= 0; shift-- {
		lower = append(lower, x-1<<(33+shift)-1<<shift)
	}
	return lower
}

// weight orders inputs from simple to complex when compared element by element:
// by how many elements they have, then by how large their numbers and letters are.
func (in Input) weight() []int {
	const most = 1 << 40 // so that the sum stays an int
	weight, seen := []int{0, 0}, map[uintptr]bool{}
	var add func(v reflect.Value)
	add = func(v reflect.Value) {
		weight[0]++
		switch {
		case v.CanInt():
			n := int(min(max(v.Int(), -most), most))
			weight[1] += max(2*n-1, -2*n)
		case v.CanUint():
			weight[1] += int(min(v.Uint(), most))
		case v.CanFloat() && v.Float() == v.Float():
			weight[1] += int(min(max(v.Float(), -v.Float())*1000, most))
		}
		switch v.Kind() {
		case reflect.Bool:
			if v.Bool() {
				weight[1]++
			}
		case reflect.String:
			for _, r := range v.String() {
				weight[0], weight[1] = weight[0]+1, weight[1]+int(r)
			}
		case reflect.Struct:
			for i := range v.NumField() {
				add(v.Field(i))
			}
		case reflect.Slice, reflect.Array:
			for i := 0; i < v.Len() && weight[0] < maxWeighed; i++ {
				add(v.Index(i))
			}
		case reflect.Map, reflect.Pointer:
			if v.IsNil() || seen[v.Pointer()] {
				return
			}
			seen[v.Pointer()] = true
			if v.Kind() == reflect.Pointer {
				add(v.Elem())
				return
			}
			for key, value := range v.Seq2() {
				add(key)
				add(value)
			}
		case reflect.Interface:
			add(v.Elem())
		}
	}
	for _, v := range in {
		add(v)
	}
	return weight
}

// maxWeighed ends the walk of a slice that holds itself.
const maxWeighed = 1 << 20
