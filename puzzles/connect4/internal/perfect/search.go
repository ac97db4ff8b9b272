package perfect

// nearHorizon is the most plies left at which a result is too cheap to be worth
// a cache miss. Such results go to the worker's own small table.
const nearHorizon = 10

// A worker is one thread of a search.
type worker struct {
	grid *Grid
	near table // private, and small enough to stay in the cache
	far  table // shared; the same as near until a search proves long
	team *team // nil while the worker is alone

	multiplier uint64 // turns keys into hashes
	mirrorFrom int    // with this many cells empty, mirror images share an entry

	nodes    uint64
	nextPoll uint64
	poll     func() // must advance nextPoll

	// While resumeAt is set, calls return at once, up to the node with that
	// many empty cells, which takes resumeWith as the score of its child.
	resumeAt, resumeWith int

	children []node // a row of the grid's width for each number of empty cells
	path     [abandon]pathStep
}

// abandon is the value of resumeAt that ends the whole search.
const abandon = 64

// mirrorPlies is how long into a game mirror images are likely to meet.
const mirrorPlies = 12

func newWorker(g *Grid) *worker {
	cells := g.width * g.height
	near := newTable(g.firstBytes())
	return &worker{
		grid: g,
		near: near,
		far:  near,
		// An odd multiplier permutes the keys; the shift keeps the result in the high bits.
		multiplier: 0x9e3779b97f4a7c15 << (64 - g.keyBits()),
		mirrorFrom: cells - mirrorPlies,
		children:   make([]node, (cells+1)*g.width),
	}
}

// growNear gives the worker's own table its full size.
func (w *worker) growNear() {
	if bytes := w.grid.nearBytes(); len(w.near)*bucketBytes < bytes {
		w.near = newTable(bytes)
		w.far = w.near
	}
}

func (w *worker) hash(mine, all uint64, empty int) uint64 {
	// The sum marks the height of each column with a bit above its discs.
	key := mine + all + w.grid.bottom
	if empty >= w.mirrorFrom {
		key = min(key, w.grid.mirror(key))
	}
	return key * w.multiplier
}

// horizon returns how many plies can decide whether a score reaches beta. That
// is a question about one player, who must win in time or not at all.
func horizon(empty, beta int) int { return empty + 2 - 2*max(beta, 1-beta) }

// test finds out whether the score of n is at least beta. It returns a lower
// bound that is at least beta, or an upper bound that is less.
func (w *worker) test(n *node, empty, beta int) int {
	if worst := -winScore(empty - 3); worst >= beta {
		return worst
	}
	if best := winScore(empty - 2); best < beta {
		return best
	}
	w.nodes++
	if w.nodes >= w.nextPoll {
		w.poll()
		if w.resumeAt != 0 {
			return 0
		}
	}
	g := w.grid
	if best := winScore(empty - 4); best < beta {
		if g.winsInTwo(n) {
			return winScore(empty - 2)
		}
		return best
	}

	// The buckets are on their way from memory while the moves are studied.
	plies := horizon(empty, beta)
	t, near := w.far, plies <= nearHorizon
	if near {
		t = w.near
	}
	theirs := n.mine ^ n.all
	children := w.children[empty*g.width:][:count(n.moves)]
	for i, moves := 0, n.moves; i < len(children); i, moves = i+1, moves&(moves-1) {
		c := &children[i]
		c.all = n.all | moves&-moves
		c.slot = t.slot(w.hash(theirs, c.all, empty-1))
		if !near {
			prefetch(c.slot.bucket)
		}
	}
	for i := range children {
		c := &children[i]
		c.mine = theirs
		c.mineThreats = n.theirThreats &^ c.all
		c.theirThreats = g.threats(c.all^theirs) & g.cells &^ c.all
		c.moves = g.safeMoves(c.all, c.theirThreats)
		if c.moves == 0 {
			return winScore(empty - 2)
		}
		if empty&1 == 1 || c.theirThreats&^g.upper != 0 {
			if score := -g.followUpBound(c, empty-1); score >= beta {
				return score
			}
		}
	}
	if len(children) > 1 {
		g.rank(n, children, empty, beta)
	}

	// Any move that the table knows to be good enough saves searching the others.
	var order [maxWidth]uint8
	open, best := 0, -noBound
	for i := range children {
		c := &children[i]
		if score, ok := settles(c.slot.find(), 1-beta); ok {
			best = max(best, -score)
			if best >= beta {
				return best
			}
			continue
		}
		j := uint(open)
		for ; j > 0 && children[order[(j-1)%maxWidth]].rank < c.rank; j-- {
			order[j%maxWidth] = order[(j-1)%maxWidth]
		}
		order[j%maxWidth] = uint8(i)
		open++
	}

	if w.team != nil && plies > splitHorizon {
		return max(best, w.testTogether(children, order, open, empty, beta))
	}
	for _, i := range order[:open] {
		c, before := &children[i], w.nodes
		score := w.test(c, empty-1, 1-beta)
		if w.resumeAt != 0 {
			return 0
		}
		if data := pack(score, 1-beta, w.nodes-before); near {
			c.slot.replace(data)
		} else {
			c.slot.put(data)
		}
		best = max(best, -score)
		if best >= beta {
			break
		}
	}
	return best
}

// winsInTwo reports whether some move leaves the opponent no safe reply.
func (g *Grid) winsInTwo(n *node) bool {
	for moves := n.moves; moves != 0; moves &= moves - 1 {
		cell := moves & -moves
		all := n.all | cell
		if g.safeMoves(all, g.threats(n.mine|cell)&g.cells&^all) == 0 {
			return true
		}
	}
	return false
}
