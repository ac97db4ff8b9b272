package lower

// Control flow.
//
//	for i := 0; i < n; i++ {     v1 = K0
//		...                      L1:
//	}                            if v1 >= v2 { goto L3 }
//	                             ...
//	                             v1 = v1 + K1
//	                             goto L1
//
// Every loop, switch and labelled break is already a jump in SSA. A phi becomes
// a copy on each edge into its block. Interrupts are polled by the runtime's
// steps, so a loop that takes none is given an empty one.

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// A layout is the order of a function's blocks.
type layout struct {
	order    []*ssa.BasicBlock
	position []int   // by Index
	labels   []label // by Index
	polls    []bool  // by Index: it takes a step on every path
	end      *label  // nil while nothing jumps there
}

// blocks lowers the body.
func (f *function) blocks() {
	n := len(f.fn.Blocks)
	l := &layout{order: reversePostorder(f.fn), position: make([]int, n), labels: make([]label, n), polls: make([]bool, n)}
	for i, b := range l.order {
		l.position[b.Index] = i
	}
	polledBefore, loopEnd := f.polled, -1
	for i, b := range l.order {
		for _, from := range b.Preds {
			if l.position[from.Index] >= i {
				loopEnd = max(loopEnd, l.position[from.Index])
			}
		}
		f.inLoop = i <= loopEnd || f.caller != nil && f.caller.inLoop
		if i > 0 {
			f.putLabel(&l.labels[b.Index])
		}
		f.polled = false
		f.straightLine(b)
		l.polls[b.Index] = f.polled
		f.leave(b, l)
	}
	if l.end != nil {
		f.putLabel(l.end)
	}
	f.polled = polledBefore || l.polls[0]
}

// reversePostorder puts each block after those that dominate it and, where it
// can, the true branch right after its test.
func reversePostorder(fn *ssa.Function) []*ssa.BasicBlock {
	var order []*ssa.BasicBlock
	seen := make([]bool, len(fn.Blocks))
	var visit func(b *ssa.BasicBlock)
	visit = func(b *ssa.BasicBlock) {
		seen[b.Index] = true
		for _, next := range slices.Backward(b.Succs) {
			if !seen[next.Index] {
				visit(next)
			}
		}
		order = append(order, b)
	}
	visit(fn.Blocks[0])
	slices.Reverse(order)
	return order
}

// leave lowers the last instruction of a block.
func (f *function) leave(b *ssa.BasicBlock, l *layout) {
	last := b.Instrs[len(b.Instrs)-1]
	f.at(last.Pos())
	switch last := last.(type) {
	case *ssa.Jump:
		f.edge(b, b.Succs[0], l)
	case *ssa.If:
		f.branch(last, l)
	case *ssa.Return:
		for i, result := range last.Results {
			f.move(f.results[i], f.operand(result))
		}
		if b != l.order[len(l.order)-1] {
			l.end = cmp.Or(l.end, new(label))
			f.jump(l.end)
		}
	case *ssa.Panic:
		f.panic(last)
	}
}

func (f *function) branch(in *ssa.If, l *layout) {
	b := in.Block()
	taken, other := b.Succs[0], b.Succs[1]
	condition, opposite := f.condition(in.Cond)
	if opposite != "" && l.position[taken.Index] == l.position[b.Index]+1 {
		condition, taken, other = opposite, other, taken
	}
	// yaegi allocates a test's outcome in each activation, which is dearer than
	// a second statement unless the test is made many times.
	if compare, ok := in.Cond.(*ssa.BinOp); ok && f.fused[compare] && !f.inLoop && !f.recursive {
		outcome := f.name(f.borrow(f.typeOf(in.Cond)))
		f.line("%s = %s", outcome, condition)
		condition = outcome
	}
	f.line("if %s {", condition)
	f.giveBack()
	f.edge(b, taken, l)
	f.line("}")
	f.edge(b, other, l)
}

// edge goes from one block to another.
func (f *function) edge(from, to *ssa.BasicBlock, l *layout) {
	if l.position[to.Index] <= l.position[from.Index] && !l.pollsBetween(to, from) {
		f.atLoop(to)
		f.do(rt.Poll)
	}
	f.copyPhis(from, to)
	f.jump(&l.labels[to.Index])
}

// pollsBetween reports whether every round of a loop takes a step.
func (l *layout) pollsBetween(head, tail *ssa.BasicBlock) bool {
	for b := tail; b != nil && head.Dominates(b); b = b.Idom() {
		if l.polls[b.Index] {
			return true
		}
	}
	return false
}

// phis returns the phis of a block, each with its value on the edge from another.
func phis(from, to *ssa.BasicBlock) (targets []*ssa.Phi, values []ssa.Value) {
	edge := slices.Index(to.Preds, from)
	for _, in := range to.Instrs {
		phi, ok := in.(*ssa.Phi)
		if !ok {
			break
		}
		targets, values = append(targets, phi), append(values, phi.Edges[edge])
	}
	return targets, values
}

// copyPhis sets all phis at once, as in a, b = b, a.
func (f *function) copyPhis(from, to *ssa.BasicBlock) {
	targets, values := phis(from, to)
	sources := f.operands(values)
	overwritten := map[int]bool{}
	for i, phi := range targets {
		if overwritten[sources[i].Slot] {
			saved := f.borrow(sources[i].Type.Reflect())
			f.move(saved, sources[i])
			sources[i] = saved
		}
		if dst := f.operand(phi); dst.Slot != sources[i].Slot {
			overwritten[dst.Slot] = true
		}
	}
	for i, phi := range targets {
		f.move(f.operand(phi), sources[i])
	}
	f.giveBack()
}

// condition returns the test of a branch and, if it is as cheap, its opposite.
func (f *function) condition(v ssa.Value) (test, opposite string) {
	compare, ok := v.(*ssa.BinOp)
	if !ok || !f.fused[compare] {
		return f.name(f.inVariable(f.operand(v))), ""
	}
	x, y := f.scalarOperands(compare)
	test = fmt.Sprint(f.name(x), " ", compare.Op, " ", f.name(y))
	if isFloat(x) && compare.Op != token.EQL && compare.Op != token.NEQ {
		return test, "" // NaN is neither less nor not less
	}
	opposites := map[token.Token]token.Token{
		token.EQL: token.NEQ, token.LSS: token.GEQ, token.GTR: token.LEQ,
		token.NEQ: token.EQL, token.GEQ: token.LSS, token.LEQ: token.GTR,
	}
	return test, fmt.Sprint(f.name(x), " ", opposites[compare.Op], " ", f.name(y))
}
