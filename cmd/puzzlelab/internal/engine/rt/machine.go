package rt

import (
	"maps"
	"sync"
	"sync/atomic"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// Options adjust a [Machine].
type Options struct {
	// MaxDepth limits how deep calls nest on one goroutine.
	MaxDepth int

	// MaxNested limits how many of those calls may take room on Go's own stack:
	// the calls of functions that defer, and callbacks from compiled code.
	MaxNested int

	// Interactive says that the process lives on after a job has failed.
	Interactive bool

	// Overrides replace library functions. A key is like "os.WriteFile" or
	// "(*sync.Mutex).Lock". The value has the same signature, receiver first,
	// and may take the running job's context before all else.
	Overrides map[string]any

	// Background is told when a goroutine fails after Run has returned.
	Background func(*Failure)

	// Reported is told of a panic that the library has caught and shows, as lab.Stress does.
	Reported func(*Failure)

	// Source returns the text of a line, for the report of such a panic.
	Source func(Site) (string, bool)
}

// A Machine runs the functions of one program or session.
type Machine struct {
	options   Options
	overrides map[string]any
	activity  activity

	goroutines atomic.Int64  // of all jobs
	codes      atomic.Uint32 // how many have been made
	mapGuards  [mapGuards]mapGuard
	pause      pause

	mu      sync.Mutex
	jobs    map[*job]bool // those with goroutines
	methods map[methodKey]Method
	entries map[entryKey]abi.Entry
}

// NewMachine returns a machine with nothing running.
func NewMachine(options Options) *Machine {
	startCounting()
	m := &Machine{
		options: options, jobs: map[*job]bool{},
		methods: map[methodKey]Method{}, entries: map[entryKey]abi.Entry{},
	}
	m.overrides = m.guards()
	maps.Copy(m.overrides, options.Overrides)
	return m
}

// Interactive reports whether cells run on the machine, so that its functions
// can be redefined.
func (m *Machine) Interactive() bool { return m.options.Interactive }

// Running reports whether a job of that name has goroutines, or a timer that
// will start one.
func (m *Machine) Running(name string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	for j := range m.jobs {
		if j.name == name && !j.stopped.Load() {
			return true
		}
	}
	for _, owner := range m.activity.alarms.Range {
		if j, ok := owner.(*job); ok && j.name == name {
			return true
		}
	}
	return false
}
