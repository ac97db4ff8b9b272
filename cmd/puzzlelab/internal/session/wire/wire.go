// Package wire holds the messages between a session and its worker, which
// travel as JSON values over the worker's standard input and output. Both ends
// are the same program, so the format has no version.
//
// The session sends one Job at a time. The worker answers with Started, any
// number of other reports, and Done. It also reports between jobs, for the
// goroutines that cells leave behind.
package wire

import (
	"fmt"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/debugger"
	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/stdlib/display"
)

// Setup is the first message that a worker receives.
type Setup struct {
	Args        []string
	MemoryLimit int64
	OutputLimit int64
}

// FormatSize writes a limit of a Setup exactly, in the largest unit that divides it.
func FormatSize(n int64) string {
	unit := "bytes"
	for _, larger := range []string{"KiB", "MiB", "GiB"} {
		if n%1024 != 0 {
			break
		}
		n, unit = n/1024, larger
	}
	return fmt.Sprint(n, " ", unit)
}

// An Order goes from the session to the worker. One field is set.
type Order struct {
	Job   *Job   `json:",omitempty"`
	Stop  string `json:",omitempty"` // interrupts the job, for this reason
	Input *Input `json:",omitempty"` // answers NeedInput
}

// An Op is what a job does with its source.
type Op int

// The operations.
const (
	Run         Op = iota
	Replay         // as Run, but from the Recording and without changing files
	Await          // the goroutines of the cell ID; if interrupted, it stops them
	Compare        // the cell that has just been replayed or skipped with its first run
	Differences    // lists what all the comparisons have found
	Complete       // at Offset
	Inspect        // at Offset
	Doc
	Type
	Vars
	Source
	Debug // see debug.go
)

// A Job is a cell to run or a question about the state.
type Job struct {
	Op         Op
	ID         int // of the cell
	Name       string
	Line       int
	Source     string
	Silent     bool // the cell leaves the variable it alone
	Typed      bool // its input is typed for it alone
	Watch      Watch
	Offset     int
	Dir        string
	Seed       uint64 // of the functions in math/rand and math/rand/v2
	Display    display.Options
	Recording  Recording
	Comparison *Comparison `json:",omitempty"`
	Debug      *DebugOrder `json:",omitempty"`
}

// A Comparison says how the replay of a cell went.
type Comparison struct {
	Place         string // what messages call the cell, such as "[3]"
	Finished      int    // the offset before which its statements finished both times
	Skipped       string // as a cause, if the rest was not run as it had been
	Undeclared    bool   // its functions, constants and types were skipped too
	OutputDiffers bool
	FilesDiffer   bool
	Until         int               // the ID of the last cell that began while its goroutines ran
	Fingerprints  map[string]string // of its variables after the earlier run
}

// A Difference says why a variable may not be what it was before a replay.
type Difference struct {
	Cause   string // such as "[2] reads the clock"
	Certain bool
}

// A Recording is what a cell took from the world outside.
type Recording struct {
	Input    []byte        `json:"input,omitempty"`
	Seeds    []uint64      `json:"seeds,omitempty"`    // that it gave to generators of its own
	Files    uint64        `json:"files,omitempty"`    // a digest of the sizes and times of those that it opened
	Packages []*load.Saved `json:"packages,omitempty"` // the user's, as they were read for it
	Partial  bool          `json:"partial,omitempty"`  // there was too much to record

	Interventions []debugger.Intervention `json:"interventions,omitempty"` // the Go that was run in its calls while it was stopped
	Examined      int                     `json:"examined,omitempty"`      // for a FailureCell, the ID of the cell that failed
}

// Input is text for os.Stdin. Empty, it ends the input of the running cell.
type Input struct{ Text []byte }

// A Report goes from the worker to the session. One field is set.
type Report struct {
	Started    bool            `json:",omitempty"`
	Stdout     []byte          `json:",omitempty"`
	Stderr     []byte          `json:",omitempty"`
	Note       string          `json:",omitempty"` // a remark of ours, for stderr
	Display    *display.Event  `json:",omitempty"`
	Value      *display.Bundle `json:",omitempty"`
	NeedInput  bool            `json:",omitempty"`
	Change     *Change         `json:",omitempty"`
	Running    *[]int          `json:",omitempty"` // the cells whose goroutines are alive
	Background *Failure        `json:",omitempty"` // of such a goroutine
	Unfinished *Unfinished     `json:",omitempty"`
	Done       *Done           `json:",omitempty"`
}

// Unfinished says that the job has been stopped, but that Done must wait for
// library calls, which may never return.
type Unfinished struct {
	Calls []string // such as "sort.Ints at [2]:1"
	Done  Done     // what will be sent when they have
}

// A Change says that a cell is about to change files.
type Change struct {
	ID   int
	Call string
}

// Done ends a job.
type Done struct {
	Failure   *Failure
	Finished  int // with a Failure: the offset in the source before which every statement finished
	Elapsed   time.Duration
	Dir       string
	Recording Recording

	Fingerprints map[string]string     // of a cell's variables, by name
	Differences  map[string]Difference // by the variable's name

	Text    string // answers a question
	Start   int    // of the word that Matches complete
	Matches []string

	Debug *DebugReply `json:",omitempty"`
}

// The names of failures.
const (
	Compile   = "compile error"
	Panic     = "panic"
	Exit      = "exit"
	Interrupt = "interrupt"
	Overflow  = "stack overflow"
	Deadlock  = "deadlock"
	Crash     = "crash"
	Internal  = "internal error"
	Other     = "error"
)

// A Failure is why a job or a goroutine did not finish.
type Failure struct{ Name, Message, Text string }
