package lower

// Functions.
//
//	func half(n int) int {       func Start() func() {
//		return n / 2                 var v1 int
//	}                                var v2 int
//	                                 return func() { v2 = v1 / K0 }
//	                             }
//
// The body has no parameters or results: the runtime writes and reads the
// variables that it captures. yaegi allocates a function's variables on every
// call, but a closure's captured ones only once, so a frame can be used again.

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/check"
	"puzzlelab/stdlib/rt"
)

// A function is the state of lowering one function.
type function struct {
	*Program
	variables
	fn      *ssa.Function
	code    *rt.Code
	symbols map[string]reflect.Value

	text  strings.Builder // of the block in hand
	step  rt.Step         // operations since the last statement
	steps int             // taken so far

	site  int
	sites map[rt.Site]int

	fused      map[ssa.Instruction]bool // done as part of their one user
	boundaries []token.Pos              // between statements, in order
}

func (p *Program) lower(fn *ssa.Function) (*rt.Code, Source) {
	f := &function{
		Program: p, variables: newVariables(), fn: fn, code: new(rt.Code),
		symbols: map[string]reflect.Value{"Do": reflect.ValueOf((*rt.Do)(nil))},
		sites:   map[rt.Site]int{}, fused: map[ssa.Instruction]bool{},
	}
	f.newVar(reflect.TypeFor[int]()) // rt.SiteSlot
	f.code.Wrapper = fn.Syntax() == nil && fn.Name() != "init"
	f.at(fn.Pos())
	for result := range fn.Signature.Results().Variables() {
		f.code.Results = append(f.code.Results, f.newVar(f.types.of(result.Type())))
	}
	if isLibrary(fn) {
		f.forward()
		return f.code, f.source(f.text.String())
	}
	for _, param := range fn.Params {
		f.code.Params = append(f.code.Params, f.operand(param))
	}
	for _, free := range fn.FreeVars {
		f.code.Free = append(f.code.Free, f.operand(free))
	}
	f.boundaries = f.statementBoundaries()
	return f.code, f.source(f.blocks())
}

func (f *function) source(body string) Source {
	source := Source{Symbols: f.symbols}
	var text strings.Builder
	text.WriteString("package main\n\nimport . \"rt\"\n\nfunc Start() func() {\n")
	for _, slot := range f.code.Interpreted {
		t := scalarType(f.code.Slots[slot].Type.Kind())
		source.Vars = append(source.Vars, t)
		fmt.Fprintf(&text, "var v%d %v\n", slot, t)
	}
	fmt.Fprintf(&text, "return func() {\n%s}\n}\n", body)
	source.Text = text.String()
	return source
}

// do adds an operation of the runtime.
func (f *function) do(op rt.Op) { f.step = append(f.step, rt.Instr{Op: op, Site: f.site}) }

// line adds a statement for yaegi.
func (f *function) line(format string, args ...any) {
	f.flush()
	fmt.Fprintf(&f.text, format+"\n", args...)
}

// flush writes the statement that takes the operations gathered so far.
func (f *function) flush() {
	if len(f.step) == 0 {
		return
	}
	step, name := f.step, fmt.Sprint("S", f.steps)
	f.symbols[name] = reflect.ValueOf(&step).Elem()
	fmt.Fprintf(&f.text, "Do(%s)\n", name)
	f.step = nil
	f.steps++
}

// at makes pos, if it is valid, the line of the operations that follow.
func (f *function) at(pos token.Pos) {
	if !pos.IsValid() || !f.traced() {
		return
	}
	position := f.fset.Position(pos)
	site := rt.Site{Func: traceName(f.fn), File: position.Filename, Line: position.Line}
	index, ok := f.sites[site]
	if !ok {
		index = len(f.code.Sites)
		f.sites[site] = index
		f.code.Sites = append(f.code.Sites, site)
	}
	f.site = index
}

// traced reports whether the user wrote the function.
func (f *function) traced() bool {
	fn := outermost(f.fn)
	if f.code.Wrapper || fn.Object() == nil {
		return !f.code.Wrapper
	}
	return fn.Object().Pkg().Path() == check.MainPath
}

func outermost(fn *ssa.Function) *ssa.Function {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return fn
}

// traceName names a function as the Go runtime does.
func traceName(fn *ssa.Function) string {
	if parent := fn.Parent(); parent != nil {
		outer := traceName(parent)
		switch {
		case fn.Synthetic != "": // the body of a loop over an iterator
			return outer
		case outer == "" || outer == "a func literal":
			return "a func literal"
		}
		return fmt.Sprint(outer, ".func", slices.Index(parent.AnonFuncs, fn)+1)
	}
	name := fn.Name()
	if fn.Object() != nil {
		name = fn.Object().Name()
	}
	if check.PlainName(name) == "" {
		return ""
	}
	if recv := fn.Signature.Recv(); recv != nil {
		receiver, _, _ := strings.Cut(types.TypeString(recv.Type(), func(*types.Package) string { return "" }), "[")
		if strings.HasPrefix(receiver, "*") {
			receiver = "(" + receiver + ")"
		}
		name = receiver + "." + name
	}
	return "main." + name
}

// instruction lowers any instruction but the last of a block.
func (f *function) instruction(in ssa.Instruction) {
	f.at(in.Pos())
	switch in := in.(type) {
	case *ssa.Phi, *ssa.Extract, *ssa.DebugRef: // nothing happens where they stand
	case *ssa.BinOp:
		f.binary(in)
	case *ssa.UnOp:
		f.unary(in)
	case *ssa.Convert:
		f.convert(in, in.X)
	case *ssa.MultiConvert:
		f.convert(in, in.X)
	case *ssa.ChangeType:
		f.changeType(in)
	case *ssa.Alloc:
		f.alloc(in)
	case *ssa.FieldAddr, *ssa.IndexAddr:
		f.address(in.(ssa.Value))
	case *ssa.Field, *ssa.Index:
		f.load(in.(ssa.Value))
	case *ssa.Store:
		f.store(in)
	case *ssa.Call:
		f.call(in)
	case *ssa.MakeClosure:
		f.closure(in)
	case *ssa.Go:
		f.do(rt.Go(f.later(in.Common())))
	case *ssa.Defer:
		f.deferCall(in)
	case *ssa.RunDefers:
		f.do(rt.RunDefers)
	default:
		f.do(f.collectionOp(in))
	}
}
