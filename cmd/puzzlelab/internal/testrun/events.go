package testrun

// The output of -json, which editors read: see go doc test2json. With
// -test.v=test2json, package testing starts each line of its own with a marker.

import (
	"bytes"
	"encoding/json"
	"io"
	"strconv"
	"strings"
	"time"
)

const marker = '\x16'

// An event is one line of -json.
type event struct {
	Time        time.Time `json:",omitzero"`
	ImportPath  string    `json:",omitempty"`
	Action      string
	Package     string   `json:",omitempty"`
	Test        string   `json:",omitempty"`
	Elapsed     *float64 `json:",omitempty"`
	Output      string   `json:",omitempty"`
	FailedBuild string   `json:",omitempty"`
	Key         string   `json:",omitempty"`
	Value       string   `json:",omitempty"`
}

// An events turns the output of one package into events.
type events struct {
	out     *json.Encoder
	pkg     string
	started bool
	test    string // whose output comes next
	line    []byte // not yet ended
	result  *event // of the test, which waits for any output that belongs to it
}

func newEvents(out io.Writer, pkg string) *events {
	return &events{out: json.NewEncoder(out), pkg: pkg}
}

func (e *events) send(ev event) {
	if !e.started {
		e.started = true
		e.send(event{Action: "start"})
	}
	ev.Time, ev.Package = time.Now(), e.pkg
	_ = e.out.Encode(ev) // a closed stdout ends the process
}

// longestLine bounds one event of output.
const longestLine = 64 << 10

func (e *events) Write(b []byte) (int, error) {
	for _, c := range b {
		if c == marker {
			e.endLine()
		}
		e.line = append(e.line, c)
		if c == '\n' || len(e.line) >= longestLine && c < 0x80 {
			e.endLine()
		}
	}
	return len(b), nil
}

func (e *events) endLine() {
	text, marked := bytes.CutPrefix(e.line, []byte{marker})
	line := string(text)
	e.line = e.line[:0]
	isSummary := strings.HasPrefix(line, "ok  \t"+e.pkg+"\t") || strings.HasPrefix(line, "FAIL\t"+e.pkg)
	if marked || isSummary {
		e.sendResult()
	}
	word, rest, _ := strings.Cut(strings.TrimSpace(line[min(len(line), len("=== ")):]), " ")
	name, details, _ := strings.Cut(strings.TrimSpace(rest), " ")
	action := strings.ToLower(strings.TrimSuffix(word, ":"))
	switch {
	case line == "":
		return
	case isSummary || marked && (line == "PASS\n" || line == "FAIL\n"):
		e.test = ""
	case marked && strings.HasPrefix(line, "--- "):
		e.test, e.result = name, &event{Action: action, Test: name}
		if seconds, err := strconv.ParseFloat(strings.Trim(details, "(s)"), 64); err == nil {
			e.result.Elapsed = &seconds
		}
	case marked && action == "name":
		e.test = name
		return
	case marked && action == "pause":
		e.test = name
		defer e.send(event{Action: action, Test: name})
	case marked:
		e.test = name
		key, value, _ := strings.Cut(details, " ")
		e.send(event{Action: action, Test: name, Key: key, Value: value})
	}
	e.send(event{Action: "output", Test: e.test, Output: line})
}

func (e *events) sendResult() {
	if e.result != nil {
		e.send(*e.result)
		e.result = nil
	}
}

func (e *events) buildFailed(text string) {
	for line := range strings.Lines(text) {
		_ = e.out.Encode(event{ImportPath: e.pkg, Action: "build-output", Output: line}) // as in send
	}
	_ = e.out.Encode(event{ImportPath: e.pkg, Action: "build-fail"})
}

// finish sends the result of the package.
func (e *events) finish(action string, elapsed time.Duration, failedBuild bool) {
	e.endLine()
	e.sendResult()
	last := event{Action: action, Elapsed: new(elapsed.Round(time.Millisecond).Seconds())}
	if failedBuild {
		last.FailedBuild = e.pkg
	}
	e.send(last)
}
