package perfect

import "context"

// These count the nodes of the calling goroutine.
const (
	soloPoll    = 1 << 10 // between looks at the context
	reportEvery = 1 << 18
	growAfter   = 1 << 16 // into one question, before the large table is allocated
	helpAfter   = 1 << 11 // into one test, before other threads are started
)

// A Solver is one goroutine's use of an engine. Its searches take on whatever
// threads of the engine no other solver is using.
type Solver struct {
	// Report, if not nil, is called every few hundred thousand nodes on the
	// goroutine that called the solver, with the bounds proved so far.
	Report func(lo, hi int)

	engine     *Engine
	grid       *Grid
	main       *worker
	grown      bool   // main has the large table
	helped     uint64 // nodes of helpers in finished tests
	nextReport uint64

	// The call in progress.
	ctx    context.Context
	lo, hi int

	// The test in progress.
	root        node
	empty, beta int
	helpAt      uint64
}

// Open returns a solver, which must be closed.
func (e *Engine) Open() *Solver {
	e.busy.Add(1)
	s := e.borrow()
	s.nextReport, s.main.poll = reportEvery, s.poll
	return s
}

// Close gives the solver's thread back to the engine.
func (s *Solver) Close() {
	e := s.engine
	e.giveBack(s)
	e.busy.Add(-1)
}

// Grid returns the grid of the solver's engine.
func (s *Solver) Grid() *Grid { return s.grid }

// Nodes returns the number of positions searched so far by all threads.
func (s *Solver) Nodes() uint64 {
	n := s.main.nodes + s.helped
	if s.main.team != nil {
		n += s.main.team.nodes.Load()
	}
	return n
}

// Score returns the score of p, or the nearer of lo and hi if it lies outside
// them. The narrower the range, the sooner it is done.
func (s *Solver) Score(ctx context.Context, p Position, lo, hi int) (int, error) {
	return s.solve(ctx, p, lo, hi, exact)
}

// Sign returns 1, 0 or -1 as the score of p is positive, zero or negative.
func (s *Solver) Sign(ctx context.Context, p Position) (int, error) {
	score, err := s.solve(ctx, p, -MaxScore, MaxScore, signOnly)
	return min(max(score, -1), 1), err
}

func (s *Solver) solve(ctx context.Context, p Position, lo, hi int, want goal) (int, error) {
	if ctx.Err() != nil {
		return 0, context.Cause(ctx)
	}
	n, score, plain := s.grid.open(p)
	if plain {
		return min(max(score, lo), hi), nil
	}
	empty := s.grid.Empty(p)
	s.ctx, s.lo, s.hi = ctx, min(max(-winScore(empty-3), lo), hi), min(max(winScore(empty-2), lo), hi)
	if err := s.narrow(empty, want, func(beta int) (int, error) { return s.test(n, empty, beta) }); err != nil {
		return 0, err
	}
	return s.lo, nil
}

// test runs one test from the root, with help if it proves long.
func (s *Solver) test(root node, empty, beta int) (int, error) {
	w := s.main
	s.root, s.empty, s.beta, s.helpAt = root, empty, beta, w.nodes+helpAfter
	w.resumeAt = 0
	// Report may panic or end the goroutine, and no helper may outlive the call.
	defer s.disband()
	score := w.test(&s.root, empty, beta)
	switch {
	case w.resumeAt == 0:
		return score, nil
	case s.ctx.Err() != nil:
		return 0, context.Cause(s.ctx)
	}
	return int(w.team.result.Load()), nil
}

// poll is all that the calling goroutine does besides searching.
func (s *Solver) poll() {
	w := s.main
	w.nextPoll = w.nodes + soloPoll
	if w.nodes >= s.nextReport {
		s.nextReport = w.nodes + reportEvery
		if s.Report != nil {
			s.Report(s.lo, s.hi)
		}
	}
	if s.ctx.Err() != nil {
		w.resumeAt = abandon
		return
	}
	if !s.grown && w.nodes >= soloPoll {
		w.growNear()
		if w.nodes >= growAfter || s.engine.grown.Load() {
			w.far, s.grown = s.engine.far(), true
		}
	}
	for s.grown && w.nodes >= s.helpAt && (w.team == nil || !w.team.over.Load()) && s.engine.claim() {
		if w.team == nil {
			w.team = &team{root: s.root, empty: s.empty, beta: s.beta}
		}
		t := w.team
		t.helpers.Go(func() { s.engine.help(t) })
	}
	if w.team != nil {
		w.keepUp()
	}
}

func (s *Solver) disband() {
	t := s.main.team
	if t == nil {
		return
	}
	t.over.Store(true)
	t.helpers.Wait()
	s.helped += t.nodes.Load()
	s.main.team = nil
	clear(s.main.path[:])
}
