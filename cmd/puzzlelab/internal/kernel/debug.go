package kernel

// JupyterLab's debugger speaks the Debug Adapter Protocol inside debug_request and
// debug_event messages, with a few requests of its own. This file answers them.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/google/go-dap"

	"puzzlelab/cmd/puzzlelab/internal/engine/debugger"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// theThread stands for the goroutine that is followed.
const theThread = 1

// panicFilter is the switch with which a user asks to stop at panics.
const panicFilter = "panic"

// An adapter is the kernel's side of the debugger.
type adapter struct {
	k        *kernel
	requests chan *request

	mu          sync.Mutex
	sequence    int
	started     bool
	onPanic     bool
	texts       map[string]string // of cells, by their paths
	paths       map[string]string // of the cells that have run, by their names
	breakpoints map[string][]int  // lines, by path
	run         *debugRun         // nil between cells
	variables   []wire.Variable   // of the session, after the last cell
	references  []reference       // what each variablesReference, less 1, stands for
}

func newAdapter(k *kernel) *adapter {
	return &adapter{
		k: k, requests: make(chan *request, 256),
		texts: map[string]string{}, paths: map[string]string{}, breakpoints: map[string][]int{},
	}
}

// queue takes a request from the control loop, which must never wait.
func (a *adapter) queue(r *request) {
	select {
	case a.requests <- r:
	default:
		a.k.serve(context.Background(), r, func(context.Context, *request) (fields, error) {
			return nil, errors.New("too many debug requests are waiting")
		})
	}
}

// serve answers requests in order. It leaves the control loop free to interrupt one.
func (a *adapter) serve(ctx context.Context) {
	for {
		select {
		case r := <-a.requests:
			a.k.serve(ctx, r, a.answer)
		case <-ctx.Done():
			return
		}
	}
}

func (a *adapter) answer(ctx context.Context, r *request) (fields, error) {
	type adapterRequest struct {
		dap.Request
		Arguments json.RawMessage `json:"arguments"`
	}
	return withContent(r, adapterRequest{Arguments: []byte("{}")}, func(q adapterRequest) fields {
		body, err := a.carryOut(ctx, r, q.Command, q.Arguments)
		if body == nil {
			body = fields{}
		}
		response := fields{"seq": a.next(), "type": "response", "request_seq": q.Seq, "command": q.Command, "success": err == nil, "body": body}
		if err != nil {
			response["message"] = err.Error()
		}
		return response
	})
}

func (a *adapter) next() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sequence++
	return a.sequence
}

func (a *adapter) event(parent *request, name string, body any) {
	a.k.publish(parent, "debug_event", fields{"seq": a.next(), "type": "event", "event": name, "body": body})
}

// withArguments decodes a request's arguments, and answers it.
func withArguments[T any](raw json.RawMessage, answer func(T) (any, error)) (any, error) {
	var arguments T
	if err := json.Unmarshal(raw, &arguments); err != nil {
		return nil, fmt.Errorf("malformed arguments: %w", err)
	}
	return answer(arguments)
}

// motions has the debugger's command for each request that lets a cell go on.
var motions = map[string]string{"continue": "continue", "next": "next", "stepIn": "step", "stepOut": "out"}

// carryOut returns the body of the response to a request.
func (a *adapter) carryOut(ctx context.Context, r *request, command string, arguments json.RawMessage) (any, error) {
	switch command {
	case "debugInfo":
		return a.info(), nil
	case "initialize":
		return dap.Capabilities{
			SupportsConfigurationDoneRequest: true,
			ExceptionBreakpointFilters:       []dap.ExceptionBreakpointsFilter{{Filter: panicFilter, Label: "Panics", Description: "Open the calls of a panic"}},
		}, nil
	case "attach":
		a.setStarted(true)
		a.takeVariables()
		a.event(r, "initialized", fields{})
		return nil, nil
	case "disconnect":
		a.setStarted(false)
		_ = a.resume(r, "continue") // fails if no cell is stopped
		return nil, nil
	case "configurationDone":
		return nil, nil
	case "modules":
		return dap.ModulesResponseBody{Modules: []dap.Module{}}, nil
	case "threads":
		return dap.ThreadsResponseBody{Threads: []dap.Thread{{Id: theThread, Name: "main"}}}, nil
	case "dumpCell":
		return withArguments(arguments, func(cell struct{ Code string }) (any, error) { return fields{"sourcePath": a.dump(cell.Code)}, nil })
	case "source":
		return withArguments(arguments, a.source)
	case "setBreakpoints":
		return withArguments(arguments, a.setBreakpoints)
	case "setExceptionBreakpoints":
		return withArguments(arguments, a.setFilters)
	case "continue", "next", "stepIn", "stepOut":
		return dap.ContinueResponseBody{AllThreadsContinued: true}, a.resume(r, motions[command])
	case "pause":
		a.pause(true)
		return nil, nil
	case "stackTrace":
		return a.stackTrace(), nil
	case "scopes":
		return withArguments(arguments, a.scopes)
	case "variables":
		return withArguments(arguments, func(v dap.VariablesArguments) (any, error) { return a.parts(ctx, v.VariablesReference) })
	case "inspectVariables":
		return a.inspectVariables(), nil
	case "richInspectVariables":
		return withArguments(arguments, func(v pictureArguments) (any, error) { return a.picture(ctx, v) })
	case "evaluate":
		return withArguments(arguments, func(e dap.EvaluateArguments) (any, error) { return a.evaluate(ctx, e) })
	}
	return nil, fmt.Errorf("%.40q is not supported", command)
}

func (a *adapter) setStarted(started bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.started = started
	if !started {
		a.onPanic = false
		clear(a.breakpoints)
	}
}

func (a *adapter) info() fields {
	a.mu.Lock()
	defer a.mu.Unlock()
	breakpoints, stopped := []fields{}, []int{}
	for _, path := range slices.Sorted(maps.Keys(a.breakpoints)) {
		var lines []dap.SourceBreakpoint
		for _, line := range a.breakpoints[path] {
			lines = append(lines, dap.SourceBreakpoint{Line: line})
		}
		breakpoints = append(breakpoints, fields{"source": path, "breakpoints": lines})
	}
	if a.run != nil && a.run.calls != nil {
		stopped = append(stopped, theThread)
	}
	return fields{
		"isStarted": a.started, "hashMethod": "Murmur2", "hashSeed": hashSeed, "tmpFilePrefix": cellPrefix, "tmpFileSuffix": cellSuffix,
		"breakpoints": breakpoints, "stoppedThreads": stopped, "richRendering": true, "copyToGlobals": false, "exceptionPaths": []string{},
	}
}

// dump returns the path of a cell, under which its text is known from now on.
func (a *adapter) dump(code string) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	path := cellPath(code)
	a.texts[path] = code
	return path
}

// text returns a cell, or a file in which a call has been stopped.
func (a *adapter) text(path string) (string, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if text, ok := a.texts[path]; ok {
		return text, nil
	}
	if a.paths[path] != path {
		return "", errors.New("the source is not known")
	}
	text, err := os.ReadFile(path)
	return string(text), err
}

func (a *adapter) source(s dap.SourceArguments) (any, error) {
	if s.Source == nil {
		return nil, errors.New("the request names no source")
	}
	text, err := a.text(s.Source.Path)
	return dap.SourceResponseBody{Content: text, MimeType: "text/x-go"}, err
}

// setBreakpoints moves each breakpoint to the first line with a statement.
func (a *adapter) setBreakpoints(s dap.SetBreakpointsArguments) (any, error) {
	text, err := a.text(s.Source.Path)
	if err != nil {
		return nil, err
	}
	outline, set := debugger.OutlineOf(withoutCommands(text)), []dap.Breakpoint{}
	var lines []int
	for _, b := range s.Breakpoints {
		line, ok := outline.From(b.Line)
		if ok {
			lines = append(lines, line)
			set = append(set, dap.Breakpoint{Verified: true, Line: line, Source: &s.Source})
		} else {
			set = append(set, dap.Breakpoint{Line: b.Line, Source: &s.Source, Message: "no statement follows"})
		}
	}
	a.mu.Lock()
	a.breakpoints[s.Source.Path] = lines
	if lines == nil {
		delete(a.breakpoints, s.Source.Path)
	}
	a.mu.Unlock()
	a.pause(false) // a running cell takes them in as it goes on
	return dap.SetBreakpointsResponseBody{Breakpoints: set}, nil
}

// withoutCommands blanks the lines of a cell that are not Go.
func withoutCommands(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, ":") || strings.HasPrefix(line, "%") {
			lines[i] = ""
		}
	}
	return strings.Join(lines, "\n")
}

func (a *adapter) setFilters(e dap.SetExceptionBreakpointsArguments) (any, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.onPanic = slices.Contains(e.Filters, panicFilter)
	return nil, nil
}

// lines returns the breakpoints by the names under which cells have run. The caller holds a.mu.
func (a *adapter) lines() *[]debugger.Line {
	lines := []debugger.Line{}
	for name, path := range a.paths {
		for _, line := range a.breakpoints[path] {
			lines = append(lines, debugger.Line{File: name, Line: line})
		}
	}
	return &lines
}
