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
	"reflect"
	"strings"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// An output is a function as it is being written.
type output struct {
	*Program
	slots
	listing
	recursions
	lifetimes
	own   *ssa.Function
	code  *rt.Code
	sites map[siteKey]int
	site  int // of the operations that follow

	inlined int // instructions, so far
}

// A function is the state of lowering one function's instructions: those of the
// output's own, or of one that is inlined in it.
type function struct {
	*output
	values
	fn      *ssa.Function
	results []rt.Var
	caller  *function // if inlined
	callers []rt.Site

	fused      map[ssa.Instruction]bool // done as part of their one user
	boundaries []token.Pos              // between statements, in order
	lastPos    token.Pos                // of the instruction in hand, or one before it
	inLoop     bool                     // is the block in hand?
}

func (p *Program) lower(fn *ssa.Function) (*rt.Code, Source) {
	out := &output{Program: p, slots: newSlots(), listing: newListing(), lifetimes: newLifetimes(), own: fn, sites: map[siteKey]int{}}
	out.code = &rt.Code{Wrapper: isWrapper(fn), Sites: [][]rt.Site{nil}}
	out.newVar(reflect.TypeFor[int]()) // rt.SiteSlot
	for result := range fn.Signature.Results().Variables() {
		out.code.Results = append(out.code.Results, out.newVar(p.types.of(result.Type())))
	}
	f := out.newFunction(fn, out.code.Results)
	f.at(fn.Pos())
	if isLibrary(fn) {
		f.forward()
		return out.code, out.source()
	}
	for _, param := range fn.Params {
		out.code.Params = append(out.code.Params, f.operand(param))
	}
	for _, free := range fn.FreeVars {
		out.code.Free = append(out.code.Free, f.operand(free))
	}
	f.wholeBody()
	out.fillDrops()
	source := out.source()
	if fn.Recover != nil {
		f.recoverBlock()
	}
	return out.code, source
}

func (out *output) newFunction(fn *ssa.Function, results []rt.Var) *function {
	f := &function{output: out, values: newValues(), fn: fn, results: results, fused: map[ssa.Instruction]bool{}}
	f.boundaries = f.statementBoundaries()
	out.types.adoptLocals(fn)
	out.namesakes.rename(fn)
	return f
}

// isWrapper reports whether SSA made fn to pass a call on to a method.
func isWrapper(fn *ssa.Function) bool {
	return fn.Syntax() == nil && fn.Synthetic != "package initializer"
}

func (out *output) source() Source {
	body, source := out.text(), Source{Symbols: out.symbols}
	var text strings.Builder
	text.WriteString("package main\n\nimport . \"rt\"\n\nfunc Start() func() {\n")
	for _, slot := range out.code.Interpreted {
		t := scalarType(out.code.Slots[slot].Type.Kind())
		source.Vars = append(source.Vars, t)
		fmt.Fprintf(&text, "var v%d %v\n", slot, t)
	}
	fmt.Fprintf(&text, "return func() {\n%s}\n}\n", body)
	source.Text = text.String()
	return source
}

// do adds an operation of the runtime.
func (out *output) do(op rt.Op) { out.add(rt.Instr{Op: op, Site: out.site}) }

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
