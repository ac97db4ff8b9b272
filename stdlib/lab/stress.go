package lab

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/stress"
	"puzzlelab/stdlib/apart"
	"puzzlelab/stdlib/display"
	"puzzlelab/stdlib/internal/inputs"
	"puzzlelab/stdlib/internal/peek"
)

// Stress tries a function of yours on 500 inputs, and reports whether it always
// agrees with a reference of the same type. If not, it shows the shortest and
// smallest input that it can find on which they differ, and [Failed] returns it.
//
//	lab.Stress(myMax, slices.Max[[]int])
//
// The inputs are made from the types of the parameters: numbers, booleans,
// strings, slices, arrays, maps, structs and pointers. They are the same every
// time, and each function gets a copy of its own. Inputs on which the reference
// panics or does not finish are left out. For inputs that must keep a promise,
// such as being sorted, use [StressWith].
//
// Results are compared element by element. A nil slice equals an empty one, any
// two errors are equal, and floats may differ by rounding. Functions with no
// results are compared by what they leave in their arguments. A panic is a
// failure, and so is a call that takes 2 seconds more than 100 times as long as
// the reference, which is how an endless loop is reported.
//
// Functions that take the input of a puzzle, such as a connect4.Board, get
// valid inputs of that puzzle and 10 seconds, and a failure is drawn:
//
//	lab.Stress(mySolve, connect4.Solve)
//
// Their results are compared as they print, word by word, so the string "677"
// equals a solution with those moves. A last result of type error is not
// printed: the puzzle's own ErrNoWin or ErrNoWinner stands for "none", and any
// other error is a failure.
func Stress(solution, reference any) bool {
	return StressContext(context.Background(), solution, reference)
}

// StressContext is like Stress, but stops when ctx ends, and shows the input
// that the solution was working on.
func StressContext(ctx context.Context, solution, reference any) bool {
	if s := newPuzzleStresser(ctx, solution, reference); s != nil {
		return s.run()
	}
	s := newStresser(ctx, "lab.Stress", solution, reference)
	source, err := inputs.FromTypes(s.params())
	if err != nil {
		panic(fmt.Errorf("lab.Stress: %w; give lab.StressWith a function that makes the inputs", err))
	}
	return s.run(source)
}

// StressWith is like [Stress], but takes its inputs from a generator, which
// returns a value for each parameter of the two functions:
//
//	sorted := func(r *rand.Rand) ([]int, int) {
//		list := r.Perm(r.IntN(10))
//		slices.Sort(list)
//		return list, r.IntN(12)
//	}
//	lab.StressWith(sorted, mySearch, slices.Index[[]int])
//
// The generator may take a *rand.Rand, an int that grows from 1 to 100 for the
// size, both or neither. A failing input is shrunk by calling the generator with
// other random numbers, so the one shown keeps all the generator's promises.
// That works best if it takes all its random numbers from the *rand.Rand.
func StressWith(generator, solution, reference any) bool {
	return StressWithContext(context.Background(), generator, solution, reference)
}

// StressWithContext is like StressWith, but stops when ctx ends.
func StressWithContext(ctx context.Context, generator, solution, reference any) bool {
	s := newStresser(ctx, "lab.StressWith", solution, reference)
	source, err := inputs.FromGenerator(reflect.ValueOf(generator), s.params(), func(generate func()) bool {
		s.generatorFailure = apart.Call(ctx, puzzleTime, generate)
		return s.generatorFailure == nil
	})
	if err != nil {
		panic(fmt.Errorf("lab.StressWith: %w", err))
	}
	return s.run(source)
}

// A stresser compares two functions of one type.
type stresser struct {
	checker
	solution, reference reflect.Value
	generatorFailure    *apart.Failure // of its latest call
}

func newStresser(ctx context.Context, name string, solution, reference any) *stresser {
	s := &stresser{checker: newChecker(ctx, name, plainTime), solution: reflect.ValueOf(solution), reference: reflect.ValueOf(reference)}
	isFunc := func(f reflect.Value) bool { return f.Kind() == reflect.Func && !f.IsNil() }
	if !isFunc(s.solution) || !isFunc(s.reference) || !s.solution.CanConvert(s.reference.Type()) {
		panic(fmt.Errorf("%s: got %s and %s, want two functions of the same type", name, typeOf(solution), typeOf(reference)))
	}
	t := s.solution.Type()
	if t.NumOut() == 0 && !slices.ContainsFunc(s.params(), canChange) {
		panic(fmt.Errorf("%s: a %s has no result and cannot change its arguments, so there is nothing to compare", name, typeOf(solution)))
	}
	for result := range t.Outs() {
		if result.Kind() == reflect.Func || result.Kind() == reflect.Chan {
			panic(fmt.Errorf("%s: results of type %s cannot be compared; wrap the functions in two that return plain values", name, peek.TypeName(result)))
		}
	}
	return s
}

func typeOf(v any) string {
	if v == nil {
		return "<nil>"
	}
	return peek.TypeName(reflect.TypeOf(v))
}

// canChange reports whether a function can change an argument of type t in a way that its caller sees.
func canChange(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		return true
	case reflect.Array:
		return canChange(t.Elem())
	case reflect.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return canChange(f.Type) })
	}
	return false
}

func (s *stresser) params() []reflect.Type { return slices.Collect(s.solution.Type().Ins()) }

// An outcome is what the two functions made of one input.
type outcome struct {
	input     inputs.Input
	want, got []reflect.Value
	rejected  *apart.Failure // why the reference did not return
	failure   *apart.Failure // why the solution did not
}

// kind returns how the solution went wrong, or "" if it did not.
func (o outcome) kind() string {
	switch {
	case o.rejected != nil:
		return ""
	case o.failure != nil:
		return failureKind(o.failure)
	case !inputs.Same(o.want, o.got):
		return wrongAnswer
	}
	return ""
}

func (s *stresser) try(input inputs.Input) outcome {
	o := outcome{input: input}
	var want, got []reflect.Value // a call that is left running may set these at any time
	o.rejected = s.callReference(func() { want = answer(s.reference, input) })
	if o.rejected != nil {
		return o
	}
	o.want = want
	o.failure = s.callSolution(func() { got = answer(s.solution, input) })
	if o.failure == nil {
		o.got = got
	}
	return o
}

// answer calls f with a copy of the input, and returns what is to be compared.
func answer(f reflect.Value, input inputs.Input) []reflect.Value {
	args, call := input.Copy(), f.Call
	if f.Type().IsVariadic() {
		call = f.CallSlice
	}
	results := call(args)
	if n := len(results); n > 0 && results[n-1].Type() == reflect.TypeFor[error]() {
		switch {
		case !results[n-1].IsNil():
			// What comes with an error means nothing.
			for i := range n - 1 {
				results[i] = reflect.Zero(results[i].Type())
			}
			if n == 1 {
				return append(zeros(args), results...)
			}
		case n == 1:
			return append(args, results...)
		}
	}
	if len(results) == 0 {
		return args
	}
	// The two functions may return the same buffer.
	return inputs.Input(results).Copy()
}

func zeros(values []reflect.Value) []reflect.Value {
	out := make([]reflect.Value, len(values))
	for i, v := range values {
		out[i] = reflect.Zero(v.Type())
	}
	return out
}

func (s *stresser) run(source inputs.Source) bool {
	const mostDraws = 10 * stress.Trials
	random := rand.New(rand.NewPCG(1, 0))
	passed, largest := 0, inputs.MaxSize
	var rejected outcome // the first on which the reference panicked
	var avoided []string // since the reference did not finish
	for drawn := 0; passed < stress.Trials && drawn < mostDraws; drawn++ {
		// Sizes grow, so that a mistake is first met on a small input.
		size := drawn % stress.Trials * (largest + 1) / stress.Trials
		input := source.Draw(random, size)
		if s.ctx.Err() != nil {
			return false
		}
		if s.generatorFailure != nil {
			panic(fmt.Errorf("%s: %s", s.name, s.explain("the generator", s.generatorFailure)))
		}
		o := s.try(input)
		switch {
		case s.ctx.Err() != nil:
			if o.failure != nil {
				s.stuck(given(input), o.failure, arguments(input))
			}
			return false
		case o.kind() != "":
			s.report(passed+1, s.shrink(source, o))
			return false
		case o.rejected == nil:
			passed++
		case o.rejected.Kind != apart.Panicked:
			var what string
			largest, what = s.retreat(source, o, size, largest)
			if !slices.Contains(avoided, what) {
				avoided = append(avoided, what)
			}
		case rejected.input == nil:
			rejected = o
		}
	}
	if passed == 0 {
		panic(fmt.Errorf("%s: on every input, %s\none input was %s", s.name, s.explain("the reference", rejected.rejected), arguments(rejected.input)))
	}
	text := fmt.Sprintf("passed %d trials", passed)
	if rejected.input != nil {
		text += fmt.Sprintf("; left out inputs on which the reference panics, such as %s", arguments(rejected.input))
	}
	if avoided != nil {
		text += "; left out " + strings.Join(avoided, " and ") + ", on which the reference does not finish"
	}
	return s.pass(text)
}

// retreat changes the inputs to come after the reference has not finished one
// of a size. It returns the largest size to use, and what is now left out.
func (s *stresser) retreat(source inputs.Source, o outcome, size, largest int) (int, string) {
	const tiny = 8
	if size > tiny && !o.rejected.Running {
		return size / 2, "large inputs"
	}
	if avoided := source.Avoid(); avoided != "" && !o.rejected.Running {
		return largest, avoided
	}
	panic(fmt.Errorf("%s: %s\nits input was %s; if that is not allowed, make the reference panic on it, or give lab.StressWith a generator that avoids it",
		s.name, s.explain("the reference", o.rejected), arguments(o.input)))
}

// shrink returns the simplest outcome that it can find of the same kind as first.
func (s *stresser) shrink(source inputs.Source, first outcome) outcome {
	best, kind := first, first.kind()
	s.whileShrinking(func(more func() bool) {
		source.Shrink(func(input inputs.Input) bool {
			o := s.try(input)
			if o.kind() != kind {
				return false
			}
			best = o
			return true
		}, more)
	})
	if kind != endless || s.ctx.Err() != nil || s.leftRunning {
		return best
	}
	// Shrinking allowed less time, so the full time must be allowed again.
	if again := s.try(best.input); again.kind() == endless {
		return again
	}
	return first
}

func (s *stresser) report(trial int, o outcome) {
	why := wrongAnswer
	lines := "input:    " + arguments(o.input) + "\nexpected: " + results(o.want)
	if o.failure != nil {
		why = s.explain("your function", o.failure) + details(o.failure)
	} else {
		lines += "\nyours:    " + results(o.got)
	}
	var pictures []any
	for _, v := range o.input {
		if drawer, ok := v.Interface().(scene.Drawer); ok {
			pictures = append(pictures, drawer)
		}
	}
	s.fail(trial, why, given(o.input), append(pictures, lines)...)
}

// given returns an input as Failed gives it.
func given(input inputs.Input) func() any {
	return func() any {
		var values []any
		for _, v := range input.Copy() {
			values = append(values, v.Interface())
		}
		if len(values) == 1 {
			return values[0]
		}
		return values
	}
}

// arguments returns values as the prompt shows them, with commas between.
func arguments(values []reflect.Value) string {
	var texts []string
	for _, v := range values {
		texts = append(texts, display.Brief(v.Interface(), 400))
	}
	if texts == nil {
		return "nothing"
	}
	return strings.Join(texts, ", ")
}

// results is like arguments, but shows a last error alone, and only if there is one.
func results(values []reflect.Value) string {
	last := values[len(values)-1]
	switch {
	case last.Type() != reflect.TypeFor[error]():
		return arguments(values)
	case last.IsNil():
		return arguments(values[:len(values)-1])
	}
	return "error: " + display.Brief(last.Interface(), 400)
}

// How long a call may take, besides a multiple of what the reference took.
const (
	plainTime  = 2 * time.Second
	puzzleTime = 10 * time.Second // a puzzle's inputs go up to the limits of its statement
)
