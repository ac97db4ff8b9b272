package lower

// Functions.
//
//	func half(n int) int {       r0 = p0 / 2
//		return n / 2             return
//	}
//
// A function's parameters and results are variables of its frame, which the
// caller writes and reads.

import (
	"go/token"
	"reflect"
	"slices"
	"sync/atomic"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// An output is a function as it is being written.
type output struct {
	*Program
	own       *ssa.Function
	code      *rt.Code
	entries   []listing.Entry
	constants map[constantKey]*rt.Var
	sites     map[siteKey]int32
	site      int32 // of the entries that follow

	points    []point   // by site
	point     point     // of the entries that follow
	outer     *function // the output's own
	kept      []*rt.Var // need slots to themselves
	noteCount int

	current ssa.Instruction // the one being lowered
	named   []*rt.Var       // the variables that it has named so far

	inlined   int      // instructions, so far
	fallbacks []func() // each writes the real call that an inlined one stands for
}

// A function is the state of lowering one function's instructions: those of the
// output's own, or of one that is inlined in it.
type function struct {
	*output
	values
	fn       *ssa.Function
	results  []*rt.Var
	caller   *function // if inlined
	callers  []rt.Site
	calledAt point

	names     *names
	notes     map[token.Pos]int     // the index of each variable's, by its declaration
	addresses map[token.Pos]*rt.Var // of the variables, under a watcher
	entered   bool                  // the watcher has been told of the call
	block     *ssa.BasicBlock       // the current one

	firstEntry int          // the index of its own first among the output's
	syntax     *syntaxIndex // nil until it is needed

	fused      map[ssa.Instruction]bool // done as part of their users
	boundaries []token.Pos              // between statements, in order
	lastPos    token.Pos                // of the current instruction, or one before it
	inLoop     bool                     // the current block is
}

func (p *Program) lower(fn *ssa.Function) *listing.Listing {
	code := p.machine.NewCode()
	code.Wrapper, code.Pos = isWrapper(fn), fn.Pos()
	if fn.Parent() != nil && fn.Synthetic != "" {
		code.LoopOf = fn.Parent().Pos()
	}
	out := &output{Program: p, own: fn, code: code, constants: map[constantKey]*rt.Var{}, sites: map[siteKey]int32{}, points: []point{{}}}
	for result := range fn.Signature.Results().Variables() {
		code.Results = append(code.Results, newVar(p.types.of(result.Type())))
	}
	f := out.newFunction(fn, code.Results)
	out.outer = f
	f.at(fn.Pos())
	if isLibrary(fn) {
		f.forward()
	} else {
		f.body()
	}
	list := &listing.Listing{Code: code, Entries: out.entries, Method: fn.Signature.Recv() != nil}
	if fn.Recover != nil {
		code.Deferred = newVar(reflect.TypeFor[rt.Deferred]())
		out.kept, list.Recover = append(out.kept, code.Deferred), f.recoverBlock()
	}
	list.Finish(out.kept)
	out.entries = nil
	code.Inspector = &inspector{out, list, make([]atomic.Pointer[[]activation], len(out.points))}
	return list
}

// body lowers the output's own function.
func (f *function) body() {
	for _, param := range f.fn.Params {
		f.code.Params = append(f.code.Params, f.operand(param))
	}
	if len(f.fn.FreeVars) > 0 {
		f.code.Closure = newVar(reflect.TypeFor[*rt.Closure]())
		f.kept = append(f.kept, f.code.Closure)
	}
	f.blocks()
	for _, write := range f.fallbacks {
		write()
	}
}

func (out *output) newFunction(fn *ssa.Function, results []*rt.Var) *function {
	f := &function{output: out, values: newValues(), fn: fn, results: results, fused: map[ssa.Instruction]bool{}}
	f.names, f.notes, f.addresses = out.namesOf(fn), map[token.Pos]int{}, map[token.Pos]*rt.Var{}
	if len(fn.Blocks) > 0 {
		f.block = fn.Blocks[0]
	}
	f.boundaries = f.statementBoundaries()
	out.types.adoptLocals(fn)
	out.lookalikes.rename(fn)
	return f
}

// isWrapper reports whether SSA made fn to pass a call on to a method.
func isWrapper(fn *ssa.Function) bool {
	return fn.Syntax() == nil && fn.Synthetic != "package initializer"
}

// add adds an entry at the current line.
func (out *output) add(e listing.Entry) {
	e.Site = out.site
	if e.IsSeen() {
		e.Site = out.newSite()
	}
	out.entries = append(out.entries, e)
}

// begin makes an instruction the current one.
func (f *function) begin(in ssa.Instruction) {
	f.current, f.named = in, nil
	f.at(in.Pos())
	if isUsers(f.fn) {
		f.point = point{f, f.block, in, f.lastPos}
	}
}

// step adds an operation of the runtime that does the current instruction. It is
// taken to write that instruction's value, and to read all else that has been named.
func (f *function) step(name string, op rt.Op) { f.add(f.stepEntry(name, op)) }

func (f *function) stepEntry(name string, op rt.Op) listing.Entry {
	e := listing.Entry{Op: listing.Step, Name: name, Run: op}
	if v, ok := f.current.(ssa.Value); ok {
		e.Results = slices.DeleteFunc(slices.Clone(f.tuple(v)), func(part *rt.Var) bool { return part == nil })
	}
	for _, v := range f.named {
		if !slices.Contains(e.Results, v) && !slices.Contains(e.Args, v) {
			e.Args = append(e.Args, v)
		}
	}
	return e
}

// instruction lowers any instruction but the last of a block.
func (f *function) instruction(in ssa.Instruction) {
	f.begin(in)
	switch in := in.(type) {
	case *ssa.Phi, *ssa.Extract: // nothing happens where they stand
	case *ssa.DebugRef:
		f.debugRef(in)
	case *ssa.BinOp:
		f.addKeyBeforeShift(in)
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
	case *ssa.Slice:
		f.slice(in)
	case *ssa.MakeSlice:
		f.makeSlice(in, f.wide(in.Len), f.wide(in.Cap))
	case *ssa.Call:
		f.call(in)
	case *ssa.MakeClosure:
		f.closure(in)
	case *ssa.Go:
		f.step("go", rt.Go(f.later(in.Common())))
	case *ssa.Defer:
		f.deferCall(in)
	case *ssa.RunDefers:
		f.step("rundefers", rt.RunDefers)
	case *ssa.MapUpdate:
		f.mapUpdate(in)
	case *ssa.Lookup:
		f.step(f.collectionOp(in))
		if f.memoryWatcher() != nil {
			f.watchPassed("lookup", f.operand(in.X), f.operand(in.Index))
		}
	default:
		if !f.overString(in) {
			f.step(f.collectionOp(in))
		}
	}
}
