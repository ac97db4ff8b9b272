package inputs

import (
	"cmp"
	"iter"
	"reflect"
	"slices"
)

// Shrink tries edits of the plan, boldest first, until none makes it simpler.
func (s *typed) Shrink(fails func(Input) bool, more func() bool) {
	w := &shrinker{root: s.last, best: s.last.weight(), least: s.least, fails: fails, more: more}
	for before := []int(nil); !slices.Equal(before, w.best) && more(); {
		before = w.best
		for _, pass := range []func(*plan){w.hoist, w.dropParts, w.dropColumns, w.lowerEquals, w.lower, w.reorder, w.combine} {
			for p := range w.root.all() {
				if more() {
					pass(p)
				}
			}
		}
	}
}

// A shrinker edits a plan in place, and takes back each edit that does not help.
type shrinker struct {
	root  *plan
	best  []int // the weight of root
	least int   // of the numbers allowed
	fails func(Input) bool
	more  func() bool
}

// all yields p and the plans below it, parents first. A parent's parts may be
// changed when it is yielded.
func (p *plan) all() iter.Seq[*plan] {
	return func(yield func(*plan) bool) { p.walk(yield) }
}

func (p *plan) walk(yield func(*plan) bool) bool {
	if !yield(p) {
		return false
	}
	for i := 0; i < len(p.parts); i++ {
		if !p.parts[i].walk(yield) {
			return false
		}
	}
	return true
}

// weight orders plans from simple to complex when compared element by element:
// first by how many parts they have, then by their numbers from left to right.
func (p *plan) weight() []int {
	weight := []int{0}
	for part := range p.all() {
		weight[0]++
		weight = append(weight, part.rank())
	}
	return weight
}

// rank orders numbers as 0, 1, -1, 2, -2 and so on, with fractions last.
func (p *plan) rank() int {
	const fraction = 1 << 32
	rank := max(2*p.n-1, -2*p.n)
	if p.n%p.unit() != 0 {
		rank += fraction
	}
	return rank
}

// unit returns the n that stands for the number 1.
func (p *plan) unit() int {
	if p.typ != nil && reflect.Zero(p.typ).CanFloat() {
		return quarters
	}
	return 1
}

// try makes an edit that changes only the given plans, and keeps it if the
// input is then simpler and still fails.
func (w *shrinker) try(edit func(), changed ...*plan) bool {
	saved := make([]plan, len(changed))
	for i, p := range changed {
		saved[i] = *p
	}
	edit()
	weight := w.root.weight()
	allowed := !slices.ContainsFunc(changed, func(p *plan) bool { return p.isNumber() && p.n < w.least })
	if allowed && slices.Compare(weight, w.best) < 0 && w.more() && w.fails(w.root.input()) {
		w.best = weight
		return true
	}
	for i, p := range changed {
		*p = saved[i]
	}
	return false
}

func without(parts []*plan, from, n int) []*plan { return slices.Concat(parts[:from], parts[from+n:]) }

// hoist replaces a list or a tree by one that is inside it.
func (w *shrinker) hoist(p *plan) {
	if p.typ == nil {
		return
	}
	for _, inner := range slices.Collect(p.all())[1:] {
		if inner.typ == p.typ && w.try(func() { *p = *inner }, p) {
			return
		}
	}
}

// dropParts leaves out all the elements, then halves, quarters and so on.
func (w *shrinker) dropParts(p *plan) {
	for n := len(p.parts); n > 0 && p.varying; n = min(n-1, max(n/2, 2)) {
		for from := 0; from+n <= len(p.parts); {
			if !w.try(func() { p.parts = without(p.parts, from, n) }, p) {
				from += max(n/2, 1)
			}
		}
	}
}

// dropColumns leaves the same element out of several slices, for the functions
// that need them to be of one length.
func (w *shrinker) dropColumns(p *plan) {
	rows := slices.DeleteFunc(slices.Clone(p.parts), func(row *plan) bool { return !row.varying })
	for col := 0; len(rows) > 1 && col < len(rows[0].parts); {
		drop := func() {
			for _, row := range rows {
				if col < len(row.parts) {
					row.parts = without(row.parts, col, 1)
				}
			}
		}
		if !w.try(drop, rows...) {
			col++
		}
	}
}

// lowerEquals lowers together the numbers that equal p, for the mistakes that
// need a repeat.
func (w *shrinker) lowerEquals(p *plan) {
	var equals []*plan
	for q := range w.root.all() {
		if q.n == p.n && q.typ == p.typ {
			equals = append(equals, q)
		}
	}
	if p.n != 0 && len(equals) > 1 && equals[0] == p {
		w.lowerAll(equals)
	}
}

func (w *shrinker) lower(p *plan) {
	if p.n != 0 {
		w.lowerAll([]*plan{p})
	}
}

// lowerAll moves equal numbers towards zero. The few smallest are tried in
// order, since failing inputs need not lie side by side; then steps that halve.
func (w *shrinker) lowerAll(equals []*plan) {
	p := equals[0]
	set := func(n int) bool {
		return w.try(func() {
			for _, q := range equals {
				q.n = n
			}
		}, equals...)
	}
	const smallest = 16
	sign := cmp.Compare(p.n, 0)
	for i := range smallest {
		if set(i*p.unit()) || sign < 0 && set(-i*p.unit()) {
			return
		}
	}
	if sign < 0 && set(-p.n) {
		sign = 1
	}
	if whole := p.n / p.unit() * p.unit(); whole != p.n && !set(whole) {
		set(whole + sign*p.unit())
	}
	var steps []int
	for step := p.n * sign / 2; step > smallest; step /= 2 {
		steps = append(steps, step)
	}
	for step := smallest; step > 0; step-- {
		steps = append(steps, step)
	}
	for _, step := range steps {
		for p.n*sign >= step && set(p.n-sign*step) {
		}
	}
}

// reorder swaps neighbours, which brings the simpler elements to the front.
func (w *shrinker) reorder(p *plan) {
	for i := 1; i < len(p.parts); i++ {
		if p.parts[i-1].typ != p.parts[i].typ || !p.varying && p != w.root {
			continue
		}
		w.try(func() {
			p.parts = slices.Clone(p.parts)
			p.parts[i-1], p.parts[i] = p.parts[i], p.parts[i-1]
		}, p)
	}
}

// combine changes two numbers at once, for the mistakes that depend on a sum,
// a difference or an index: it adds an element to the next, lowers two numbers
// by the same amount, and drops an element while it lowers a number elsewhere.
func (w *shrinker) combine(p *plan) {
	const mostNumbers = 12 // the pairs of more would take too long
	var numbers []*plan
	for q := range w.root.all() {
		if q.isNumber() && q.n != 0 && len(numbers) < mostNumbers {
			numbers = append(numbers, q)
		}
	}
	for i := 0; p.varying && i < len(p.parts); i++ {
		gone := p.parts[i]
		for _, q := range numbers {
			drop := func(change int) bool {
				return w.try(func() { p.parts, q.n = without(p.parts, i, 1), q.n+change }, p, q)
			}
			if q != gone && (q.typ == gone.typ && drop(gone.n) || drop(-cmp.Compare(q.n, 0))) {
				break
			}
		}
	}
	at := slices.Index(numbers, p)
	if at < 0 {
		return
	}
	for _, q := range numbers[at+1:] {
		for step := p.n; step != 0 && q.typ == p.typ; step /= 2 {
			for w.try(func() { p.n, q.n = p.n-step, q.n-step }, p, q) {
			}
			for w.try(func() { p.n, q.n = p.n-step, q.n+step }, p, q) {
			}
		}
	}
}
