package recording

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"puzzlelab/puzzles/scene/render"
)

func TestTheShadowGoesToAnyMoment(t *testing.T) {
	const start, size = 7*pageSize - 3, 3 * pageSize
	r := rand.New(rand.NewPCG(1, 2))
	s, now := shadow{pages: map[uintptr]*page{}}, make([]byte, size)
	var copies [][]byte
	var logged []int
	for range 200 {
		from := r.IntN(size)
		part := now[from:min(from+r.IntN(40), size)]
		for i := range part {
			part[i] = byte(r.IntN(3))
		}
		s.store(start+uintptr(from), part)
		copies, logged = append(copies, slices.Clone(now)), append(logged, len(s.log))
	}
	s.store(start, now)
	if len(s.log) != logged[len(logged)-1] {
		t.Error("storing the same bytes again was logged")
	}
	for _, i := range r.Perm(len(copies)) {
		s.seek(logged[i])
		s.load(now, start)
		if !bytes.Equal(now, copies[i]) || !s.matches(start, copies[i]) {
			t.Fatalf("the shadow is wrong after store %d", i)
		}
	}
}

// A script tells a recorder of one call of f, as an interpreter would.
type script struct {
	*Recorder
	frame Frame
	vars  []Var
	line  int
}

func newScript(pointers map[string]any) *script {
	s := &script{frame: Frame{Depth: 1}, line: 1, Recorder: New(Host{
		Closure: func(reflect.Value) (string, []Var) { return "", nil },
		Stopped: func(string) {},
	})}
	for name, p := range pointers {
		s.vars = append(s.vars, Var{Name: name, Value: reflect.ValueOf(p).Elem()})
	}
	s.Enter(s.frame, &Function{Name: "f", Site: Site{"f.go", 1}, Lines: []string{"func f() {"}}, s.vars)
	return s
}

func (s *script) statement() {
	s.line++
	s.Statement(s.frame, Site{"f.go", s.line}, s.vars)
}

func (s *script) wrote(pointer any) { s.Wrote(s.frame, reflect.ValueOf(pointer).Elem()) }

func TestRowsNameWhatChanged(t *testing.T) {
	type point struct {
		X, Y int8
		Next *point
	}
	list, p, m := make([]int, 2, 4), &point{}, map[string]int{"a": 1}
	s := newScript(map[string]any{"list": &list, "p": &p, "m": &m})

	s.statement()
	list[1] = 5
	s.wrote(&list[1])

	s.statement()
	p.Y, p.Next = 3, p
	s.wrote(&p.Y)
	s.wrote(&p.Next)

	s.statement()
	delete(m, "a")
	s.Keyed(s.frame, reflect.ValueOf(m), reflect.ValueOf("a"), true)

	s.statement()
	slices.Reverse(list)
	s.Passed(s.frame, []reflect.Value{reflect.ValueOf(list)})

	s.statement()
	list = slices.Insert(list, 2, 9)
	s.Returned(s.frame, reflect.ValueOf(list))
	s.wrote(&list)

	s.statement()
	_, _ = s.Write([]byte("\x1b[2J"))

	r := s.Finish("")
	list[0], p.X = -1, -1 // too late to show
	const want = `f.go:1  call f()
f.go:2  list[1] = 5
f.go:3  p.Y = 3, p.Next = &{0 3 &...}
f.go:4  m["a"] deleted
f.go:5  list = [5 0]
f.go:6  list = [5 0 9]
f.go:7  prints "\x1b[2J"
`
	if got := r.Rows(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAStepStoresOnlyWhatItChanged(t *testing.T) {
	table := make([]int, 10_000)
	s := newScript(map[string]any{"table": &table})
	before := len(s.shadow.log)
	for i := range 1000 {
		s.statement()
		table[i] = i + 1
		s.wrote(&table[i])
	}
	if added := len(s.Finish("").shadow.log) - before; added != 1000 {
		t.Errorf("1000 stores logged %d words", added)
	}
}

func TestTextOfTheUsersIsInert(t *testing.T) {
	const hostile = "</script><b>\x1b[2J{{data}}"
	text := hostile
	s := newScript(map[string]any{"text": &text})
	s.statement()
	_, _ = s.Write([]byte(hostile))
	r := s.Finish(hostile)
	for format, banned := range map[render.Format][]string{
		render.FormatHTML: {"</script><b>", "\x1b"}, render.FormatSVG: {"<b>", "\x1b"}, render.FormatText: {"\x1b"},
	} {
		file, err := r.Encode(t.Context(), format, hostile, r.Len())
		if err != nil || !bytes.Contains(file, []byte("[2J{{data}}")) {
			t.Errorf("%v: the text is missing: %v", format, err)
		}
		for _, text := range banned {
			if bytes.Contains(file, []byte(text)) {
				t.Errorf("%v has %q", format, text)
			}
		}
	}
}

func TestAStepThatIsNotThere(t *testing.T) {
	_, err := newScript(nil).Finish("").Encode(t.Context(), render.FormatSVG, "", 2)
	if err == nil || !strings.Contains(err.Error(), "there is no step 2: the recording has 1 step") {
		t.Error(err)
	}
}
