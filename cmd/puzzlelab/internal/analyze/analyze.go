// Package analyze answers a file of Connect Four games with perfect play.
package analyze

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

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

const (
	// flushEvery is how long an answer may wait for others to share its write.
	flushEvery = 50 * time.Millisecond

	progressAfter = 500 * time.Millisecond
	progressEvery = 200 * time.Millisecond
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
	for g, err := range games(j.Rules, name, flushingReader{text, out}) {
		if err != nil {
			bad++
			out.flush()
			_, _ = fmt.Fprintln(j.Stderr, err) // there is nowhere left to report a failure
			continue
		}
		answer, err := j.answer(ctx, g.board)
		if err != nil {
			out.flush()
			return bad, err
		}
		if out.println(g.moves + " " + answer); out.err != nil {
			break
		}
	}
	out.flush()
	return bad, out.err
}

// Board answers for one position in the contest's format: in full, unless only
// the outcome is asked for.
func (j Job) Board(ctx context.Context, b connect4.Board) error {
	out := j.newOutput()
	var answer fmt.Stringer
	var err error
	if j.Question == Outcome {
		answer, err = j.Analyzer.PredictContext(ctx, b)
	} else {
		answer, err = j.Analyzer.AnalyzeContext(ctx, b)
	}
	if err == nil {
		out.println(answer.String())
	}
	if out.flush(); err != nil {
		return err
	}
	return out.err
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

// An output gathers quick answers into one write, holds none back while
// anything slow goes on, and keeps the progress line out of their way.
type output struct {
	answers *bufio.Writer
	err     error

	status  io.Writer // nil if progress is not shown
	showing int       // the length of the progress line on the screen

	flushed, answered, shown time.Time
}

func (j Job) newOutput() *output {
	now := time.Now()
	out := &output{answers: bufio.NewWriterSize(j.Stdout, 1<<16), flushed: now, answered: now}
	if j.Terminal {
		out.status = j.Stderr
	}
	j.Analyzer.Progress = out.progress
	return out
}

func (o *output) println(answer string) {
	_, _ = o.answers.WriteString(answer + "\n") // Flush returns the error again
	if o.answered = time.Now(); o.answered.Sub(o.flushed) >= flushEvery {
		o.flush()
	}
}

func (o *output) flush() {
	o.show("")
	o.err, o.flushed = o.answers.Flush(), time.Now()
}

func (o *output) progress(p connect4.Progress) {
	if o.answers.Buffered() > 0 {
		o.flush()
	}
	if now := time.Now(); o.status != nil && now.Sub(o.answered) >= progressAfter && now.Sub(o.shown) >= progressEvery {
		o.shown = now
		o.show(fmt.Sprintf("%.0f s, %v", now.Sub(o.answered).Seconds(), p))
	}
}

// show replaces the progress line, with nothing that a dumb terminal lacks.
func (o *output) show(text string) {
	if text != "" || o.showing > 0 {
		_, _ = fmt.Fprintf(o.status, "%-*s\r", o.showing, text) // the answers matter, progress does not
		o.showing = len(text)
	}
}

// A flushingReader sends the answers so far before it waits for more input.
type flushingReader struct {
	io.Reader
	out *output
}

func (r flushingReader) Read(p []byte) (int, error) {
	r.out.flush()
	n, err := r.Reader.Read(p)
	r.out.answered = time.Now()
	return n, err
}
