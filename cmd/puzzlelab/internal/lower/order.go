package lower

// The order of evaluation.
//
//	total += visit(next)         t1 = visit(next)     as compiled
//	                             t0 = total
//	                             total = t0 + t1
//
// When a statement reads a variable and calls a function that changes it, the
// language leaves the order open. SSA reads first. The compiler makes the calls
// first, and programs come to rely on that. So within a statement a read is
// put off until something needs it.

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// statementBoundaries returns where the function's statements start and end.
func (f *function) statementBoundaries() []token.Pos {
	roots := []ast.Node{f.fn.Syntax()}
	if f.fn.Syntax() == nil {
		roots = nil
		if !isWrapper(f.fn) && !isLibrary(f.fn) {
			for _, initializer := range f.units[f.fn.Pkg.Pkg].Info.InitOrder {
				roots = append(roots, initializer.Rhs)
			}
		}
	}
	var boundaries []token.Pos
	for _, root := range roots {
		boundaries = append(boundaries, root.Pos())
		ast.Inspect(root, func(n ast.Node) bool {
			switch n.(type) {
			case *ast.FuncLit:
				return n == root
			case ast.Stmt, *ast.ValueSpec:
				boundaries = append(boundaries, n.Pos(), n.End())
			}
			return true
		})
	}
	slices.Sort(boundaries)
	return boundaries
}

// statementAt numbers the stretch between two boundaries that pos lies in.
func (f *function) statementAt(pos token.Pos) int {
	n, _ := slices.BinarySearch(f.boundaries, pos+1)
	return n
}

// inCompilerOrder returns a block's instructions with reads put off.
func (f *function) inCompilerOrder(instrs []ssa.Instruction) []ssa.Instruction {
	var order, queue []ssa.Instruction
	waiting, statement := map[ssa.Instruction]bool{}, 0
	var emit func(in ssa.Instruction)
	emit = func(in ssa.Instruction) {
		delete(waiting, in)
		for _, operand := range in.Operands(nil) {
			if needed, ok := (*operand).(ssa.Instruction); ok && waiting[needed] {
				emit(needed)
			}
		}
		order = append(order, in)
	}
	drain := func() {
		for _, in := range queue {
			if waiting[in] {
				emit(in)
			}
		}
		queue = nil
	}
	for _, in := range instrs {
		if pos := in.Pos(); pos.IsValid() && f.statementAt(pos) != statement {
			drain()
			statement = f.statementAt(pos)
		}
		switch {
		case canWait(in) && (in.Pos().IsValid() || readsAny(in, waiting)):
			waiting[in], queue = true, append(queue, in)
			continue
		case !overtakesReads(in):
			drain()
		}
		emit(in)
	}
	return order
}

func readsAny(in ssa.Instruction, set map[ssa.Instruction]bool) bool {
	return slices.ContainsFunc(in.Operands(nil), func(operand *ssa.Value) bool {
		source, ok := (*operand).(ssa.Instruction)
		return ok && set[source]
	})
}

// canWait reports whether the compiler leaves an instruction until after the
// calls of its statement.
func canWait(in ssa.Instruction) bool {
	switch in := in.(type) {
	case *ssa.UnOp:
		return in.Op != token.ARROW
	case *ssa.Convert:
		return isNumber(in.Type()) && isNumber(in.X.Type())
	case *ssa.Lookup:
		return !in.CommaOk
	case *ssa.BinOp, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Field, *ssa.Index,
		*ssa.ChangeType, *ssa.ChangeInterface, *ssa.MakeInterface:
		return true
	}
	return false
}

// overtakesReads reports whether an instruction may run before reads that are
// written before it: a call, or something that leads up to one.
func overtakesReads(in ssa.Instruction) bool {
	switch in := in.(type) {
	case *ssa.Call, *ssa.UnOp, *ssa.TypeAssert:
		return in.Pos().IsValid()
	case *ssa.Store:
		return isFresh(in.Addr)
	case *ssa.Extract, *ssa.Slice, *ssa.MakeClosure, *ssa.MakeSlice, *ssa.MakeMap, *ssa.MakeChan, *ssa.Convert:
		return true
	case *ssa.Alloc:
		return in.Comment == "complit" || in.Comment == "new" || isFresh(in)
	}
	return canWait(in)
}

// isFresh reports whether an address is in the array behind a slice literal or
// a variadic call, which nothing can have read yet.
func isFresh(address ssa.Value) bool {
	switch address := address.(type) {
	case *ssa.Alloc:
		return address.Comment == "slicelit" || address.Comment == "varargs" || address.Comment == "makeslice"
	case *ssa.IndexAddr:
		return isFresh(address.X)
	}
	return false
}
