package lower

// The names of values.
//
//	n := len(xs)                 v1 = load p0+8
//	                             note n = v1
//
// SSA has no variables, but a DebugRef says which name an expression had. One
// for an assignment becomes a note, which yaegi keeps and the VM leaves out. The
// others are taken out of the blocks, and serve only to look at a call that has
// failed: see inspect.go.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// names is what the DebugRefs of a function say.
type names struct {
	blocks   [][]ssa.Instruction // by Index, with all DebugRefs
	assigned map[*ssa.DebugRef]bool

	locals []*types.Var               // in the order of their declarations
	allocs map[token.Pos][]*ssa.Alloc // of the locals that are in memory, by declaration
}

// namesOf takes the DebugRefs out of a function, the first time that it is asked.
func (p *Program) namesOf(fn *ssa.Function) *names {
	if n := p.names[fn]; n != nil {
		return n
	}
	n := &names{assigned: map[*ssa.DebugRef]bool{}, allocs: map[token.Pos][]*ssa.Alloc{}}
	if !isUsers(fn) || isLibrary(fn) {
		return n
	}
	p.names[fn] = n
	n.findLocals(fn)
	targets, unnamed := assignedNames(fn.Syntax()), map[ssa.Value]bool{}
	taken := func(in ssa.Instruction) bool {
		ref, ok := in.(*ssa.DebugRef)
		if !ok || ref.Object() == p.marker {
			return false
		}
		n.assigned[ref] = targets[ref.Expr]
		v := localOf(ref)
		if v != nil && targets[ref.Expr] && n.allocs[v.Pos()] == nil && freeVarOf(fn, v) == nil {
			return false
		}
		unnamed[ref.X] = true
		return true
	}
	for _, b := range fn.Blocks {
		n.blocks = append(n.blocks, b.Instrs)
		b.Instrs = slices.DeleteFunc(slices.Clone(b.Instrs), taken)
	}
	for v := range unnamed {
		if users := v.Referrers(); users != nil {
			*users = slices.DeleteFunc(*users, taken)
		}
	}
	return n
}

// localOf returns the variable of a function that a DebugRef names, or nil.
func localOf(ref *ssa.DebugRef) *types.Var {
	v, _ := ref.Object().(*types.Var)
	if v == nil || v.IsField() || v.Parent() == v.Pkg().Scope() || !isWritten(v.Name()) {
		return nil
	}
	return v
}

// isWritten reports whether the user can have given a variable its name.
func isWritten(name string) bool { return name != "_" && token.IsIdentifier(name) }

func freeVarOf(fn *ssa.Function, v *types.Var) *ssa.FreeVar {
	for _, free := range fn.FreeVars {
		if free.Pos() == v.Pos() && free.Name() == v.Name() {
			return free
		}
	}
	return nil
}

func (n *names) findLocals(fn *ssa.Function) {
	// The clauses of a type switch each have a variable of their own, declared at one place.
	type identity struct {
		pos   token.Pos
		scope *types.Scope
	}
	seen, declared := map[identity]bool{}, map[token.Pos]bool{}
	add := func(v *types.Var, scope *types.Scope) {
		if v != nil && isWritten(v.Name()) && !seen[identity{v.Pos(), scope}] && !seen[identity{v.Pos(), nil}] {
			seen[identity{v.Pos(), scope}], declared[v.Pos()], n.locals = true, true, append(n.locals, v)
		}
	}
	for _, v := range signatureVars(fn) {
		add(v, nil)
	}
	for _, free := range fn.FreeVars {
		add(types.NewVar(free.Pos(), nil, free.Name(), free.Type()), nil)
	}
	var allocs []*ssa.Alloc
	for _, b := range fn.Blocks {
		for _, in := range b.Instrs {
			switch in := in.(type) {
			case *ssa.DebugRef:
				if v := localOf(in); v != nil {
					add(v, v.Parent())
				}
			case *ssa.Alloc:
				allocs = append(allocs, in)
			}
		}
	}
	for _, alloc := range allocs {
		if declared[alloc.Pos()] {
			n.allocs[alloc.Pos()] = append(n.allocs[alloc.Pos()], alloc)
		}
	}
	slices.SortStableFunc(n.locals, func(a, b *types.Var) int { return int(a.Pos() - b.Pos()) })
}

// signatureVars returns the receiver, the parameters and the results.
func signatureVars(fn *ssa.Function) []*types.Var {
	sig := fn.Signature
	return slices.Concat([]*types.Var{sig.Recv()}, slices.Collect(sig.Params().Variables()), slices.Collect(sig.Results().Variables()))
}

// assignedNames returns the names that a function's statements give a value.
func assignedNames(syntax ast.Node) map[ast.Expr]bool {
	targets := map[ast.Expr]bool{}
	add := func(exprs ...ast.Expr) {
		for _, e := range exprs {
			targets[ast.Unparen(e)] = true
		}
	}
	if syntax == nil {
		return targets
	}
	ast.Inspect(syntax, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return n == syntax
		case *ast.AssignStmt:
			add(n.Lhs...)
		case *ast.IncDecStmt:
			add(n.X)
		case *ast.RangeStmt:
			add(n.Key, n.Value)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				add(name)
			}
		}
		return true
	})
	return targets
}

// note has yaegi keep v as what is known of the variable declared at a place: its
// value or, if it is not in the frame, its address.
func (f *function) note(declared token.Pos, v *rt.Var) {
	if f.watcher != nil {
		return
	}
	index, ok := f.notes[declared]
	if !ok {
		index = f.noteCount
		f.notes[declared] = index
		f.noteCount++
	}
	if v.Type.Size() <= largestInFrame {
		f.add(listing.Entry{Op: listing.Note, X: v, Run: rt.Note(index, v), Name: f.nameAt(declared)})
	}
}

func (f *function) nameAt(declared token.Pos) string {
	i, _ := slices.BinarySearchFunc(f.names.locals, declared, func(v *types.Var, pos token.Pos) int { return int(v.Pos() - pos) })
	return f.names.locals[i].Name()
}

// noteParams notes the values that a call starts with.
func (f *function) noteParams() {
	if !isUsers(f.fn) {
		return
	}
	for _, param := range f.fn.Params {
		if isWritten(param.Object().Name()) && f.names.allocs[param.Pos()] == nil {
			f.note(param.Pos(), f.operand(param))
		}
	}
	for result := range f.fn.Signature.Results().Variables() {
		if isWritten(result.Name()) && f.names.allocs[result.Pos()] == nil && f.types.of(result.Type()).Size() <= largestInFrame {
			f.note(result.Pos(), f.constant(ssa.NewConst(nil, result.Type())))
		}
	}
}

// noteStorage notes a variable that is in memory, after it is made or, if it is
// in the frame, changed. Other memory is left alone.
func (f *function) noteStorage(address ssa.Value) {
	switch v := address.(type) {
	case *ssa.FieldAddr:
		f.noteStorage(v.X)
	case *ssa.IndexAddr:
		f.noteStorage(v.X)
	case *ssa.Alloc:
		if storage := f.local(v); storage != nil && f.isVariable(v) {
			f.note(v.Pos(), storage)
		}
	}
}

// isVariable reports whether an Alloc is of a variable that the user declared.
func (f *function) isVariable(alloc *ssa.Alloc) bool { return f.names.allocs[alloc.Pos()] != nil }
