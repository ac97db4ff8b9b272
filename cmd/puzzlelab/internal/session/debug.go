package session

// :debug. While a cell is stopped, the session takes inputs as ever, but its commands
// are the debugger's, and Go is run in the chosen call.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/engine/assist"
	"puzzlelab/cmd/puzzlelab/internal/engine/debugger"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/stdlib/display"
)

// A Debugging is a cell, a program or a failure that is being debugged.
type Debugging struct {
	s      *Session
	target wire.Target
	record record
	worker *process // nil until it has begun
	output digest
	waited stopwatch
	status int
	failed bool
	again  string // see LastStep; the session's mu guards it
}

// A Driver gives a cell orders until it has ended, and returns how.
type Driver func(context.Context, *Debugging, Client) Result

func (s *Session) newDebugging(target wire.Target, cell Cell, c Client) *Debugging {
	s.turn.Lock()
	defer s.turn.Unlock()
	return &Debugging{s: s, target: target, record: s.newRecord(cell, cell.Source, c)}
}

// Stopped reports whether a cell is stopped in the debugger.
func (s *Session) Stopped() bool { return s.stopped() != nil }

// LastStep returns the latest :step or :next of the cell that is stopped, or "".
func (s *Session) LastStep() string {
	d := s.stopped()
	if d == nil {
		return ""
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return d.again
}

func (s *Session) stopped() *Debugging {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.debugging; d != nil && d.worker == s.worker && d.worker.alive() {
		return d
	}
	return nil
}

func (s *Session) cmdDebug(ctx context.Context, code string, c Client) error {
	cell := Cell{Source: code, Name: numbered(s.Next() - 1), Line: 1}
	d := s.Examine(c)
	if code != "" {
		d = s.newDebugging(wire.Cell, cell, c)
	}
	_, result := d.Do(ctx, wire.DebugOrder{Command: "step"}, c)
	return result.asError()
}

// Examine returns a Debugging whose first order opens the calls of the last panic or interrupt.
func (s *Session) Examine(c Client) *Debugging {
	return s.newDebugging(wire.Cell, Cell{Source: wire.FailureCell, Name: numbered(s.Next() - 1), Line: 1, Silent: true}, c)
}

// DebugProgram starts the program of a file, or of the folder at path if the text is
// nil, and stops before its first statement.
func (s *Session) DebugProgram(ctx context.Context, path string, text []byte, c Client) *Debugging {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer s.onInterrupt(cancel)()
	target := wire.Program
	if text == nil {
		target = wire.Folder
	}
	d := s.newDebugging(target, Cell{Source: string(text), Name: path, Line: 1}, c)
	d.Do(ctx, wire.DebugOrder{Command: "step"}, c)
	return d
}

// Status returns the status with which a program has ended.
func (d *Debugging) Status() int { return d.status }

// Failed reports whether a program has ended with a failure that has calls to look into.
func (d *Debugging) Failed() bool { return d.failed }

// crashed is the status of a program that has panicked, or that Go's runtime has ended.
const crashed = 2

// Do has the worker carry an order out. The first lets the cell begin, and must be
// one that moves it. Ending ctx stops the cell where it is.
func (d *Debugging) Do(ctx context.Context, order wire.DebugOrder, c Client) (wire.DebugReply, Result) {
	s := d.s
	s.turn.Lock()
	defer s.turn.Unlock()
	job := &wire.Job{Op: wire.Debug, Display: c.Display}
	hooks := exchangeHooks{report: d.output.add, input: d.waited.timing(c.Input), crash: d.record.headline}
	if c.Typed && (order.Command == "step" || order.Command == "next") {
		// Without this, the next :next would silently become the program's input.
		remind := sync.OnceFunc(func() { c.note("the program is waiting for its input") })
		hooks.report = func(r wire.Report) {
			d.output.add(r)
			if r.NeedInput {
				remind()
			}
		}
	}
	switch {
	case d.worker == nil:
		job, order.Begin = d.record.job(wire.Debug, d.record.Source), d.target
		hooks.begin = func() { s.log.put(d.record) }
	case s.stopped() != d:
		return wire.DebugReply{Ended: true}, Result{Err: fail(c, errors.New("the interpreter has been restarted"))}
	}
	job.Debug, job.Typed = &order, c.Typed
	done, failure := d.exchange(ctx, job, c, hooks)
	ended := done == nil || done.Debug.Ended
	s.mu.Lock()
	d.worker, s.debugging = s.worker, d
	if ended {
		s.debugging = nil
	} else if done.Debug.Reason != debugger.Failed && done.Failure == nil && (order.Command == "step" || order.Command == "next") {
		d.again = ":" + order.Command
	}
	s.mu.Unlock()
	switch {
	case done == nil:
		d.status = crashed
		return wire.DebugReply{Ended: true}, Result{Err: failure}
	case ended:
		return *done.Debug, d.end(done, c)
	case done.Debug.Reason != "" && done.Text != "":
		c.emit(Event{Kind: Stderr, Text: done.Text + "\n", OwnLine: true})
	default:
		c.print(done.Text)
	}
	if done.Failure != nil {
		return *done.Debug, Result{Err: fail(c, errorOf(done.Failure))}
	}
	return *done.Debug, Result{}
}

// exchange is the session's, but a program is neither recorded nor restored.
func (d *Debugging) exchange(ctx context.Context, job *wire.Job, c Client, h exchangeHooks) (*wire.Done, *Error) {
	if d.target == wire.Cell {
		return d.s.exchange(ctx, job, c, h)
	}
	w := d.s.current()
	done, _ := d.s.do(ctx, w, job, c, h)
	if done == nil {
		return nil, fail(c, d.s.crashError(w, ""))
	}
	return done, nil
}

// end records the cell, which is over.
func (d *Debugging) end(done *wire.Done, c Client) Result {
	d.status, d.failed = done.Debug.Status, done.Failure != nil && done.Debug.Status == crashed
	if done.Failure != nil && d.status == 0 && !done.Debug.Quit {
		d.status = 1
	}
	if done.Debug.Quit {
		c.Emit = nil // the interrupt that has ended the cell is no news
	}
	result := d.s.conclude(d.record, done, d.output.sum(), max(done.Elapsed-d.waited.total, 0), c)
	if d.record.Source == wire.FailureCell && len(done.Recording.Interventions) == 0 {
		d.s.log.drop(d.record.ID)
	}
	if done.Debug.Quit {
		return Result{}
	}
	return Result{Err: result.Err}
}

// ask runs Go in the chosen call, and shows its values.
func (d *Debugging) ask(ctx context.Context, code string, c Client) Result {
	reply, result := d.Do(ctx, wire.DebugOrder{Go: strings.TrimSpace(code)}, c)
	for i, bundle := range reply.Values {
		kind := Display
		if i == len(reply.Values)-1 {
			kind = Value
		}
		c.emit(Event{Kind: kind, Display: display.Event{Bundle: bundle}})
	}
	return result
}

// Look lists the session's variables or their parts, or draws one. It gets no
// answer while a cell runs.
func (s *Session) Look(look wire.Look, o display.Options) (wire.DebugReply, error) {
	done := s.askIfIdle(&wire.Job{Op: wire.Debug, Display: o, Debug: &wire.DebugOrder{Look: &look}})
	switch {
	case done.Failure != nil:
		return wire.DebugReply{}, errorOf(done.Failure)
	case done.Debug == nil:
		return wire.DebugReply{}, errors.New("a cell is running")
	}
	return *done.Debug, nil
}

// commands returns the :commands of a stopped cell: the debugger's, and those of
// the session that run no code.
func (d *Debugging) commands() (commands []Command) {
	for _, command := range debugger.Commands() {
		commands = append(commands, Command{Name: command.Name, Args: command.Args, Help: command.Help, Run: func(ctx context.Context, args string, c Client) error {
			_, result := d.Do(ctx, wire.DebugOrder{Command: command.Name, Args: args}, c)
			return result.asError()
		}})
	}
	for _, command := range d.s.commands {
		if command.Name == "help" {
			command.Run = d.cmdHelp
		}
		if command.Name == "help" || command.Name == "doc" || d.target == wire.Cell && slices.Contains([]string{"source", "history", "reset"}, command.Name) {
			commands = append(commands, command)
		}
	}
	return commands
}

// command finds the first command that starts with name.
func (d *Debugging) command(name string) (Command, error) {
	if name == shellCall { // such as !found
		return Command{Args: "CODE", Run: func(ctx context.Context, code string, c Client) error { return d.ask(ctx, code, c).asError() }}, nil
	}
	for _, command := range d.commands() {
		if name != "" && strings.HasPrefix(command.Name, name) {
			return command, nil
		}
	}
	if slices.ContainsFunc(d.s.commands, func(c Command) bool { return c.Name == name }) {
		return Command{}, fmt.Errorf(":%s does not work while code is stopped; :continue or :quit first", name)
	}
	advice := ":help lists them"
	if near := assist.Nearest(name, d.s.commandNames()); near != "" {
		advice = "did you mean :" + near + "?"
	}
	return Command{}, fmt.Errorf("unknown command :%s; %s", display.Inert(name), advice)
}

func (d *Debugging) cmdHelp(ctx context.Context, topic string, c Client) error {
	if topic != "" {
		return d.s.cmdHelp(ctx, topic, c)
	}
	c.print(listCommands(d.commands()) + "\nAnything else is Go, run in the chosen call. A first letter will do: :s, :n, :c.\nAt the prompt, Enter repeats the last :step or :next. :help debugging says more.")
	return nil
}

// isStopCommand reports whether name is a command only while code is stopped. If no
// other command starts with name, it may be the start of one.
func isStopCommand(name string, startsOther bool) bool {
	return slices.ContainsFunc(debugger.Commands(), func(c debugger.Command) bool {
		return c.Name == name || name != "" && !startsOther && strings.HasPrefix(c.Name, name)
	})
}

// activeCommands returns the commands that can be given now.
func (s *Session) activeCommands() []Command {
	if d := s.stopped(); d != nil {
		return d.commands()
	}
	return s.commands
}
