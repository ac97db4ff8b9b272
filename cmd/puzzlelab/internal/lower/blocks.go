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
	"fmt"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/stdlib/rt"
)

// A layout is the order of a function's blocks.
type layout struct {
	position map[*ssa.BasicBlock]int
	labelled map[*ssa.BasicBlock]bool
	polls    map[*ssa.BasicBlock]bool // it takes a step on every path
}

// blocks returns the text of the body.
func (f *function) blocks() string {
	order := reversePostorder(f.fn)
	l := &layout{map[*ssa.BasicBlock]int{}, map[*ssa.BasicBlock]bool{}, map[*ssa.BasicBlock]bool{}}
	for i, b := range order {
		l.position[b] = i
	}
	texts := make([]string, len(order))
	for i, b := range order {
		f.text.Reset()
		steps := f.steps
		f.straightLine(b)
		l.polls[b] = f.steps > steps || len(f.step) > 0
		f.leave(b, l)
		f.flush()
		texts[i] = f.text.String()
	}
	if f.fn.Recover != nil {
		f.recoverBlock()
	}
	var body strings.Builder
	for i, b := range order {
		if l.labelled[b] {
			fmt.Fprintf(&body, "%s:\n", label(b))
		}
		body.WriteString(texts[i])
	}
	if l.labelled[nil] {
		// A return that two jumps reach overflows yaegi's own stack.
		body.WriteString("end:\n{\n}\n")
	}
	return body.String()
}

// label names a block, or the end of the function if b is nil.
func label(b *ssa.BasicBlock) string {
	if b == nil {
		return "end"
	}
	return fmt.Sprint("L", b.Index)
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
		f.edge(b, b.Succs[0], l, true)
	case *ssa.If:
		f.branch(last, l)
	case *ssa.Return:
		for i, result := range last.Results {
			f.move(f.code.Results[i], f.operand(result))
		}
		if l.position[b] < len(l.position)-1 || f.text.Len() == 0 && len(f.step) == 0 {
			l.labelled[nil] = true
			f.line("goto end")
		}
	case *ssa.Panic:
		f.panic(last)
	}
}

func (f *function) branch(in *ssa.If, l *layout) {
	b := in.Block()
	taken, other := b.Succs[0], b.Succs[1]
	if c, ok := in.Cond.(*ssa.Const); ok {
		if c.Value.String() == "false" {
			taken = other
		}
		f.edge(b, taken, l, true)
		return
	}
	condition, opposite := f.condition(in.Cond)
	if opposite != "" && l.position[taken] == l.position[b]+1 {
		condition, taken, other = opposite, other, taken
	}
	f.line("if %s {", condition)
	f.giveBack()
	f.edge(b, taken, l, false)
	f.line("}")
	f.edge(b, other, l, true)
}

// edge goes from one block to another.
func (f *function) edge(from, to *ssa.BasicBlock, l *layout, mayFallThrough bool) {
	if l.position[to] <= l.position[from] && !l.pollsBetween(to, from) {
		f.do(rt.Poll)
	}
	f.copyPhis(from, to)
	f.flush()
	if !mayFallThrough || l.position[to] != l.position[from]+1 || f.text.Len() == 0 {
		l.labelled[to] = true
		f.line("goto %s", label(to))
	}
}

// pollsBetween reports whether every round of a loop takes a step.
func (l *layout) pollsBetween(head, tail *ssa.BasicBlock) bool {
	for b := tail; b != nil && head.Dominates(b); b = b.Idom() {
		if l.polls[b] {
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
		return f.name(f.operand(v)), ""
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
