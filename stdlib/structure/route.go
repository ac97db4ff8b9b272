package structure

import (
	"container/heap"
	"slices"
)

// What each part of an arrow's way costs. The cheapest way is taken.
const (
	columnCost   = 4
	rowCost      = 8 // a row is twice as high as a column is wide
	bendCost     = 14
	crossingCost = 30
	edgeCost     = 12  // for running right beside a box
	sideCost     = 60  // for arriving elsewhere than is usual
	overlapCost  = 900 // for running along an arrow to somewhere else, which could not be read
)

// A tile is one character of the sheet on which arrows are routed.
type tile struct {
	solid, besideSolid bool
	// The goals of the arrows that run through it along a row and along a column,
	// or 0. A corner, a head or the first step of an arrow counts as both.
	across, along int
	reached       [4]int // the latest search that came here, in each direction
}

// A router finds ways for arrows between the shapes, one after another.
type router struct {
	area  rect
	tiles []tile
	// searches counts the calls of route, and steps is how many more all of them may
	// take, which bounds the time for a graph with many edges.
	searches, steps int
}

func newRouter(solids []rect) *router {
	const margin = 4
	all := block{taken: solids}.bounds()
	r := &router{steps: 150_000, area: rect{all.from.minus(point{margin, margin}), all.to.plus(point{margin, margin})}}
	r.tiles = make([]tile, r.index(r.area.to)+1)
	for _, s := range solids {
		for y := s.from.y; y <= s.to.y; y++ {
			for x := s.from.x; x <= s.to.x; x++ {
				r.tile(point{x, y}).solid = true
			}
			r.tile(point{s.from.x - 1, y}).besideSolid = true
			r.tile(point{s.to.x + 1, y}).besideSolid = true
		}
	}
	return r
}

func (r *router) index(p point) int {
	return (p.y-r.area.from.y)*(r.area.to.x-r.area.from.x+1) + p.x - r.area.from.x
}

func (r *router) tile(p point) *tile { return &r.tiles[r.index(p)] }

func (r *router) inside(p point) bool { return r.area.union(rect{p, p}) == r.area }

// reserve keeps other arrows from running over a character.
func (r *router) reserve(p point, goal int) {
	t := r.tile(p)
	t.across, t.along = goal, goal
}

// An entrance is a gate at which an arrow may end.
type entrance struct {
	gate
	cost int
}

// A walk is the start of a way, up to a gate.
type walk struct {
	gate
	cost, guess int // so far, and at least in all
	before      *walk
	arrived     bool
}

type walks []*walk

func (w walks) Len() int { return len(w) }
func (w walks) Less(i, j int) bool {
	return w[i].guess < w[j].guess || w[i].guess == w[j].guess && w[i].cost > w[j].cost
}
func (w walks) Swap(i, j int) { w[i], w[j] = w[j], w[i] }
func (w *walks) Push(x any)   { *w = append(*w, x.(*walk)) }

func (w *walks) Pop() any {
	last := (*w)[len(*w)-1]
	*w = (*w)[:len(*w)-1]
	return last
}

// route returns the ends and corners of the cheapest way from an exit to one of
// the entrances, by the A* search. Arrows with the same goal, a number above 0,
// may join. It returns nil if it finds no way in the steps that are left.
func (r *router) route(exit gate, entrances []entrance, goal int) []point {
	ends, near := map[gate]int{}, rect{entrances[0].at, entrances[0].at}
	for _, e := range entrances {
		ends[e.gate], near = e.cost, near.union(rect{e.at, e.at})
	}
	r.searches++
	reached := func(g gate) *int { return &r.tile(g.at).reached[slices.Index([]point{up, down, left, right}, g.way)] }
	for open := (&walks{{gate: exit}}); open.Len() > 0 && r.steps > 0; r.steps-- {
		w := heap.Pop(open).(*walk)
		if w.arrived {
			return r.lay(w, goal)
		}
		if *reached(w.gate) == r.searches {
			continue
		}
		*reached(w.gate) = r.searches
		// Turns are tried first, so that of equal ways the one that turns soonest is taken.
		for _, way := range []point{{w.way.y, w.way.x}, {-w.way.y, -w.way.x}, w.way} {
			next := &walk{gate: gate{w.at.plus(way), way}, before: w, cost: w.cost}
			extra, isEnd := ends[next.gate]
			switch {
			case way != w.way && (w.before == nil || isEnd), !r.inside(next.at), *reached(next.gate) == r.searches:
				continue
			case isEnd && w.before != nil:
				next.arrived, next.cost = true, w.cost+extra+r.tile(w.at).overlap(goal)
			case r.tile(next.at).solid:
				continue
			default:
				next.cost += r.stepCost(w.gate, next.gate, goal)
				// Long arrows choose first. Keeping near their box, they leave the
				// shorter ones a way that crosses none of them.
				if exit.way == right && way == down {
					next.cost += min(max(next.at.x-exit.at.x, 0), 5)
				}
			}
			apart := rect{next.at, next.at}.union(near)
			next.guess = next.cost + columnCost*max(apart.to.x-near.to.x+near.from.x-apart.from.x-1, 0) +
				rowCost*max(apart.to.y-near.to.y+near.from.y-apart.from.y-1, 0)
			heap.Push(open, next)
		}
	}
	return nil
}

// overlap returns the cost of a corner or a head on the tile.
func (t *tile) overlap(goal int) int {
	if t.across != 0 && t.across != goal || t.along != 0 && t.along != goal {
		return overlapCost
	}
	return 0
}

func (r *router) stepCost(from, to gate, goal int) int {
	t := r.tile(to.at)
	cost, parallel, crossed := columnCost, t.across, t.along
	if to.way.x == 0 {
		cost, parallel, crossed = rowCost, t.along, t.across
		if t.besideSolid {
			cost += edgeCost
		}
	}
	if from.way != to.way {
		cost += bendCost + r.tile(from.at).overlap(goal)
	}
	switch {
	case parallel != 0 && parallel != goal:
		cost += overlapCost
	case crossed != 0 && crossed != goal:
		cost += crossingCost
	}
	return cost
}

// lay marks the tiles of a finished walk, and returns its ends and corners.
func (r *router) lay(end *walk, goal int) []point {
	path := []point{end.at}
	r.reserve(end.before.at, goal)
	for w := end; w.before != nil; w = w.before {
		at := w.before.at
		switch {
		case w.before.before == nil || w.way != w.before.way:
			r.reserve(at, goal)
			path = append(path, at)
		case w.way.x == 0:
			r.tile(at).along = goal
		default:
			r.tile(at).across = goal
		}
	}
	slices.Reverse(path)
	return path
}
