package harness

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"sync"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// dependencies is what testing.MainStart asks of the program that go test writes.
type dependencies struct {
	run         *run
	interactive bool
}

func (d dependencies) ImportPath() string { return d.run.ImportPath }
func (d dependencies) ModulePath() string { return "" } // only -artifacts uses it

func (d dependencies) SetPanicOnExit0(on bool) { d.run.exitPanics.Store(on) }

// patterns holds a *regexp.Regexp for each part of -run, -bench and -skip.
var patterns sync.Map

// MatchString lets nothing more start once the job has stopped.
func (d dependencies) MatchString(pattern, name string) (bool, error) {
	compiled, ok := patterns.Load(pattern)
	if !ok {
		re, err := regexp.Compile(pattern)
		if err != nil && d.interactive {
			rt.Refuse(err.Error()) // testing would end the process
		}
		if err != nil {
			return false, err
		}
		compiled, _ = patterns.LoadOrStore(pattern, re)
	}
	return !d.run.root.Stopped() && compiled.(*regexp.Regexp).MatchString(name), nil
}

// InitRuntimeCoverage returns the mode, what to do after the tests, and the
// share of the statements that have run.
func (d dependencies) InitRuntimeCoverage() (string, func(profile, dir string) (string, error), func() float64) {
	c := d.run.Coverage
	if c == nil {
		return "", nil, nil
	}
	return c.Mode(), func(profile, _ string) (string, error) {
		fmt.Println(c.Summary())
		return "cannot write the coverage profile", c.WriteProfile(profile)
	}, c.Share
}

func (dependencies) CheckCorpus(values []any, types []reflect.Type) error {
	return checkSeed(values, types)
}

func (dependencies) ReadCorpus(dir string, types []reflect.Type) ([]seed, error) {
	return readSeeds(dir, types)
}

// The rest serves flags that puzzlelab test refuses.

var errNeedsGo = errors.New("not supported: profiles and fuzzing; use go test")

func (dependencies) StartCPUProfile(io.Writer) error             { return errNeedsGo }
func (dependencies) StopCPUProfile()                             {}
func (dependencies) StartTestLog(io.Writer)                      {}
func (dependencies) StopTestLog() error                          { return errNeedsGo }
func (dependencies) WriteProfileTo(string, io.Writer, int) error { return errNeedsGo }
func (dependencies) RunFuzzWorker(func(seed) error) error        { return errNeedsGo }
func (dependencies) ResetCoverage()                              {}
func (dependencies) SnapshotCoverage()                           {}

func (dependencies) CoordinateFuzzing(time.Duration, int64, time.Duration, int64, int, []seed, []reflect.Type, string, string) error {
	return errNeedsGo
}
