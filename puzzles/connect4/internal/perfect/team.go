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
	// splitHorizon is the most plies left at which a subtree is too small to divide.
	splitHorizon = nearHorizon + 2

	// teamPoll is how many nodes pass between looks at what the others have done.
	teamPoll = 64

	takenBits = 12
)

// A team is what the threads of one test share.
type team struct {
	root        node
	empty, beta int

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
			best = max(best, -score)
			if best >= beta {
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
		c.slot.put(pack(score, 1-beta, w.nodes-before))
	case empty:
		score, w.resumeAt = w.resumeWith, 0
	}
	return score
}

// keepUp makes the worker leave whatever the rest of the team has finished.
func (w *worker) keepUp() {
	w.nextPoll = w.nodes + teamPoll
	if w.team.over.Load() {
		w.resumeAt = abandon
		return
	}
	for empty := w.grid.width * w.grid.height; empty > splitHorizon; empty-- {
		if step := &w.path[empty]; step.slot.bucket != nil {
			if score, ok := settles(step.slot.find(), step.beta); ok {
				w.resumeAt, w.resumeWith = empty, score
				return
			}
		}
	}
}

// help runs a team's test on a thread that has been claimed for it, until anyone
// has the answer or the thread is needed elsewhere.
func (e *Engine) help(t *team) {
	s := e.borrow()
	w := s.main
	w.growNear()
	w.team, w.far = t, e.far()
	counted, yielded := uint64(0), false
	w.poll = func() {
		if w.nodes-counted >= reportEvery/4 {
			t.nodes.Add(w.nodes - counted)
			counted = w.nodes
		}
		w.keepUp()
		if e.yield() {
			w.resumeAt, yielded = abandon, true
		}
	}
	if score := w.test(&t.root, t.empty, t.beta); w.resumeAt == 0 {
		t.result.Store(int32(score))
		t.over.Store(true)
	}
	t.nodes.Add(w.nodes - counted)
	e.giveBack(s)
	if !yielded {
		e.busy.Add(-1)
	}
}
