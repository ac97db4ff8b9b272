package perfect

import "context"

// These count the nodes of the calling goroutine.
const (
	soloPoll    = 1 << 10 // between looks at the context
	reportEvery = 1 << 18
	growAfter   = 1 << 16 // into one call, before the large table is allocated
	helpAfter   = 1 << 11 // into one test, before other threads are started
)

// A Solver scores positions on one grid, and keeps what it learns from one to
// the next. It serves one call at a time.
type Solver struct {
	// Report, if not nil, is called every few hundred thousand nodes on the
	// goroutine that called the solver, with the bounds proved so far.
	Report func(lo, hi int)

	grid     *Grid
	farBytes int
	grown    bool // the large table is allocated
	main     *worker
	helpers  []*worker // each nil until it is first needed
	helped   uint64    // nodes of helpers in finished tests

	// The call in progress.
	ctx        context.Context
	lo, hi     int
	growAt     uint64
	nextReport uint64

	// The test in progress.
	root        node
	empty, beta int
	helpAt      uint64
}

// NewSolver returns a solver whose tables will take at most memory bytes, which
// must be at least MinMemory. It uses fewer threads than asked for if their own
// tables would take more than half of that.
func NewSolver(g *Grid, threads, memory int) *Solver {
	threads = max(1, min(threads, memory/2/g.nearBytes()))
	s := &Solver{grid: g, farBytes: memory - threads*g.nearBytes(), main: newWorker(g), helpers: make([]*worker, threads-1)}
	s.main.poll = s.poll
	s.nextReport = reportEvery
	return s
}

// Grid returns the grid that s was made for.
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
	s.begin(ctx, min(max(-winScore(empty-3), lo), hi), min(max(winScore(empty-2), lo), hi))
	if err := s.narrow(empty, want, func(beta int) (int, error) { return s.test(n, empty, beta) }); err != nil {
		return 0, err
	}
	return s.lo, nil
}

func (s *Solver) begin(ctx context.Context, lo, hi int) {
	s.ctx, s.lo, s.hi, s.growAt = ctx, lo, hi, s.main.nodes+growAfter
}

// test runs one test from the root, with help if it proves long.
func (s *Solver) test(root node, empty, beta int) (int, error) {
	w := s.main
	if w.near == nil {
		w.near = newTable(s.grid.nearBytes())
		w.far = w.near
	}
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
	if !s.grown && w.nodes >= s.growAt {
		w.far, s.grown = newTable(s.farBytes), true
	}
	if w.team != nil {
		w.nextPoll = w.nodes + teamPoll
		w.keepUp()
	} else if s.grown && len(s.helpers) > 0 && w.nodes >= s.helpAt {
		s.recruit()
	}
}

// recruit starts the helpers on the test in progress.
func (s *Solver) recruit() {
	t := new(team)
	for i := range s.helpers {
		if s.helpers[i] == nil {
			s.helpers[i] = newWorker(s.grid)
		}
		helper, far, root, empty, beta := s.helpers[i], s.main.far, s.root, s.empty, s.beta
		t.helpers.Go(func() { helper.help(t, far, root, empty, beta) })
	}
	s.main.team = t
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
