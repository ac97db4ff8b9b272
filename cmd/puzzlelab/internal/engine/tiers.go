package engine

import (
	"go/token"
	"os"
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/lower"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/vm"
	"puzzlelab/cmd/puzzlelab/internal/engine/yaegi"
)

// hotAfter is how many calls and rounds of its loops a function makes in yaegi.
// Compiling it for the VM takes about as long as that many.
const hotAfter = 100

// TierVariable names the environment variable with which tests choose where code
// runs, so that both tiers and the move between them meet every program.
const TierVariable = "PUZZLELAB_TIER"

// Tiers has its values, each with what then stands for hotAfter.
var Tiers = map[string]int64{"yaegi": yaegi.Never, "vm": 0, "eager": 2}

// newProgram returns an empty program with a watcher, which may be nil. With the
// tier "watched", tests get code as it is for a watcher.
func newProgram(fset *token.FileSet, machine *rt.Machine, watcher rt.Watcher) *lower.Program {
	program := lower.New(fset, machine, compile)
	if watcher == nil && os.Getenv(TierVariable) == "watched" {
		watcher = reader{}
	}
	program.Watch(watcher)
	return program
}

// A reader is a watcher that looks at every variable and does nothing.
type reader struct{}

func (reader) Enter(f *rt.Frame)                         { f.Activation() }
func (reader) Statement(f *rt.Frame, _ *rt.Statement)    { f.Activation() }
func (reader) Leave(*rt.Frame, []reflect.Value)          {}
func (reader) Read(*rt.Frame, reflect.Value)             {}
func (reader) Wrote(*rt.Frame, reflect.Value)            {}
func (reader) Passed(*rt.Frame, string, []reflect.Value) {}

// compile makes a listing runnable.
func compile(list *listing.Listing) {
	limit, chosen := Tiers[os.Getenv(TierVariable)]
	if !chosen {
		limit = hotAfter
	}
	body := yaegi.New(list, limit)
	run := rt.Op(body.Run)
	list.Code.Body = body
	list.Code.Run.Store(&run)
	if list.Code.Deferred != nil {
		list.Code.Recover = vm.Fragment(list, list.Recover)
	}
}
