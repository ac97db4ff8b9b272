package testrun

// The process that tests one package.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/cover"
	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// orderVariable is the environment variable that holds an order, as JSON.
const orderVariable = "PUZZLELAB_TEST"

// An order says what a process is to test.
type order struct {
	target
	engine.TestOptions
	Limit   time.Duration // for all of it, with init and TestMain; 0 means none
	Profile string        // where to write the coverage of a package without tests
	Answer  bool          // start the output with a heading
}

// A heading is the first line that the process prints, as JSON.
type heading struct {
	ImportPath string
	Failed     string // "setup" or "build", if no test can run
	Errors     string
	NoTests    bool
	Coverage   string // of a package that has statements but no tests
}

// ServeIfTestBinary runs the tests of a package and exits, if the process was
// started with the flags of a test binary. A test may start os.Args[0] in that
// way too, to see a function exit.
func ServeIfTestBinary() {
	if len(os.Args) < 2 || !strings.HasPrefix(os.Args[1], "-test.") {
		return
	}
	var o order
	_ = json.Unmarshal([]byte(os.Getenv(orderVariable)), &o) // without one, it is the working folder
	os.Exit(o.carryOut())
}

func (o order) carryOut() int {
	pkg, tests, h := o.build()
	if o.Answer {
		_ = json.NewEncoder(os.Stdout).Encode(h) // fails only if the command has gone
		again, _ := json.Marshal(order{target: target{pkg.Dir, o.Files}, TestOptions: engine.TestOptions{SkipVet: true}})
		h.Errors = errorText(errors.Join(os.Chdir(pkg.Dir), os.Setenv("PWD", pkg.Dir), os.Setenv(orderVariable, string(again))))
	}
	if h.Errors != "" {
		fmt.Fprintln(os.Stderr, h.Errors)
	}
	if h.Errors != "" || h.Failed != "" || h.NoTests {
		return 1
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if o.Limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, o.Limit, fmt.Errorf("*** Test killed: ran too long (%v).", o.Limit)) //nolint:staticcheck // as go test words it
		defer cancel()
	}
	failure := tests.Run(ctx, os.Args)
	if failure == nil {
		return 0
	}
	if failure.Kind != rt.Exit {
		fmt.Fprintln(os.Stderr, tests.Quoted(failure))
	}
	return failure.Code
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func (o order) build() (*load.Package, *engine.Tests, heading) {
	pkg, err := o.load()
	if err != nil {
		return &load.Package{Dir: "."}, nil, heading{ImportPath: o.name(), Failed: "setup", Errors: err.Error()}
	}
	h := heading{ImportPath: pkg.Path, NoTests: len(pkg.TestFiles)+len(pkg.XTestFiles) == 0}
	tests, err := engine.BuildTests(pkg, o.TestOptions)
	if err == nil && h.NoTests && tests.Counters != nil {
		h.Coverage, err = untested(tests.Counters, o.Profile)
	}
	if _, ok := errors.AsType[engine.SetupError](err); ok || err != nil && !canBeLoaded(pkg) {
		h.Failed = "setup"
	} else if err != nil {
		h.Failed = "build"
	}
	h.Errors = errorText(err)
	return pkg, tests, h
}

// untested returns the coverage of a package of which nothing has run.
func untested(c *cover.Counters, profile string) (string, error) {
	if c.Statements() == 0 {
		return "", nil
	}
	return c.Summary(), c.WriteProfile(profile)
}

func (t target) load() (*load.Package, error) {
	pkg, err := load.Folder(cmp.Or(t.Dir, "."))
	if err != nil || t.Files == nil {
		return pkg, err
	}
	pkg.Path = "command-line-arguments"
	for _, files := range []*[]load.File{&pkg.Files, &pkg.TestFiles, &pkg.XTestFiles} {
		*files = slices.DeleteFunc(*files, func(f load.File) bool { return !slices.Contains(t.Files, filepath.Base(f.Name)) })
	}
	return pkg, nil
}
