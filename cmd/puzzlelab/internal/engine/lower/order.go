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
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// statementBoundaries returns where the function's statements start and end.
func (f *function) statementBoundaries() []token.Pos {
	roots := []ast.Node{f.fn.Syntax()}
	if f.fn.Syntax() == nil {
		roots = nil
		if !isWrapper(f.fn) && !isLibrary(f.fn) {
			for _, initializer := range f.initOrder[f.fn.Pkg.Pkg] {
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

// A schedule puts a block's instructions in order.
type schedule struct {
	order, queue []ssa.Instruction
	waiting      map[ssa.Instruction]bool

	// The statement's composite literals, each with the stores that wait to fill it.
	literals map[*ssa.Alloc][]ssa.Instruction
}

// inCompilerOrder returns a block's instructions with reads put off.
func (f *function) inCompilerOrder(instrs []ssa.Instruction) []ssa.Instruction {
	s, statement := schedule{waiting: map[ssa.Instruction]bool{}, literals: map[*ssa.Alloc][]ssa.Instruction{}}, 0
	for _, in := range instrs {
		if pos := in.Pos(); pos.IsValid() && f.statementAt(pos) != statement {
			s.drain()
			statement = f.statementAt(pos)
		}
		if alloc, ok := in.(*ssa.Alloc); ok && namesTemporary(alloc.Comment) && !isMake(alloc) {
			s.literals[alloc] = nil
			s.emit(in)
			continue
		}
		if alloc, ok := in.(*ssa.Alloc); ok && f.isVariable(alloc) {
			s.emit(in)
			continue
		}
		literal := s.literalOf(in)
		if _, fills := in.(*ssa.Store); fills && literal != nil {
			s.literals[literal] = append(s.literals[literal], in)
		}
		if isCopiedAtOnce(in, literal != nil) {
			s.emit(in)
			continue
		}
		if literal != nil || canWait(in) && (in.Pos().IsValid() || s.readsWaiting(in)) || f.givesFirstValue(in, statement) && s.readsWaiting(in) {
			s.waiting[in], s.queue = true, append(s.queue, in)
			continue
		}
		if !overtakesReads(in) && !f.givesFirstValue(in, statement) {
			s.drain()
		}
		s.emit(in)
	}
	return s.order
}

// givesFirstValue reports whether an instruction sets a variable that the statement
// declares, as in var a, b = g, f(). Nothing can look at that before the statement ends.
func (f *function) givesFirstValue(in ssa.Instruction, statement int) bool {
	switch in := in.(type) {
	case *ssa.DebugRef:
		return localOf(in) != nil && in.Object().Pos() == in.Pos()
	case *ssa.Store:
		alloc, ok := in.Addr.(*ssa.Alloc)
		return ok && f.isVariable(alloc) && f.statementAt(alloc.Pos()) == statement
	}
	return false
}

// literalOf returns the literal that an instruction fills, reads or slices, or nil.
func (s *schedule) literalOf(in ssa.Instruction) *ssa.Alloc {
	switch in := in.(type) {
	case *ssa.Alloc:
		if _, ok := s.literals[in]; ok {
			return in
		}
	case *ssa.Store, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Slice, *ssa.UnOp:
		base, ok := (*in.Operands(nil)[0]).(ssa.Instruction)
		if _, loaded := base.(*ssa.UnOp); ok && !loaded {
			return s.literalOf(base)
		}
	}
	return nil
}

// emit adds an instruction to the order, after whatever it needs.
func (s *schedule) emit(in ssa.Instruction) {
	delete(s.waiting, in)
	for _, operand := range in.Operands(nil) {
		if needed, ok := (*operand).(ssa.Instruction); ok && s.waiting[needed] {
			s.emit(needed)
		}
		if literal, ok := (*operand).(*ssa.Alloc); ok && !fillsIn(in, literal) {
			stores := s.literals[literal]
			delete(s.literals, literal)
			s.emitWaiting(stores)
		}
	}
	s.order = append(s.order, in)
}

// fillsIn reports whether an instruction does nothing with an address but store there.
func fillsIn(in ssa.Instruction, address ssa.Value) bool {
	switch in := in.(type) {
	case *ssa.Store:
		return in.Addr == address
	case *ssa.FieldAddr, *ssa.IndexAddr:
		part := in.(ssa.Value)
		return !slices.ContainsFunc(*part.Referrers(), func(user ssa.Instruction) bool { return !fillsIn(user, part) })
	}
	return false
}

func (s *schedule) emitWaiting(instrs []ssa.Instruction) {
	for _, in := range instrs {
		if s.waiting[in] {
			s.emit(in)
		}
	}
}

// drain ends the waiting.
func (s *schedule) drain() {
	s.emitWaiting(s.queue)
	s.queue = nil
	if len(s.literals) > 0 {
		s.literals = map[*ssa.Alloc][]ssa.Instruction{}
	}
}

func (s *schedule) readsWaiting(in ssa.Instruction) bool {
	return slices.ContainsFunc(in.Operands(nil), func(operand *ssa.Value) bool {
		source, ok := (*operand).(ssa.Instruction)
		return ok && s.waiting[source]
	})
}

// canWait reports whether the compiler leaves an instruction until after the
// calls of its statement.
func canWait(in ssa.Instruction) bool {
	switch in := in.(type) {
	case *ssa.UnOp:
		return in.Op != token.ARROW && len(*in.Referrers()) > 0 // the load in &*p is there for its check
	case *ssa.Convert:
		return isNumber(in.X.Type())
	case *ssa.Lookup:
		return !in.CommaOk
	case *ssa.MakeClosure:
		return isWrapper(in.Fn.(*ssa.Function)) // a method value
	case *ssa.BinOp, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Field, *ssa.Index,
		*ssa.ChangeType, *ssa.ChangeInterface, *ssa.MakeInterface:
		return true
	}
	return false
}

// isCopiedAtOnce reports whether an instruction gives an operator's result or a
// literal that goes into an interface from a copy. The compiler makes that copy
// before any later call.
func isCopiedAtOnce(in ssa.Instruction, ofLiteral bool) bool {
	_, operator := in.(*ssa.BinOp)
	_, load := in.(*ssa.UnOp)
	if !operator && (!load || !ofLiteral) {
		return false
	}
	v := in.(ssa.Value)
	return !isBoxedByValue(v.Type()) && slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		_, boxes := user.(*ssa.MakeInterface)
		return boxes
	})
}

// isBoxedByValue reports whether a value goes into an interface with no copy
// before: a number of 2 to 8 bytes, a string or a slice.
func isBoxedByValue(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return !slices.Contains([]types.BasicKind{types.Bool, types.UntypedBool, types.Int8, types.Uint8, types.Complex64, types.Complex128, types.UnsafePointer}, t.Kind())
	case *types.Struct:
		return t.NumFields() == 1 && isBoxedByValue(t.Field(0).Type())
	case *types.Array:
		return t.Len() == 1 && isBoxedByValue(t.Elem())
	case *types.Slice:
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
	case *ssa.Extract, *ssa.Slice, *ssa.MakeClosure, *ssa.MakeSlice, *ssa.MakeMap, *ssa.MakeChan, *ssa.Convert:
		return true
	case *ssa.Alloc:
		return isMake(in)
	}
	return canWait(in)
}
