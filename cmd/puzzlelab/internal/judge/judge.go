// Package judge runs solutions in any language over a puzzle's cases, and
// reports who is right and why the others are wrong.
package judge

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/catalogue"
	"puzzlelab/cmd/puzzlelab/internal/catalogue/kattis"
	"puzzlelab/cmd/puzzlelab/internal/judge/confine"
	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/task"
)

// A Verdict is the judgement of one run.
type Verdict string

// The verdicts.
const (
	Accepted     Verdict = "AC"
	WrongAnswer  Verdict = "WA"
	TimeLimit    Verdict = "TLE"
	MemoryLimit  Verdict = "MLE"
	RuntimeError Verdict = "RE"
	JudgeError   Verdict = "JE" // the task's own validator failed
	NotRun       Verdict = "-"
)

// An Outcome is what a solution did on one case.
type Outcome struct {
	Case    Case
	Verdict Verdict
	Time    time.Duration
	Memory  int64 // the peak in bytes, or 0 if it could not be measured
	Output  string
	Why     string // one line, for every verdict but Accepted
	Stderr  string

	points                    float64
	validated                 bool                // a program of the task's has ruled on it
	judgeMessage, teamMessage string              // from the task's own validator
	picture                   func() scene.Drawer // nil, or returns nil, if there is none
}

// Options are the terms on which solutions are run.
type Options struct {
	Time   time.Duration // 0 for the puzzle's own limit, or the usual one
	Memory int64         // in bytes; likewise

	Files     bool // use PUZZLE.in and PUZZLE.out, not the standard streams
	Compile   bool // build Go with the installed toolchain
	NoLibrary bool // refuse a solution that imports a puzzle's package

	// Note tells the user something that is no result. It is called once for
	// each text, from any goroutine.
	Note func(text string)
}

// A Judge runs solutions to a puzzle. It must be closed.
type Judge struct {
	Options
	Task    task.Task
	Package *kattis.Package // nil for a built-in puzzle
	Limits  confine.Limits  // Time may be 0 until SetTimeLimit

	scratch string // holds compiled solutions and the folder of each run
	shared  *shared
}

// shared is what the copies of a Judge, which differ in their limits, have in common.
type shared struct {
	tools       memo[Solution] // the package's programs, by path
	rulings     memo[ruling]
	noted       sync.Map
	measuring   sync.Once
	interpreter int64 // its own memory
}

// The limits where neither the user nor the task sets one. Those of a package
// are the ones that its format calls typical.
const (
	defaultTime   = 5 * time.Second
	defaultMemory = 256 << 20
	maxOutput     = 1 << 20 // thousands of times a built-in puzzle's longest answer
	packageMemory = 2048 << 20
	packageOutput = 8 << 20
)

// New returns a judge for a puzzle.
func New(p catalogue.Puzzle, o Options) (*Judge, error) {
	limits := confine.Limits{Time: defaultTime, Memory: defaultMemory, Output: maxOutput}
	if p.Package != nil {
		own := p.Package.Limits
		limits = confine.Limits{Time: own.Time, Memory: cmp.Or(own.Memory, packageMemory), Output: cmp.Or(own.Output, packageOutput)}
	}
	limits.Time, limits.Memory = cmp.Or(o.Time, limits.Time), cmp.Or(o.Memory, limits.Memory)
	j := &Judge{Options: o, Task: p.Task, Package: p.Package, Limits: limits, shared: new(shared)}
	if _, err := compiledGo.tool(context.Background()); o.Compile && err != nil {
		return nil, fmt.Errorf("--compile needs the Go toolchain: %w", err)
	}
	scratch, err := os.MkdirTemp("", "puzzlelab-judge-")
	if err != nil {
		return nil, err
	}
	j.scratch, err = filepath.Abs(scratch)
	return j, err
}

// Notef tells the user something, unless it has been said already.
func (j *Judge) Notef(format string, args ...any) {
	text := oneLine(fmt.Sprintf(format, args...))
	if _, said := j.shared.noted.LoadOrStore(text, true); !said {
		j.Note(text)
	}
}

// Close removes the judge's temporary files.
func (j *Judge) Close() { remove(j.scratch) }

// remove deletes a temporary folder. What a solution has made undeletable is
// left to the system, since it changes no verdict.
func remove(dir string) { _ = os.RemoveAll(dir) }
