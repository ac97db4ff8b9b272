package wire

import (
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/debugger"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/stdlib/display"
)

// A cell that is debugged takes several jobs: one begins it, each ends at a stop,
// and the Done of the last is the cell's own.

// FailureCell is the source of a cell that opens the calls of the last failure.
const FailureCell = ":debug"

// A Target is what a debugged job runs.
type Target int

// The targets.
const (
	Cell    Target = iota + 1 // the job's source
	Program                   // likewise, as a whole program
	Folder                    // the program in the folder that the job names
)

// Abort is a Command like "quit", after which the cell counts as interrupted.
const Abort = "abort"

// A DebugOrder is what a job of the operation Debug does.
type DebugOrder struct {
	Begin       Target           `json:",omitempty"`
	Breakpoints *[]debugger.Line `json:",omitempty"` // replace all others
	Call        *int             `json:",omitempty"` // is chosen first; 0 is the innermost
	Quiet       bool             `json:",omitempty"` // a stop is not described in words

	// One of these is set.
	Command string `json:",omitempty"` // one of debugger.Commands, with Args
	Args    string `json:",omitempty"`
	Go      string `json:",omitempty"`
	Look    *Look  `json:",omitempty"`
}

// A Look asks for variables. While nothing is stopped, they are the session's.
type Look struct {
	Globals bool     // of the package, not of the call
	Path    []string // the names of a variable, and of parts within it; its own parts are wanted
	Picture bool     // the value at Path is wanted instead, as the prompt shows it
}

// A DebugReply is part of the Done of such a job.
type DebugReply struct {
	Ended  bool // the cell is over
	Quit   bool // because the user has said so
	Status int  // with which a program exits

	Reason debugger.Reason // of a stop that this job has come to
	Calls  []rt.Site       // there, innermost first

	Values    []display.Bundle
	Variables []Variable
}

// A Variable is a row in a panel of variables.
type Variable struct {
	Name, Value string
	HasParts    bool
}

// WithInterventions returns Go that names all that a cell may have used and
// changed: its source, and what was run in its calls while it was stopped.
func (r *Recording) WithInterventions(source string) string {
	if source == FailureCell {
		source = strings.Repeat(" ", len(source))
	}
	seen := map[string]bool{}
	for _, i := range r.Interventions {
		if !seen[i.Source] {
			seen[i.Source] = true
			source += "\n{" + i.Source + "\n}"
		}
	}
	return source
}
