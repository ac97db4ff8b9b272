package connect4

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"

	"puzzlelab/puzzles/connect4/internal/perfect"
)

// The limits on [Analyzer.Memory], in bytes.
const (
	DefaultAnalyzerMemory = 64 << 20
	MinAnalyzerMemory     = perfect.MinMemory
	MaxAnalyzerMemory     = min(64<<30, int(^uint(0)>>2))
)

// An Analyzer finds out what happens when the players stop helping each other,
// and each plays perfectly: to win as soon as possible, or else to draw, or else
// to lose as late as possible.
//
// The zero value is ready to use. Unlike the functions [Score] and [Analyze],
// an Analyzer remembers what it has worked out, so later questions about the
// same game are answered sooner:
//
//	a := &connect4.Analyzer{Threads: 1}
//	score, err := a.Score(b)
//
// It takes any board on which nobody has won yet, reachable or not, as long as
// (rows+1)*columns is at most 64. It follows the board's Connect and
// [Board.Turn], knows nothing of hooks, and refuses a cylinder.
//
// Goroutines may share an Analyzer, but calls that overlap each need Memory.
type Analyzer struct {
	// Threads is how many threads search, or 0 for one on every core. Answers
	// do not depend on it. No more are used than one for each MiB of Memory.
	Threads int

	// Memory is the most bytes to spend on remembering positions, or 0 for
	// DefaultAnalyzerMemory. All but 1 MiB is allocated only when a search
	// turns out to be long.
	Memory int

	// Progress, if not nil, is called several times a second during a long
	// search, on the goroutine that asked the question.
	Progress func(Progress)

	idle atomic.Pointer[engine]
}

// Progress tells how far a search has come.
type Progress struct {
	Positions int64 // searched since the question was asked
	Col       int   // the column being scored, or 0 for the position as a whole

	// The score that is being looked for is known to lie in this range. It is
	// for the player who is to move on the board that was asked about.
	AtLeast, AtMost int
}

// String returns a line such as "column 4: score from -2 to 3 after 5.2 million positions".
func (p Progress) String() string {
	text := fmt.Sprintf("score from %d to %d after %.1f million positions", p.AtLeast, p.AtMost, float64(p.Positions)/1e6)
	if p.Col != 0 {
		return fmt.Sprintf("column %d: %s", p.Col, text)
	}
	return text
}

// An engine is a solver, with the settings that it was made for.
type engine struct {
	*perfect.Solver
	threads, memory int
}

// Accepts returns nil if a can analyze b, and otherwise the reason: a setting is
// out of range, the board is too large or a cylinder, or somebody has already
// won ([ErrGameOver]). Every other method checks this first.
func (a *Analyzer) Accepts(b Board) error {
	switch {
	case a.Threads < 0:
		return fmt.Errorf("analyzer: Threads is %d, want a positive number, or 0 for every core", a.Threads)
	case a.Memory != 0 && (a.Memory < MinAnalyzerMemory || a.Memory > MaxAnalyzerMemory):
		return fmt.Errorf("analyzer: Memory is %d bytes, want %d<<20 to %d<<20, or 0 for the default",
			a.Memory, MinAnalyzerMemory>>20, MaxAnalyzerMemory>>20)
	case b.rows == 0:
		return errors.New("the board is a zero Board, not one that was loaded or built")
	case b.cylinder:
		return errors.New("perfect play does not support a cylinder")
	case !perfect.Fits(b.Cols(), b.Rows()):
		return fmt.Errorf("a board of %d rows and %d columns is too large for perfect play: (rows+1)*columns must be at most 64", b.rows, b.cols)
	}
	return b.rules().over(&b)
}

// engineFor returns the idle engine if it suits b and the settings, or a new one.
func (a *Analyzer) engineFor(b *Board) *engine {
	threads, memory := a.Threads, a.Memory
	if threads == 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	if memory == 0 {
		memory = DefaultAnalyzerMemory
	}
	e := a.idle.Swap(nil)
	if e != nil && e.threads == threads && e.memory == memory && e.Grid().Is(b.Cols(), b.Rows(), int(b.connect)) {
		return e
	}
	grid := perfect.NewGrid(b.Cols(), b.Rows(), int(b.connect))
	return &engine{perfect.NewSolver(grid, threads, memory), threads, memory}
}

// An inquiry is one question being answered.
type inquiry struct {
	*engine
	board    Board
	position perfect.Position

	col   int  // for Progress
	reply bool // the solver is scoring the position after col, for the other player
}

// ask checks a question, and lends an engine to the function that answers it.
func ask[T any](a *Analyzer, b Board, answer func(*inquiry) (T, error)) (none T, err error) {
	if err := a.Accepts(b); err != nil {
		return none, err
	}
	e := a.engineFor(&b)
	q := &inquiry{engine: e, board: b, position: positionOn(e.Grid(), &b)}
	e.Report = nil
	if progress, before := a.Progress, e.Nodes(); progress != nil {
		e.Report = func(lo, hi int) {
			if q.reply {
				lo, hi = -hi, -lo
			}
			progress(Progress{Positions: int64(e.Nodes() - before), Col: q.col, AtLeast: lo, AtMost: hi})
		}
	}
	defer a.idle.Store(e)
	return answer(q)
}

func positionOn(g *perfect.Grid, b *Board) (p perfect.Position) {
	mine := &b.discs[b.Turn()-1]
	for c := range b.Cols() {
		p.Mine += g.Cell(c, 0) * uint64(mine[c])
		p.All += g.Cell(c, 0) * uint64(b.discs[0][c]|b.discs[1][c])
	}
	return p
}

func (q *inquiry) score(ctx context.Context) (int, error) {
	return q.Score(ctx, q.position, -perfect.MaxScore, perfect.MaxScore)
}

// settle makes Progress report a score that is known, while moves are found for it.
func (q *inquiry) settle(score int) {
	if report := q.Report; report != nil {
		q.col, q.reply = 0, false
		q.Report = func(_, _ int) { report(score, score) }
	}
}
