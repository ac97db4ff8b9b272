// Package inputs makes, shrinks, copies and compares the arguments of any
// function, for lab.Stress.
package inputs

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"puzzlelab/puzzles"
	"puzzlelab/puzzles/task"
	"puzzlelab/stdlib/internal/peek"
)

// An Input is the arguments of one call.
type Input []reflect.Value

// MaxSize is the size of the largest inputs. The smallest have size 0.
const MaxSize = 100

// A Source makes inputs, and makes them simpler.
type Source interface {
	// Draw returns a random input of a size from 0 to MaxSize.
	Draw(random *rand.Rand, size int) Input
	// Shrink looks for the simplest input for which fails is true, starting from
	// the one that Draw returned last. It calls fails only with inputs that are
	// simpler than all that have failed so far, and gives up when more is false.
	Shrink(fails func(Input) bool, more func() bool)
	// Avoid makes later inputs unlike the last, in a way that functions often
	// require. It returns what they now lack, such as "negative numbers", or ""
	// if there is no such way.
	Avoid() string
}

// A plan says how to build a value of some type. Shrinking edits plans, which
// are alike for all types, and builds a new value from each.
type plan struct {
	typ     reflect.Type
	n       int           // a number, a truth value, or a letter's place in alphabet
	parts   []*plan       // fields or elements; a pointer has one or none
	varying bool          // parts may be left out
	fixed   reflect.Value // a puzzle's input, which only its jury can make
}

// alphabet holds the letters of strings, simplest first.
var alphabet = []rune("abcdez ABZ0129()[]{}.,-+\năț€")

// themes are the letters that one input draws on. With few letters, repeats,
// palindromes and matching brackets are common.
var themes = []string{"ab", "abc", "ab ", "abcdez", "aAbBzZ ", "0129", "01", "()", "()[]{}", "aăț€", string(alphabet)}

// quarters is how many steps a float takes from one whole number to the next.
// Sums of quarters are exact, in whichever order a function adds them.
const quarters = 4

// A typed source makes inputs from the types of the parameters alone.
type typed struct {
	params []reflect.Type
	juries map[reflect.Type]task.Jury
	last   *plan
	least  int // of the numbers: math.MinInt, 0 or 1
}

func (s *typed) Avoid() string {
	lowest := math.MaxInt
	for p := range s.last.all() {
		if p.isNumber() {
			lowest = min(lowest, p.n)
		}
	}
	if lowest > 0 {
		return ""
	}
	if lowest < 0 {
		s.least = 0
		return "negative numbers"
	}
	what := "zero"
	if s.least < 0 {
		what = "numbers below 1"
	}
	s.least = 1
	return what
}

func (p *plan) isNumber() bool {
	return p.typ != nil && reflect.Int <= p.typ.Kind() && p.typ.Kind() <= reflect.Float64
}

// FromTypes returns a source of inputs for these parameters, or an error that
// names a type for which it can make none.
func FromTypes(params []reflect.Type) (Source, error) {
	s := &typed{params: params, least: math.MinInt, juries: map[reflect.Type]task.Jury{}}
	for _, t := range puzzles.All() {
		s.juries[PuzzleType(t.Jury)] = t.Jury
	}
	seen := map[reflect.Type]bool{}
	for _, t := range params {
		if err := s.check(t, seen); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// PuzzleType returns the type of a puzzle's inputs.
func PuzzleType(jury task.Jury) reflect.Type {
	input, _ := jury.Parse(jury.Input(1, 1)) // a jury can read what it writes
	return reflect.TypeOf(input)
}

func (s *typed) check(t reflect.Type, seen map[reflect.Type]bool) error {
	if _, isPuzzle := s.juries[t]; isPuzzle || seen[t] {
		return nil
	}
	seen[t] = true
	var inner []reflect.Type
	switch t.Kind() {
	case reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return fmt.Errorf("cannot make values of type %s", peek.TypeName(t))
	case reflect.Map:
		inner = []reflect.Type{t.Key(), t.Elem()}
	case reflect.Slice, reflect.Array, reflect.Pointer:
		inner = []reflect.Type{t.Elem()}
	case reflect.Struct:
		for field := range t.Fields() {
			if peek.InLibrary(field.PkgPath) {
				return fmt.Errorf("cannot make values of type %s, whose fields are private", peek.TypeName(t))
			}
			inner = append(inner, field.Type)
		}
	}
	for _, part := range inner {
		if err := s.check(part, seen); err != nil {
			return err
		}
	}
	return nil
}

// A draft is one input being drawn.
type draft struct {
	*typed
	random   *rand.Rand
	letters  []rune
	largest  int  // of the numbers
	negative bool // numbers may be below zero
	width    int  // of every inner slice, so that rows make a rectangle; -1 if they differ
	room     int  // how many more elements there may be
}

func (s *typed) Draw(random *rand.Rand, size int) Input {
	longest := 1 + size/5
	d := &draft{
		typed: s, random: random, letters: []rune(themes[random.IntN(len(themes))]),
		largest: largestNumber(random, size), negative: random.IntN(2) == 0 && s.least < 0, width: -1, room: 10 * longest,
	}
	if random.IntN(2) == 0 {
		d.width = 1 + random.IntN(1+longest/3)
	}
	s.last = new(plan)
	for _, t := range s.params {
		s.last.parts = append(s.last.parts, d.plan(t, longest, false))
	}
	return s.last.input()
}

// largestNumber keeps to small numbers in many inputs of every size, since
// equal elements and numbers that can serve as indexes find most mistakes.
func largestNumber(random *rand.Rand, size int) int {
	limits := []int{1 + size/25, 2 + size/10, 3 + size}
	switch {
	case size >= 90:
		limits = append(limits, 1000, 10_000)
	case size >= 60:
		limits = append(limits, 1000)
	}
	return limits[random.IntN(len(limits))]
}

// plan draws a value whose slices, maps and strings have at most longest
// elements. A row is an element of a slice.
func (d *draft) plan(t reflect.Type, longest int, row bool) *plan {
	p := &plan{typ: t}
	if jury, ok := d.juries[t]; ok {
		input, _ := jury.Parse(jury.Generate(d.random, 1+d.random.IntN(jury.Sizes.Small))) // as in PuzzleType
		p.fixed = reflect.ValueOf(input)
		return p
	}
	switch t.Kind() {
	case reflect.Bool:
		p.n = d.random.IntN(2)
	case reflect.Struct:
		for field := range t.Fields() {
			p.parts = append(p.parts, d.plan(field.Type, longest, false))
		}
	case reflect.Array:
		for range t.Len() {
			p.parts = append(p.parts, d.plan(t.Elem(), longest/2, false))
		}
	case reflect.Pointer:
		p.varying = true
		if d.room > 0 && d.random.IntN(1+longest) > 0 {
			d.room--
			p.parts = []*plan{d.plan(t.Elem(), longest*2/3, false)}
		}
	case reflect.String, reflect.Slice, reflect.Map:
		p.varying = true
		for range d.length(longest, row) {
			p.parts = append(p.parts, d.element(t, longest/2))
		}
	case reflect.Complex64, reflect.Complex128:
		part := reflect.TypeFor[float64]()
		p.parts = []*plan{d.plan(part, 0, false), d.plan(part, 0, false)}
	default:
		p.n = d.number(t)
	}
	return p
}

func (d *draft) length(longest int, row bool) int {
	if d.room <= 0 && longest == 0 {
		return 0
	}
	n := d.random.IntN(longest + 2)
	if row && d.width >= 0 && longest > 0 {
		n = d.width
	}
	d.room -= n
	return n
}

func (d *draft) element(of reflect.Type, longest int) *plan {
	switch of.Kind() {
	case reflect.String:
		return &plan{n: slices.Index(alphabet, d.letter())}
	case reflect.Map:
		return &plan{parts: []*plan{d.plan(of.Key(), longest/2, false), d.plan(of.Elem(), longest, false)}}
	}
	return d.plan(of.Elem(), longest, true)
}

func (d *draft) letter() rune { return d.letters[d.random.IntN(len(d.letters))] }

func (d *draft) number(t reflect.Type) int {
	// Bytes and runes more often hold text than numbers.
	if d.largest%2 == 0 && (t == reflect.TypeFor[byte]() || t == reflect.TypeFor[rune]()) {
		return clamp(int(d.letter()), t)
	}
	n := d.random.IntN(d.largest + 1)
	if reflect.Zero(t).CanFloat() {
		n = d.random.IntN(quarters*d.largest + 1)
	}
	if d.negative && !reflect.Zero(t).CanUint() && d.random.IntN(2) == 0 {
		n = -n
	}
	return clamp(max(n, d.least), t)
}

// clamp returns the number of type t that is nearest to n.
func clamp(n int, t reflect.Type) int {
	switch zero := reflect.Zero(t); {
	case zero.CanUint():
		return min(max(n, 0), 1<<min(t.Bits(), 62)-1)
	case zero.CanInt():
		limit := 1 << min(t.Bits()-1, 62)
		return min(max(n, -limit), limit-1)
	}
	return n
}

// input builds the arguments of a plan that has a part for each parameter.
func (p *plan) input() Input {
	input := make(Input, len(p.parts))
	for i, part := range p.parts {
		input[i] = part.value()
	}
	return input
}

func (p *plan) value() reflect.Value {
	if p.fixed.IsValid() {
		return p.fixed
	}
	v := reflect.New(p.typ).Elem()
	switch {
	case v.CanInt():
		v.SetInt(int64(clamp(p.n, p.typ)))
	case v.CanUint():
		v.SetUint(uint64(clamp(p.n, p.typ)))
	case v.CanFloat():
		v.SetFloat(float64(p.n) / quarters)
	case v.CanComplex():
		v.SetComplex(complex(p.parts[0].value().Float(), p.parts[1].value().Float()))
	}
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(p.n != 0)
	case reflect.String:
		var text strings.Builder
		for _, letter := range p.parts {
			text.WriteRune(alphabet[letter.n])
		}
		v.SetString(text.String())
	case reflect.Struct:
		for i, part := range p.parts {
			peek.Field(v, i).Set(part.value())
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(p.typ, len(p.parts), len(p.parts)))
		}
		for i, part := range p.parts {
			v.Index(i).Set(part.value())
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(p.typ))
		for _, entry := range p.parts {
			v.SetMapIndex(entry.parts[0].value(), entry.parts[1].value())
		}
	case reflect.Pointer:
		if len(p.parts) > 0 {
			v.Set(reflect.New(p.typ.Elem()))
			v.Elem().Set(p.parts[0].value())
		}
	}
	return v
}
