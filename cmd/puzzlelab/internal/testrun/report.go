package testrun

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"time"
)

// keptBytes is how much of each end of a package's output is looked at, and
// heldBytes how much of it is held back while other packages report.
const (
	keptBytes = 4 << 10
	heldBytes = 64 << 20
)

// A report prints what go test would for one package.
type report struct {
	*runner
	heading
	out    io.Writer // stdout, held, or the events of -json
	events *events   // nil without -json

	held       bytes.Buffer
	start, end []byte // of the output
	dropped    bool
}

func (r *runner) newReport(h heading) *report {
	p := &report{runner: r, heading: h}
	p.out = &p.held
	if r.streams() || r.alone && r.showsPasses() {
		p.out = r.stdout
	}
	if r.JSON {
		p.events = newEvents(p.out, h.ImportPath)
		p.out = p.events
	}
	return p
}

// streams reports whether all output is shown as it comes, whatever the outcome.
func (r *runner) streams() bool { return len(r.Operands) == 0 || r.Bench != "" }

// showsPasses reports whether a package that passes has its output shown.
func (r *runner) showsPasses() bool { return r.Verbose || r.JSON || r.List != "" }

// Write takes the output of the package's process.
func (p *report) Write(b []byte) (int, error) {
	p.start = append(p.start, b[:min(len(b), keptBytes-len(p.start))]...)
	p.end = append(p.end[max(len(p.end)-keptBytes, 0):], b...)
	if p.held.Len() > heldBytes {
		p.dropped = true
		return len(b), nil
	}
	return p.out.Write(b)
}

func (p *report) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(p.out, format, args...) // a closed stdout ends the process
}

// finish is called in the order of the packages.
func (p *report) finish(err error, elapsed time.Duration) {
	action := "fail"
	switch {
	case p.Failed != "":
		p.printErrors()
		p.printf("FAIL\t%s [%s failed]\n", p.ImportPath, p.Failed)
	case p.NoTests && p.Coverage != "":
		action = "pass"
		p.printf("\t%s\t\t%s\n", p.ImportPath, p.Coverage)
	case p.NoTests:
		action = "skip"
		p.printf("?   \t%s\t[no test files]\n", p.ImportPath)
	case err == nil:
		action = "pass"
		p.printPass(elapsed)
	default:
		p.endOutput()
		if exit, ok := errors.AsType[*exec.ExitError](err); !ok || !exit.Exited() || p.streams() || len(p.start) == 0 {
			p.printf("%v\n", err)
		}
		p.printf("FAIL\t%s\t%.3fs\n", p.ImportPath, elapsed.Seconds())
	}
	if p.events != nil {
		p.events.finish(action, elapsed, p.Failed != "")
	}
	_, _ = p.held.WriteTo(p.stdout) // as in printf
}

func (p *report) printErrors() {
	text := fmt.Sprintf("# %s\n%s\n", p.ImportPath, p.Errors)
	if p.events != nil {
		p.events.buildFailed(text)
	} else {
		_, _ = io.WriteString(p.stderr, text) // there is nobody else to tell
	}
}

// endOutput ends the last line of the tests' output, and shows how it went on
// if that was too long to hold.
func (p *report) endOutput() {
	if p.dropped {
		p.printf("\n... more than %d MiB of output; test the package alone with -v to see it all ...\n%s", heldBytes>>20, p.end)
	}
	if len(p.end) > 0 && !bytes.HasSuffix(p.end, []byte("\n")) {
		p.printf("\n")
	}
}

func (p *report) printPass(elapsed time.Duration) {
	if p.out == &p.held && !p.showsPasses() {
		p.held.Reset()
	} else {
		p.endOutput()
	}
	notes := ""
	if !p.streams() || p.JSON {
		if found := regexp.MustCompile(`(?m)^coverage: .*$`).FindAll(p.end, -1); p.Cover && found != nil {
			notes = "\t" + string(found[len(found)-1])
		}
		if bytes.Contains(p.end, []byte("testing: warning: no tests to run\n")) {
			notes += " [no tests to run]"
		}
	}
	p.printf("ok  \t%s\t%.3fs%s\n", p.ImportPath, elapsed.Seconds(), notes)
}
