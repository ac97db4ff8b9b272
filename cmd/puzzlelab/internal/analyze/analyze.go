// Package analyze answers a file of Connect Four games with perfect play.
package analyze

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"puzzlelab/puzzles/connect4"
)

// A Question is what is asked of each game.
type Question int

// The questions, named after what follows the moves in an answer.
const (
	Score   Question = iota
	Outcome          // win, draw or loss
	Columns          // the score of each column, or - for a full one
	Line             // the score and the best line
)

// A Job is one run of the analysis.
type Job struct {
	Rules    connect4.Rules
	Analyzer *connect4.Analyzer // its Progress is replaced
	Question Question

	Stdout, Stderr io.Writer
	Terminal       bool // Stderr is one, so long searches can show their progress
}

// Games answers each line of a text that is called name. It reports bad lines on
// Stderr, goes on past them, and returns how many there were.
func (j Job) Games(ctx context.Context, name string, text io.Reader) (bad int, err error) {
	out := j.newOutput()
	var doubted sync.Once
	next, stop := iter.Pull2(games(j.Rules, name, flushingReader{text, out}))
	defer stop()
	var reading sync.Mutex
	take := func() (g game, place int, ok bool) {
		reading.Lock()
		defer reading.Unlock()
		for out.failure() == nil {
			g, err, ok := next()
			if !ok {
				break
			}
			place := out.reserve(g)
			if err == nil {
				return g, place, true
			}
			bad++
			out.complete(place, "", err)
		}
		return game{}, 0, false
	}

	// Threads waste nothing when each has a game to itself. Once games run
	// short, the analyzer sets the idle ones to help with those that remain.
	lanes, ctx := errgroup.WithContext(ctx)
	for range j.lanes() {
		lanes.Go(func() error {
			for g, place, ok := take(); ok; g, place, ok = take() {
				answer, err := j.answer(ctx, g.board)
				if err != nil {
					return err
				}
				if g.doubt != "" && j.contradicts(answer, g.doubt) {
					doubted.Do(func() {
						out.addNote(place, fmt.Sprintf("%s:%d: note: %s was taken for a score, and is not the right one; if it is more moves, write them all as one word", name, g.line, g.doubt))
					})
				}
				out.complete(place, answer, nil)
			}
			return out.failure()
		})
	}
	err = lanes.Wait()
	return bad, cmp.Or(err, out.close())
}

// contradicts reports whether an answer shows that a positive score is wrong.
func (j Job) contradicts(answer, score string) bool {
	switch j.Question {
	case Outcome:
		return answer != connect4.Win.String()
	case Columns:
		return !slices.Contains(strings.Fields(answer), score)
	}
	right, _, _ := strings.Cut(answer, " ")
	return right != score
}

// lanes returns how many games to answer at once: no more than the analyzer has
// threads, and memory for them.
func (j Job) lanes() int {
	memory := cmp.Or(j.Analyzer.Memory, connect4.DefaultAnalyzerMemory)
	return min(cmp.Or(j.Analyzer.Threads, runtime.GOMAXPROCS(0)), memory/connect4.MinAnalyzerMemory)
}

// Board answers for one position in the contest's format: in full, unless only
// the outcome is asked for.
func (j Job) Board(ctx context.Context, b connect4.Board) error {
	out := j.newOutput()
	place := out.reserve(game{board: b})
	var answer fmt.Stringer
	var err error
	if j.Question == Outcome {
		answer, err = j.Analyzer.PredictContext(ctx, b)
	} else {
		answer, err = j.Analyzer.AnalyzeContext(ctx, b)
	}
	if err == nil {
		out.complete(place, answer.String(), nil)
	}
	return cmp.Or(err, out.close())
}

func (j Job) answer(ctx context.Context, b connect4.Board) (string, error) {
	switch j.Question {
	case Outcome:
		outcome, err := j.Analyzer.PredictContext(ctx, b)
		return outcome.String(), err
	case Columns:
		analysis, err := j.Analyzer.AnalyzeContext(ctx, b)
		scores := slices.Repeat([]string{"-"}, b.Cols())
		for _, c := range analysis.Columns {
			scores[c.Col-1] = strconv.Itoa(c.Score)
		}
		return strings.Join(scores, " "), err
	}
	score, err := j.Analyzer.ScoreContext(ctx, b)
	if err != nil || j.Question == Score {
		return strconv.Itoa(score), err
	}
	line, err := j.Analyzer.BestLineContext(ctx, b)
	return strings.TrimSpace(strconv.Itoa(score) + " " + strings.ReplaceAll(line.String(), " ", ",")), err
}
