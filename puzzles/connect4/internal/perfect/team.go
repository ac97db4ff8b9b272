package perfect

import (
	"sync"
	"sync/atomic"
)

// Threads share a test by all running it from the root. They meet in the
// table, and part wherever one finds that another has already taken a move,
// which it then leaves until last (Weill's ABDADA). Nobody ever waits: a thread
// with nothing else to do joins the search of a move that is taken.

const (
	// teamPoll is how many nodes pass between looks at what the others have done.
	teamPoll = 64

	takenBits = 12
)

// A team is what the threads of one test share.
type team struct {
	helpers sync.WaitGroup
	over    atomic.Bool
	result  atomic.Int32 // of the test, if a helper set over
	_       [64]byte     // over is read all the time, so it keeps its cache line
	nodes   atomic.Uint64
	taken   [1 << takenBits]atomic.Uint64 // hashes of moves being searched; a clash costs only time
}

// A pathStep is a move that a worker is searching, and that another may settle.
type pathStep struct {
	slot slot // no bucket if there is no such move at this ply
	beta int
}

// testTogether is the end of test for a worker in a team: it searches the first
// open moves of order.
func (w *worker) testTogether(children []node, order [maxWidth]uint8, open, empty, beta int) int {
	best, deferred := -noBound, 0
	for pass, todo := range [2]*int{&open, &deferred} {
		for turn, i := range order[:*todo] {
			c := &children[i]
			score, ok := settles(c.slot.find(), 1-beta)
			if !ok {
				hash := w.hash(c.mine, c.all, empty-1)
				taken := &w.team.taken[hash>>(64-takenBits)]
				// The first move is likely to be enough, so everyone helps with it.
				if pass == 0 && turn > 0 && taken.Load() == hash {
					order[deferred] = i
					deferred++
					continue
				}
				taken.Store(hash)
				score = w.testWatched(c, empty, beta)
				taken.CompareAndSwap(hash, 0)
				if w.resumeAt != 0 {
					return 0
				}
			}
			if best = max(best, -score); best >= beta {
				return best
			}
		}
	}
	return best
}

// testWatched tests a child, and stops as soon as another thread has the answer.
func (w *worker) testWatched(c *node, empty, beta int) int {
	w.path[empty] = pathStep{c.slot, 1 - beta}
	before := w.nodes
	score := w.test(c, empty-1, 1-beta)
	w.path[empty] = pathStep{}
	switch w.resumeAt {
	case 0:
		c.slot.put(pack(score, 1-beta, w.nodes-before), true)
	case empty:
		score, w.resumeAt = w.resumeWith, 0
	}
	return score
}

// keepUp makes the worker leave whatever the rest of the team has finished.
func (w *worker) keepUp() {
	if w.team.over.Load() {
		w.resumeAt = abandon
		return
	}
	for empty := w.grid.width * w.grid.height; empty > nearHorizon; empty-- {
		if step := &w.path[empty]; step.slot.bucket != nil {
			if score, ok := settles(step.slot.find(), step.beta); ok {
				w.resumeAt, w.resumeWith = empty, score
				return
			}
		}
	}
}

// help runs a test as a member of a team, until anyone has the answer.
func (w *worker) help(t *team, far table, root node, empty, beta int) {
	if w.near == nil {
		w.near = newTable(w.grid.nearBytes())
	}
	w.team, w.far, w.resumeAt, w.nodes, w.nextPoll = t, far, 0, 0, 0
	counted := uint64(0)
	w.poll = func() {
		if w.nodes-counted >= reportEvery/4 {
			t.nodes.Add(w.nodes - counted)
			counted = w.nodes
		}
		w.nextPoll = w.nodes + teamPoll
		w.keepUp()
	}
	if score := w.test(&root, empty, beta); w.resumeAt == 0 {
		t.result.Store(int32(score))
		t.over.Store(true)
	}
	t.nodes.Add(w.nodes - counted)
}
