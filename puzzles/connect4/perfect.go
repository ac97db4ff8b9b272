package connect4

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"

	"puzzlelab/puzzles/connect4/internal/perfect"
)

// The limits on [Analyzer.Memory], in bytes.
const (
	DefaultAnalyzerMemory = 64 << 20
	MinAnalyzerMemory     = perfect.MinMemory
	MaxAnalyzerMemory     = min(64<<30, math.MaxInt)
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
// Goroutines may share an Analyzer, and their calls then share its threads and
// memory. That is the quickest way through many positions.
type Analyzer struct {
	// Threads is how many threads search, or 0 for one on every core. Answers
	// do not depend on it. Each takes 1 or 2 MiB of Memory, which may limit them.
	Threads int

	// Memory is the most bytes to spend on remembering positions, or 0 for
	// DefaultAnalyzerMemory. All but 1 MiB is allocated only when a search
	// turns out to be long.
	Memory int

	// Progress, if not nil, is called several times a second during a long
	// search, on the goroutine that asked the question.
	Progress func(Progress)

	mu     sync.Mutex
	engine *engine
}

// Progress tells how far a search has come.
type Progress struct {
	Board     Board // the one that was asked about
	Positions int64 // searched since the question was asked
	Col       int   // the column being scored, or 0 for the position as a whole

	// The score that is being looked for is known to lie in this range. It is
	// for the player who is to move on Board.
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

// An engine remembers the settings that it was made for.
type engine struct {
	*perfect.Engine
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

// engineFor returns a's engine, made anew if b's size or a setting has changed.
func (a *Analyzer) engineFor(b *Board) *engine {
	threads, memory := a.Threads, a.Memory
	if threads == 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	if memory == 0 {
		memory = DefaultAnalyzerMemory
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if e := a.engine; e == nil || e.threads != threads || e.memory != memory || !e.Grid().Is(b.Cols(), b.Rows(), int(b.connect)) {
		grid := perfect.NewGrid(b.Cols(), b.Rows(), int(b.connect))
		a.engine = &engine{perfect.NewEngine(grid, threads, memory), threads, memory}
	}
	return a.engine
}

// An inquiry is one question being answered.
type inquiry struct {
	*perfect.Solver
	board    Board
	position perfect.Position

	col   int  // for Progress
	reply bool // the solver is scoring the position after col, for the other player
}

// ask checks a question, and lends a solver to the function that answers it.
func ask[T any](a *Analyzer, b Board, answer func(*inquiry) (T, error)) (none T, err error) {
	if err := a.Accepts(b); err != nil {
		return none, err
	}
	s := a.engineFor(&b).Open()
	defer s.Close()
	q := &inquiry{Solver: s, board: b, position: positionOn(s.Grid(), &b)}
	if progress := a.Progress; progress != nil {
		s.Report = func(lo, hi int) {
			if q.reply {
				lo, hi = -hi, -lo
			}
			progress(Progress{Board: q.board, Positions: int64(s.Nodes()), Col: q.col, AtLeast: lo, AtMost: hi})
		}
	}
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
