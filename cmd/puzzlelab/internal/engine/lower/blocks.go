package lower

// Control flow.
//
//	for i := 0; i < n; i++ {         v1 = 0
//		...                      L1: loop
//	}                                v2 = v1 < p0
//	                                 unless v2 goto L2
//	                                 ...
//	                                 v1 = v1 + 1
//	                                 goto L1
//
// Every loop, switch and labelled break is already a jump in SSA. A phi becomes
// a move on each edge into its block.

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
)

// A layout is the order of a function's blocks.
type layout struct {
	position []int           // by Index
	labels   []listing.Label // by Index
	end      listing.Label   // of an inlined function
}

// blocks lowers the body.
func (f *function) blocks() {
	n, order := len(f.fn.Blocks), reversePostorder(f.fn)
	l := &layout{position: make([]int, n), labels: make([]listing.Label, n)}
	for i, b := range order {
		l.position[b.Index] = i
	}
	loopEnd := -1
	f.firstEntry = len(f.entries)
	for i, b := range order {
		for _, from := range b.Preds {
			if l.position[from.Index] >= i {
				loopEnd = max(loopEnd, l.position[from.Index])
			}
		}
		f.inLoop = i <= loopEnd || f.caller != nil && f.caller.inLoop
		f.block = b
		f.mark(&l.labels[b.Index])
		if i == 0 {
			f.noteParams()
		}
		f.straightLine(b)
		f.leave(b, l)
	}
	if f.caller != nil {
		f.mark(&l.end)
	}
}

func (out *output) mark(at *listing.Label) { out.add(listing.Entry{Op: listing.Mark, Label: at}) }
func (out *output) jump(to *listing.Label) { out.add(listing.Entry{Op: listing.Jump, Label: to}) }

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
	f.begin(last)
	switch last := last.(type) {
	case *ssa.Jump:
		f.edge(b, b.Succs[0], l)
	case *ssa.If:
		f.branch(last, l)
	case *ssa.Return:
		for i, result := range last.Results {
			f.move(f.results[i], f.operand(result))
		}
		if f.caller != nil {
			f.jump(&l.end)
		} else {
			f.watchLeave()
			f.add(listing.Entry{Op: listing.Return})
		}
	case *ssa.Panic:
		f.panic(last)
	}
}

// branch writes last the edge to the block that comes next, which then needs no jump.
func (f *function) branch(in *ssa.If, l *layout) {
	b := in.Block()
	test := listing.Entry{Op: listing.JumpIf, X: f.inFrame(f.operand(in.Cond)), Label: new(listing.Label)}
	first, second := b.Succs[1], b.Succs[0]
	if l.position[first.Index] == l.position[b.Index]+1 {
		test.Op, first, second = listing.JumpUnless, second, first
	}
	f.add(test)
	f.edge(b, first, l)
	f.mark(test.Label)
	f.edge(b, second, l)
}

// edge goes from one block to another.
func (f *function) edge(from, to *ssa.BasicBlock, l *layout) {
	label := &l.labels[to.Index]
	if l.position[to.Index] <= l.position[from.Index] {
		f.atLoop(to)
		label.Loop, label.Site = true, f.newSite()
	}
	f.copyPhis(from, to)
	f.jump(label)
}

// copyPhis sets all phis at once, as in a, b = b, a.
func (f *function) copyPhis(from, to *ssa.BasicBlock) {
	edge := slices.Index(to.Preds, from)
	var targets, values []ssa.Value
	for _, in := range to.Instrs {
		phi, ok := in.(*ssa.Phi)
		if !ok {
			break
		}
		targets, values = append(targets, phi), append(values, phi.Edges[edge])
	}
	sources := f.operands(values)
	for i, v := range values {
		if slices.Contains(targets[:i], v) { // which is overwritten before it would be read
			sources[i] = f.copyOf(sources[i])
		}
	}
	for i, phi := range targets {
		f.move(f.operand(phi), sources[i])
	}
}
