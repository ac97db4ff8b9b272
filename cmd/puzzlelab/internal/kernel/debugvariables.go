package kernel

// The panel of variables, and the console, of JupyterLab's debugger.

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/go-dap"

	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/stdlib/display"
)

// A reference says where to find a list of variables or parts.
type reference struct {
	call int
	wire.Look
}

// refer returns the number for a reference. The caller holds a.mu.
func (a *adapter) refer(r reference) int {
	i := slices.IndexFunc(a.references, func(old reference) bool {
		return old.call == r.call && old.Globals == r.Globals && slices.Equal(old.Path, r.Path)
	})
	if i < 0 {
		i, a.references = len(a.references), append(a.references, r)
	}
	return i + 1
}

// rows lists variables for the panel. Types are left out, since for most its tree
// would show the type in place of the value. The caller holds a.mu.
func (a *adapter) rows(variables []wire.Variable, in reference) dap.VariablesResponseBody {
	rows := []dap.Variable{}
	for _, v := range variables {
		row := dap.Variable{Name: strings.TrimPrefix(v.Name, "."), Value: v.Value}
		if len(in.Path) == 0 {
			row.EvaluateName = v.Name
		}
		if v.HasParts {
			inner := in
			inner.Path = append(slices.Clip(in.Path), v.Name)
			row.VariablesReference = a.refer(inner)
		}
		rows = append(rows, row)
	}
	return dap.VariablesResponseBody{Variables: rows}
}

// takeVariables notes the session's variables, which JupyterLab asks for again and
// again while the next cell runs.
func (a *adapter) takeVariables() {
	a.mu.Lock()
	started := a.started
	a.mu.Unlock()
	if !started {
		return
	}
	if reply, err := a.k.session.Look(wire.Look{Globals: true}, display.Options{}); err == nil {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.variables, a.references = reply.Variables, nil
	}
}

func (a *adapter) inspectVariables() dap.VariablesResponseBody {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.rows(a.variables, reference{Look: wire.Look{Globals: true}})
}

func (a *adapter) scopes(s dap.ScopesArguments) (any, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	call := s.FrameId - 1
	if a.run == nil || call < 0 || call >= len(a.run.calls) {
		return nil, errNotStopped
	}
	scopes := []dap.Scope{
		{Name: "Locals", VariablesReference: a.refer(reference{call: call})},
		{Name: "Globals", VariablesReference: a.refer(reference{call, wire.Look{Globals: true}})},
	}
	return dap.ScopesResponseBody{Scopes: scopes}, nil
}

// look asks the stopped cell, or else the session.
func (a *adapter) look(ctx context.Context, r reference) (wire.DebugReply, error) {
	rich := display.Options{Rich: true}
	run := a.stopped()
	if run == nil {
		return a.k.session.Look(r.Look, rich)
	}
	return run.ask(ctx, wire.DebugOrder{Call: &r.call, Look: &r.Look})
}

// ask gives the stopped cell an order that leaves it where it is. What that prints
// goes under the cell, but an error does not.
func (run *debugRun) ask(ctx context.Context, order wire.DebugOrder) (wire.DebugReply, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(run.ctx, cancel)()
	c := session.Client{Display: run.client.Display, Emit: func(e session.Event) {
		if e.Kind != session.Failed {
			run.client.Emit(e)
		}
	}}
	reply, result := run.Do(ctx, order, c)
	if result.Err != nil {
		return reply, result.Err
	}
	return reply, nil
}

func (a *adapter) parts(ctx context.Context, number int) (any, error) {
	a.mu.Lock()
	references := a.references
	a.mu.Unlock()
	if number < 1 || number > len(references) {
		return dap.VariablesResponseBody{Variables: []dap.Variable{}}, errors.New("the variable is no longer known")
	}
	reply, err := a.look(ctx, references[number-1])
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.rows(reply.Variables, references[number-1]), err
}

type pictureArguments struct {
	Name    string `json:"variableName"`
	FrameID int    `json:"frameId"`
}

func (a *adapter) picture(ctx context.Context, p pictureArguments) (any, error) {
	r := reference{max(p.FrameID-1, 0), wire.Look{Path: []string{p.Name}, Picture: true}}
	reply, err := a.look(ctx, r)
	if err != nil {
		r.Globals = true
		reply, err = a.look(ctx, r)
	}
	if err != nil {
		return nil, err
	}
	return fields{"data": reply.Values[len(reply.Values)-1].MIME(), "metadata": fields{}}, nil
}

func (a *adapter) evaluate(ctx context.Context, e dap.EvaluateArguments) (any, error) {
	run := a.stopped()
	if run == nil || strings.TrimSpace(e.Expression) == "" {
		return nil, errNotStopped
	}
	reply, err := run.ask(ctx, wire.DebugOrder{Call: new(max(e.FrameId-1, 0)), Go: e.Expression})
	a.k.out.flush()
	var texts []string
	for _, value := range reply.Values {
		texts = append(texts, value.Text)
	}
	return dap.EvaluateResponseBody{Result: strings.Join(texts, "\n")}, err
}
