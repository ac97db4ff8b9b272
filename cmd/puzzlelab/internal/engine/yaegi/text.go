package yaegi

// The text that yaegi gets.
//
//	func half(n int) int {       func Start() func() {
//		return n / 2                 var outcome bool
//	}                                var v1 int
//	                                 var v2 int
//	                                 return func() {
//	                                     v1 = v2 / K0
//	                                     Do(S1)           copies v1 to the frame
//	                                 }
//	                             }
//
// The body has no parameters or results: steps copy between the frame and the
// variables that it captures. Constants are typed symbols, since yaegi's
// arithmetic on untyped ones is not always Go's.

import (
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
	"puzzlelab/cmd/puzzlelab/internal/engine/vm"
)

// Do is how the text takes a step: Do(S1). It is a conversion, which yaegi hands
// straight to runStep, where a call would go through reflect.Call at twenty times
// the cost. An array of no elements is a type that a slice converts to and that
// takes no memory, so each symbol is a slice of one step.
type Do [0]step

// A source is a main package whose one function, Start, declares the variables
// and returns the body as a closure.
type source struct {
	text    string
	symbols map[string]reflect.Value // the package "rt" that the text imports
	vars    []reflect.Type           // of the variables that Start declares
	params  []scalar
}

type writer struct {
	source
	fn      *Function
	body    strings.Builder
	scalars []scalar
	indexes map[uintptr]int  // of scalars, by offset
	inFrame map[uintptr]bool // slots that a recovered panic reads, and so yaegi may not hold
	labels  map[*listing.Label]int
	ends    bool // something jumps to the end
}

func write(fn *Function) source {
	list := fn.list
	w := &writer{fn: fn, indexes: map[uintptr]int{}, inFrame: map[uintptr]bool{}, labels: map[*listing.Label]int{}}
	w.symbols, w.vars = map[string]reflect.Value{"Do": reflect.ValueOf((*Do)(nil))}, []reflect.Type{reflect.TypeFor[bool]()}
	for i := range list.Recover {
		list.EachVar(&list.Recover[i], func(v *rt.Var, _ listing.Access) { w.inFrame[v.Offset] = true })
	}
	for i := range list.Entries {
		if e := &list.Entries[i]; w.isStatement(e) {
			list.EachVar(e, func(v *rt.Var, _ listing.Access) { w.declare(v) })
		}
	}
	w.params = w.scalarsAmong(list.Code.Params)
	w.statements(list.Entries)

	var text strings.Builder
	text.WriteString("package main\n\nimport . \"rt\"\n\nfunc Start() func() {\nvar outcome bool\n")
	for i, t := range w.vars[1:] {
		fmt.Fprintf(&text, "var v%d %v\n", i+1, t)
	}
	fmt.Fprintf(&text, "return func() {\n%s}\n}\n", &w.body)
	w.text = text.String()
	return w.source
}

// isStatement reports whether yaegi computes an entry, or tests by it. An
// operator that may panic is left to a step, which knows its line.
func (w *writer) isStatement(e *listing.Entry) bool {
	switch e.Op {
	case listing.JumpIf, listing.JumpUnless:
		return true
	case listing.Move, listing.Unary, listing.Binary:
		kept := func(v *rt.Var) bool { return v != nil && !v.IsShared() && w.inFrame[v.Offset] }
		return listing.IsScalar(e.X) && !mayPanic(e) && !kept(e.Dst) && !kept(e.X) && !kept(e.Y)
	}
	return false
}

func mayPanic(e *listing.Entry) bool {
	if e.Op != listing.Binary || e.Y.IsShared() {
		return false
	}
	switch e.Operator {
	case token.QUO, token.REM:
		return e.X.Type.Kind() < reflect.Float32
	case token.SHL, token.SHR:
		return !e.Y.IsUnsigned()
	}
	return false
}

// declare gives a slot a variable of yaegi's.
func (w *writer) declare(v *rt.Var) {
	if _, declared := w.indexes[v.Offset]; !declared {
		w.indexes[v.Offset] = len(w.scalars)
		w.scalars = append(w.scalars, scalar{v, len(w.vars)})
		w.vars = append(w.vars, listing.ScalarType(v.Type.Kind()))
	}
}

// scalarsAmong returns those of some variables that yaegi holds.
func (w *writer) scalarsAmong(vars []*rt.Var) []scalar {
	var indexes []int
	for _, v := range vars {
		if i, held := w.indexes[v.Offset]; held {
			indexes = append(indexes, i)
		}
	}
	slices.Sort(indexes)
	var held []scalar
	for _, i := range slices.Compact(indexes) {
		held = append(held, w.scalars[i])
	}
	return held
}

func (w *writer) statements(entries []listing.Entry) {
	for i := 0; i < len(entries); i++ {
		if e := &entries[i]; !w.isPartOfStep(e) {
			w.statement(e, i == len(entries)-1)
			continue
		}
		first := i
		for i+1 < len(entries) && w.isPartOfStep(&entries[i+1]) {
			i++
		}
		part := entries[first : i+1]
		used, shown := w.usedBy(part), w.scalars
		if !slices.ContainsFunc(part, func(e listing.Entry) bool { return e.IsSeen() }) {
			shown = used
		}
		w.take(stepOf(vm.Fragment(w.fn.list, part), used, shown))
	}
	if w.ends {
		w.fillLabel()
		w.line("End:")
	}
	w.fillLabel()
}

// fillLabel gives a label that ends the text so far a statement, since yaegi fails
// on two labels in a row. It is no return: one that two jumps reach overflows yaegi's stack.
func (w *writer) fillLabel() {
	if strings.HasSuffix(w.body.String(), ":\n") {
		w.line("outcome = false")
	}
}

func (w *writer) isPartOfStep(e *listing.Entry) bool {
	return e.Op != listing.Mark && e.Op != listing.Return && !e.IsJump() && !w.isStatement(e)
}

func (w *writer) usedBy(entries []listing.Entry) []scalar {
	var used []*rt.Var
	for i := range entries {
		w.fn.list.EachVar(&entries[i], func(v *rt.Var, _ listing.Access) { used = append(used, v) })
	}
	return w.scalarsAmong(used)
}

func (w *writer) statement(e *listing.Entry, last bool) {
	switch e.Op {
	case listing.Mark:
		w.mark(e.Label)
	case listing.Jump:
		w.line("goto %s", w.label(e.Label))
	case listing.JumpIf:
		w.line("if %s {\ngoto %s\n}", w.name(e.X), w.label(e.Label))
	case listing.JumpUnless:
		w.line("if !%s {\ngoto %s\n}", w.name(e.X), w.label(e.Label))
	case listing.JumpIfOutdated:
		w.take(func(f *rt.Frame, _ []reflect.Value) bool { return f.Code.Outdated() })
		w.line("if outcome {\ngoto %s\n}", w.label(e.Label))
	case listing.Return:
		if results := w.scalarsAmong(w.fn.list.Code.Results); len(results) > 0 {
			w.take(stepOf(func(*rt.Frame) {}, nil, results))
		}
		if !last {
			w.line("goto %s", w.end())
		}
	case listing.Move:
		w.line("%s = %s", w.name(e.Dst), w.name(e.X))
	case listing.Unary:
		w.line("%s = %s%s", w.name(e.Dst), e.Operator, w.name(e.X))
	default:
		w.line("%s = %s %s %s", w.name(e.Dst), w.name(e.X), e.Operator, w.name(e.Y))
	}
}

func (w *writer) mark(label *listing.Label) {
	w.fillLabel()
	w.line("%s:", w.label(label))
	if label.Loop {
		w.take(w.fn.loopStep(label, w.scalars))
		w.line("if outcome {\ngoto %s\n}", w.end())
	}
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.body, format+"\n", args...) }

func (w *writer) label(l *listing.Label) string {
	if w.labels[l] == 0 {
		w.labels[l] = len(w.labels) + 1
	}
	return fmt.Sprint("L", w.labels[l])
}

func (w *writer) end() string {
	w.ends = true
	return "End"
}

func (w *writer) take(s step) {
	w.line("Do(%s)", w.symbol("S", reflect.ValueOf(&[]step{s}).Elem()))
}

func (w *writer) symbol(prefix string, value reflect.Value) string {
	name := fmt.Sprint(prefix, len(w.symbols))
	w.symbols[name] = value
	return name
}

func (w *writer) name(v *rt.Var) string {
	if v.IsShared() {
		return w.symbol("K", reflect.ValueOf(abi.Of(listing.ScalarType(v.Type.Kind())).Value(v.Shared).Interface()))
	}
	return fmt.Sprint("v", w.scalars[w.indexes[v.Offset]].index)
}
