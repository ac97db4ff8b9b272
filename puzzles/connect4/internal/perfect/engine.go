package perfect

import (
	"sync"
	"sync/atomic"
)

// An Engine is the table and the threads that searches on one grid share. Any
// number of goroutines may use it, each through a [Solver] of its own.
type Engine struct {
	grid    *Grid
	threads int32

	far   func() table // allocates the large table the first time
	grown atomic.Bool  // far has been called

	busy atomic.Int32 // solvers and their helpers

	mu   sync.Mutex
	idle []*Solver
}

// NewEngine returns an engine whose tables will take at most memory bytes, which
// must be at least MinMemory, while no more solvers are open than it has threads.
// It has fewer threads than asked for if their own tables would take over half.
func NewEngine(g *Grid, threads, memory int) *Engine {
	threads = max(1, min(threads, memory/2/g.nearBytes()))
	e := &Engine{grid: g, threads: int32(threads)}
	e.far = sync.OnceValue(func() table {
		defer e.grown.Store(true)
		return newTable(memory - threads*g.nearBytes())
	})
	return e
}

// Grid returns the grid that e was made for.
func (e *Engine) Grid() *Grid { return e.grid }

// claim counts one more thread as busy, if there is one to spare.
func (e *Engine) claim() bool {
	busy := e.busy.Load()
	return busy < e.threads && e.busy.CompareAndSwap(busy, busy+1)
}

// yield counts a helper out if solvers have come that need its thread.
func (e *Engine) yield() bool {
	busy := e.busy.Load()
	return busy > e.threads && e.busy.CompareAndSwap(busy, busy-1)
}

// borrow returns a solver with no search in progress.
func (e *Engine) borrow() *Solver {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.idle) == 0 {
		return &Solver{engine: e, grid: e.grid, main: newWorker(e.grid)}
	}
	s := e.idle[len(e.idle)-1]
	e.idle = e.idle[:len(e.idle)-1]
	s.main.team, s.main.nodes, s.main.nextPoll, s.main.resumeAt = nil, 0, 0, 0
	return s
}

func (e *Engine) giveBack(s *Solver) {
	*s = Solver{engine: e, grid: e.grid, main: s.main}
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.idle) < int(e.threads) {
		e.idle = append(e.idle, s)
	}
}
