package debugger

// Go that is run in a stopped call, and how a replay runs it again.

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/stdlib/apart"
)

// An Intervention is Go that was run in a call and may have changed something.
type Intervention struct {
	After  int64  `json:"after,omitempty"` // how many statements and returns the run had come to
	Call   int    `json:"call,omitempty"`  // 0 is the innermost
	Source string `json:"source"`
	Failed bool   `json:"failed,omitempty"`
}

// mostInterventions bounds the record of one run. A condition with a call in it
// adds to that each time that it is tested.
const mostInterventions = 10_000

// inputName is what errors call the Go that is run in a call.
const inputName = "(debug)"

// questions is the part of a Debugger that outlasts one question. Debugger.mu guards it.
type questions struct {
	defined  []rt.Variable // by earlier questions
	compiled map[questionKey]compilation

	made         []Intervention
	unrepeatable bool
	due          []Intervention // in a replay, those still to be made
	mismatch     error
}

type questionKey struct {
	code   *rt.Code
	pos    token.Pos
	source string
}

type compilation struct {
	question *engine.Question
	err      error
}

// withDefined adds to a call the variables that questions have defined, behind its own.
func (d *Debugger) withDefined(c call) rt.Activation {
	d.mu.Lock()
	defer d.mu.Unlock()
	c.Variables = slices.Concat(d.defined, c.Variables)
	return c.Activation
}

func (d *Debugger) compile(c call, source string) (*engine.Question, error) {
	key := questionKey{pos: c.Pos, source: source}
	if c.frame != nil {
		key.code = c.frame.Code
	}
	d.mu.Lock()
	known, ok := d.compiled[key]
	d.mu.Unlock()
	if ok && key.code != nil {
		return known.question, known.err
	}
	q, err := d.inspector.At(d.withDefined(c)).Compile(engine.Cell{Name: inputName, Source: source})
	if err == nil {
		for _, v := range q.Defines {
			if slices.ContainsFunc(c.Variables, func(own rt.Variable) bool { return own.Name == v.Name() }) {
				err = fmt.Errorf("%s is a variable of this call already; = assigns to it", v.Name())
			}
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.compiled == nil {
		d.compiled = map[questionKey]compilation{}
	}
	d.compiled[key] = compilation{q, err}
	return q, err
}

// unwatched calls f with a context whose jobs the debugger leaves alone. It has the
// values of the run's context. Unless ctx ends during the call, it ends with the run's.
func (d *Debugger) unwatched(ctx context.Context, f func(context.Context)) {
	inner, cancel := context.WithCancelCause(apart.WithHold(context.WithValue(d.ctx, runKey{}, nil), nil))
	defer context.AfterFunc(ctx, func() { cancel(context.Cause(ctx)) })()
	f(inner)
}

// run runs a question, and notes it for a replay unless it only reads.
func (d *Debugger) run(ctx context.Context, q *engine.Question, c call, as Intervention) (answer engine.Answer, err error) {
	variables := d.withDefined(c).Variables
	if q.OnlyReads { // it ends at once, and leaves nothing behind
		return q.Run(context.Background(), variables)
	}
	d.unwatched(ctx, func(ctx context.Context) { answer, err = q.Run(ctx, variables) })
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(answer.Defined) > 0 {
		d.defined, d.compiled = append(slices.Clip(d.defined), answer.Defined...), nil
	}
	as.Failed = err != nil
	if len(d.made) < mostInterventions {
		d.made = append(d.made, as)
	}
	d.unrepeatable = d.unrepeatable || len(d.made) == mostInterventions || ctx.Err() != nil || d.stop != nil && d.stop.within
	return answer, err
}

// Ask runs Go in the chosen call, and returns the values that are worth showing.
func (d *Debugger) Ask(ctx context.Context, source string) (values []any, err error) {
	stop, c := d.Stopped(), d.chosenCall()
	if stop == nil {
		return nil, errors.New("the run has ended")
	}
	q, err := d.compile(c, source)
	if err != nil {
		return nil, err
	}
	answer, err := d.run(ctx, q, c, Intervention{After: stop.event, Call: d.chosen, Source: source})
	for i, v := range answer.Values {
		lastError := i == len(answer.Values)-1 && v.Type() == reflect.TypeFor[error]()
		if lastError && (!v.IsNil() || q.OnlyReads) || !lastError && !q.Quiet {
			values = append(values, v.Interface())
		}
	}
	return values, err
}

// Do calls f, which may call the script's methods, while the run is stopped.
func (d *Debugger) Do(ctx context.Context, f func()) (err error) {
	d.unwatched(ctx, func(ctx context.Context) { err = d.inspector.Do(ctx, f) })
	return err
}

// test reports whether the condition of a breakpoint holds.
func (d *Debugger) test(ctx context.Context, condition string, at arrival) (bool, error) {
	c, _ := userCall(at.frame)
	q, err := d.compile(c, condition)
	if err != nil {
		return false, err
	}
	if len(q.Results) != 1 || !types.Identical(q.Results[0].Underlying(), types.Typ[types.Bool]) {
		return false, fmt.Errorf("%s is not a bool", condition)
	}
	answer, err := d.run(ctx, q, c, Intervention{After: at.event, Source: condition})
	return err == nil && answer.Values[0].Bool(), err
}

// Assist calls f with the scope of the chosen call, to complete or describe its names.
func (d *Debugger) Assist(f func(*check.Scope)) {
	d.inspector.At(d.withDefined(d.chosenCall())).Assist(f)
}

// Interventions returns what a replay must do to come to the same state, and
// whether that is enough.
func (d *Debugger) Interventions() (made []Intervention, repeatable bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.made, !d.unrepeatable
}

// Repeat makes the debugger run each intervention when the run comes to its place.
// After a failure that is at once.
func (d *Debugger) Repeat(interventions []Intervention) {
	d.due = interventions
	if d.stop != nil {
		for _, i := range interventions {
			d.mismatch = errors.Join(d.mismatch, d.repeat(i, d.stop))
		}
	}
}

// Mismatch returns an error if an intervention could not be repeated as it was made.
func (d *Debugger) Mismatch() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.mismatch
}

// repeatDue makes the interventions of the present event, in the calls from innermost
// outwards. It lets go of d.mu meanwhile.
func (d *Debugger) repeatDue(f, innermost *rt.Frame) {
	for event := d.events; len(d.due) > 0 && d.due[0].After <= event; {
		next := d.due[0]
		d.due = d.due[1:]
		var err error
		d.aside(f, func() { err = d.repeat(next, &Stop{next: innermost}) })
		if err != nil {
			d.mismatch = err
		}
	}
}

func (d *Debugger) repeat(i Intervention, stop *Stop) error {
	if c, ok := stop.call(i.Call); ok {
		if q, err := d.compile(c, i.Source); err == nil {
			if _, err := d.run(d.ctx, q, c, i); (err != nil) == i.Failed {
				return nil
			}
		}
	}
	return fmt.Errorf("%.60q, run while it was stopped, went differently", i.Source)
}
