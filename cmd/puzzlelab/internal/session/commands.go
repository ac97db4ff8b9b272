package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"puzzlelab/cmd/puzzlelab/internal/engine/assist"
	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/stdlib/display"
)

// A Command is a :command.
type Command struct {
	Name string // without the colon
	// Args names the arguments as :help shows them. Optional ones stand in
	// brackets. Tab completes FILE as a path, and CODE, EXPR and NAME as Go
	// unless Complete is set.
	Args     string
	Help     string
	Complete func() []string // the words that Tab offers as arguments; may be nil
	// Run carries the command out. An error that came from Session.Run is not
	// reported a second time.
	Run func(ctx context.Context, args string, c Client) error
}

// errQuit carries :quit up through the commands that led to it.
var errQuit = errors.New("quit")

// builtins is the table behind dispatch, help and completion.
func (s *Session) builtins() []Command {
	return []Command{
		{Name: "debug", Args: "[CODE]", Help: "step through code; alone, look into the calls of the last panic or interrupt", Run: s.cmdDebug},
		{Name: "doc", Args: "NAME", Help: "show the documentation of a name or package; NAME? does too", Run: s.question(wire.Doc)},
		{Name: "help", Args: "[TOPIC]", Help: "show this list, or a page of the manual", Complete: s.helpTopics, Run: s.cmdHelp},
		{Name: "history", Args: "[TEXT]", Help: "list the inputs of this session, or those that hold TEXT", Run: s.cmdHistory},
		{Name: "load", Args: "FILE", Help: "run the cells of a notebook, or declare what a program does", Run: s.cmdLoad},
		{Name: "profile", Args: "CODE", Help: "run code and count how often each line ran", Run: s.watched(wire.Profile)},
		{Name: "quit", Help: "leave; so does Ctrl-D", Run: func(context.Context, string, Client) error { return errQuit }},
		{Name: "reset", Help: "forget every variable, function and type", Run: s.cmdReset},
		{Name: "save", Args: "FILE", Help: "write the cells that worked to a .go, .md or .ipynb file; -f FILE replaces one", Run: s.cmdSave},
		{Name: "source", Args: "[NAME]", Help: "show the source of one of your declarations, or of all", Run: s.question(wire.Source)},
		{Name: "test", Args: "[RE]", Help: "run your Test functions, or those that match RE; takes -v and -bench RE too", Run: s.cmdTest},
		{Name: "time", Args: "CODE", Help: "run code and say how long it took", Run: s.cmdTime},
		{Name: "trace", Args: "CODE", Help: "record a run and show its calls; lab.Play(it) then steps through it", Run: s.watched(wire.Trace)},
		{Name: "type", Args: "EXPR", Help: "show the type of an expression without running it", Run: s.question(wire.Type)},
		{Name: "vars", Help: "list your variables, constants, functions and types", Run: s.question(wire.Vars)},
	}
}

// A call is a :command as it was typed.
type call struct {
	name, args string
	line       int
}

// takesCode reports whether a command's argument is Go, which may span lines.
func takesCode(name string) bool {
	return slices.Contains([]string{"debug", "profile", "time", "trace", "type"}, name)
}

// cutCommand cuts a cell around its first :command, if it has one. A command
// that takes code takes the rest of the cell.
func cutCommand(cell Cell) (before Cell, c *call, after Cell) {
	var code source.Lines
	before, after = cell, cell
	for after.Source != "" {
		start := len(cell.Source) - len(after.Source)
		var line string
		line, after.Source, _ = strings.Cut(after.Source, "\n")
		found, ok := parseCall(strings.TrimSpace(line))
		found.line = after.Line
		after.Line++
		if !ok || code.More() {
			code.Add(line)
			continue
		}
		if takesCode(found.name) {
			found.args, after.Source = strings.TrimSpace(found.args+"\n"+after.Source), ""
		}
		before.Source = cell.Source[:start]
		return before, &found, after
	}
	return before, nil, after
}

func parseCall(line string) (call, bool) {
	if text, ok := strings.CutPrefix(line, ":"); ok {
		end := strings.IndexFunc(text+" ", unicode.IsSpace)
		return call{name: text[:end], args: strings.TrimSpace(text[end:])}, true
	}
	if mayBeShell(line) {
		return call{name: shellCall, args: line}, true
	}
	name := strings.TrimSpace(strings.Trim(line, "?"))
	switch {
	case name == line || source.EndsInText(line):
		return call{}, false
	case name == "":
		return call{name: "help"}, true
	}
	return call{name: "doc", args: name}, true
}

// IsCommand reports whether a line is a :command that ends with that line.
func IsCommand(line string) bool {
	c, ok := parseCall(strings.TrimSpace(line))
	return ok && (!takesCode(c.name) || c.args == "")
}

// firstCommands are those of the first release. A start that only one of them has
// means that one, so that no later command takes a short form away from its users.
var firstCommands = []string{
	"doc", "edit", "help", "history", "lesson", "load", "quit", "replay", "reset", "save", "source", "time", "type", "vars",
}

// command finds a command by its name, or by a start that no other shares.
func (s *Session) command(name string) (Command, error) {
	if d := s.stopped(); d != nil {
		return d.command(name)
	}
	var near []string
	var started, first []Command
	for _, c := range s.commands {
		if c.Name == name {
			return c, nil
		}
		if name == "" || !strings.HasPrefix(c.Name, name) {
			continue
		}
		near, started = append(near, ":"+c.Name), append(started, c)
		if slices.Contains(firstCommands, c.Name) {
			first = append(first, c)
		}
	}
	switch {
	case len(first) == 1:
		return first[0], nil
	case len(started) == 1:
		return started[0], nil
	}
	if isStopCommand(name, len(started) > 0) {
		return Command{}, fmt.Errorf(":%s works while code is stopped; :debug CODE stops it before its first statement", name)
	}
	if nearest := assist.Nearest(name, s.commandNames()); len(near) == 0 && nearest != "" {
		near = []string{":" + nearest}
	}
	advice := ":help lists them"
	if len(near) > 0 {
		advice = "did you mean " + strings.Join(near, " or ") + "?"
	}
	return Command{}, fmt.Errorf("unknown command :%s; %s", display.Inert(name), advice)
}

func (s *Session) runCommand(ctx context.Context, call call, c Client) Result {
	command, err := s.command(call.name)
	if call.name == shellCall && !s.Stopped() {
		command, err = s.shellCommand(), nil
	}
	if err == nil {
		required := command.Args != "" && !strings.HasPrefix(command.Args, "[")
		if required && call.args == "" || command.Args == "" && call.args != "" {
			err = fmt.Errorf("usage: %s", command.usage())
		} else {
			err = command.Run(ctx, call.args, c)
		}
	}
	switch {
	case err == nil:
		return Result{}
	case errors.Is(err, errQuit):
		return Result{Quit: true}
	}
	return Result{Err: fail(c, err)}
}

func (c Command) usage() string {
	if c.Name == shellCall {
		return c.Name + c.Args
	}
	return strings.TrimSpace(":" + c.Name + " " + c.Args)
}

// asError returns how a cell ended, for the command that ran it to pass on.
func (r Result) asError() error {
	if r.Err != nil {
		return r.Err
	}
	if r.Quit {
		return errQuit
	}
	return nil
}

func (c Client) print(text string) {
	text = strings.TrimRight(text, "\n")
	if text != "" {
		c.emit(Event{Kind: Stdout, Text: text + "\n"})
	}
}

// question returns a command that the worker answers.
func (s *Session) question(op wire.Op) func(context.Context, string, Client) error {
	return func(ctx context.Context, args string, c Client) error {
		s.turn.Lock()
		defer s.turn.Unlock()
		job := &wire.Job{Op: op, Source: args, Dir: s.Dir(), Display: c.Display}
		done, failure := s.exchange(ctx, job, c, exchangeHooks{})
		if done == nil {
			return failure
		}
		c.print(done.Text)
		if done.Failure != nil {
			return errorOf(done.Failure)
		}
		return nil
	}
}

// Source returns the source of a declaration, as :source shows it.
func (s *Session) Source(ctx context.Context, name string) (string, error) {
	var b strings.Builder
	err := s.question(wire.Source)(ctx, name, Client{Emit: func(e Event) {
		if e.Kind == Stdout {
			b.WriteString(e.Text)
		}
	}})
	return strings.TrimSpace(b.String()), err
}

func (s *Session) cmdHistory(_ context.Context, text string, c Client) error {
	var b strings.Builder
	for _, e := range s.History() {
		asked, _ := parseCall(strings.TrimSpace(e.Source))
		command, _ := s.command(asked.name) // most inputs are no command
		if command.Name != "history" && strings.Contains(e.Source, text) {
			label := numbered(e.Number) + " "
			lines := strings.Split(strings.TrimRight(e.Source, "\n"), "\n")
			b.WriteString(label + display.Inert(strings.Join(lines, "\n"+strings.Repeat(" ", len(label)))) + "\n")
		}
	}
	c.print(b.String())
	return nil
}

func (s *Session) cmdReset(context.Context, string, Client) error {
	s.Restart()
	s.gonb.Reset()
	return nil
}

func (s *Session) cmdTime(ctx context.Context, code string, c Client) error {
	result := s.runCode(ctx, Cell{Source: code, Name: numbered(s.Next() - 1), Line: 1}, c)
	if result.Err == nil || result.Err.Name != wire.Compile {
		c.note("took %s", FormatDuration(result.Elapsed))
	}
	return result.asError()
}

func (s *Session) commandNames() []string {
	var names []string
	for _, c := range s.activeCommands() {
		names = append(names, c.Name)
	}
	return slices.Compact(names)
}
