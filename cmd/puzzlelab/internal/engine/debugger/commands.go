package debugger

// The :commands of a stopped run, and the text that they print.

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"puzzlelab/cmd/puzzlelab/internal/engine/assist"
	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// A Command is one of the :commands of a stopped run.
type Command struct {
	Name, Args, Help string

	// Motion is set for a command that lets the run go on.
	Motion *Motion

	// Run is set for a command that leaves the run where it is, and returns its text.
	Run func(d *Debugger, args string) (string, error)
}

// Commands returns the commands. Where several start with what was typed, the first
// is meant. The last, quit, is for the driver to carry out.
func Commands() []Command {
	return []Command{
		{Name: "step", Help: "go on to the next statement, into calls too", Motion: new(Step)},
		{Name: "next", Help: "go on to the next statement of this call", Motion: new(Next)},
		{Name: "out", Help: "go on until this call returns", Motion: new(Out)},
		{Name: "continue", Help: "go on to a breakpoint, or to the end", Motion: new(Continue)},
		{Name: "break", Args: "[LINE|FUNC [if COND]]", Help: "set a breakpoint, or list them; FILE:LINE and [2]:LINE work too", Run: (*Debugger).cmdBreak},
		{Name: "clear", Args: "[N]", Help: "remove breakpoint N, or all", Run: (*Debugger).cmdClear},
		{Name: "where", Help: "list the calls in progress", Run: (*Debugger).cmdWhere},
		{Name: "up", Args: "[N]", Help: "choose the call that made this one", Run: func(d *Debugger, n string) (string, error) { return d.move(n, +1) }},
		{Name: "down", Args: "[N]", Help: "choose the call that this one made", Run: func(d *Debugger, n string) (string, error) { return d.move(n, -1) }},
		{Name: "locals", Help: "list the variables of the chosen call", Run: (*Debugger).cmdLocals},
		{Name: "list", Help: "show more of the source", Run: (*Debugger).cmdList},
		{Name: "vars", Help: "list the variables of the package or the session", Run: (*Debugger).cmdVars},
		{Name: "type", Args: "EXPR", Help: "show the type of an expression", Run: (*Debugger).cmdType},
		{Name: "quit", Help: "stop debugging; so does Ctrl-D"},
	}
}

func (d *Debugger) chosenCall() (c call) {
	if stop := d.Stopped(); stop != nil {
		c, _ = stop.call(d.chosen)
	}
	return c
}

// Choose makes the call that is i steps out from the innermost the chosen one, and
// reports whether there is such a call.
func (d *Debugger) Choose(i int) (ok bool) {
	if stop := d.Stopped(); stop != nil && i >= 0 {
		_, ok = stop.call(i)
	}
	if ok {
		d.chosen = i
	}
	return ok
}

func (d *Debugger) move(count string, direction int) (string, error) {
	n, err := strconv.Atoi(cmp.Or(count, "1"))
	if err != nil || n < 1 {
		return "", fmt.Errorf("%s is not a number of calls", count)
	}
	moved := 0
	for moved < n && d.Choose(d.chosen+direction) {
		moved++
	}
	switch {
	case moved > 0:
		return d.listing(d.chosenCall().Site, "", contextLines, 0), nil
	case direction > 0 && d.Stopped().cut:
		return "", errors.New("the calls round this one have not been kept")
	case direction > 0:
		return "", errors.New("this is the outermost call")
	}
	return "", errors.New("this is the innermost call")
}

// contextLines is how many lines a stop shows on each side of its own.
const contextLines = 2

// Describe returns the text for a stop: its place, the source there, and what has
// changed since the last.
func (d *Debugger) Describe(stop *Stop) string {
	c, _ := stop.call(0)
	why := ""
	switch {
	case stop.Reason == AtBreakpoint:
		why = fmt.Sprint(", breakpoint ", stop.breakpoint)
	case stop.within:
		why = ", interrupted while this line waits or is busy in the library"
	case stop.Reason == Paused:
		why = ", interrupted"
	}
	var text []string
	if before := cmp.Or(stop.returned, stop.Remark); before != "" {
		text = append(text, before)
	}
	text = append(text, d.listing(c.Site, why, contextLines, d.inspector.Column(stop.statement)))
	if !stop.within { // or the library may be writing to a map
		text = append(text, d.changed(c, stop.goroutine)...)
	}
	if stop.tidied {
		text = append(text, "deferred calls have run since the panic, and may have changed variables")
	}
	return strings.Join(text, "\n")
}

func placeOf(site rt.Site) string {
	if site.Func == "" {
		return site.String()
	}
	return site.String() + " in " + site.Func
}

// listing shows a place, and the source round it. If a statement starts at the column,
// which may be 0, and is not the first of its line, it is pointed out.
func (d *Debugger) listing(site rt.Site, why string, around, column int) string {
	text := "at " + placeOf(site) + why
	cell, ok := d.sourceOf(site)
	if !ok {
		return text
	}
	all := lines(cell)
	last := min(site.Line+around, cell.Line+len(all)-1)
	for n := max(site.Line-around, cell.Line); n <= last; n++ {
		line := strings.TrimSuffix(all[n-cell.Line], "\r")
		margin := fmt.Sprintf("%s %*d  ", marker(n == site.Line), len(strconv.Itoa(last))+1, n)
		text += "\n" + strings.TrimRight(margin+runewidth.Truncate(withoutTabs(line), longestLine, "..."), " ")
		if n != site.Line || column < 1 || column > len(line) {
			continue
		}
		before := withoutTabs(line[:column-1])
		isLoopRound := line[column-1] == '{'
		if width := runewidth.StringWidth(before); strings.TrimSpace(before) != "" && !isLoopRound && width < longestLine {
			text += "\n" + strings.Repeat(" ", len(margin)+width) + "^"
		}
	}
	return text
}

// longestLine is how much of a line of source is shown.
const longestLine = 200

func withoutTabs(line string) string { return strings.ReplaceAll(line, "\t", "    ") }

func marker(current bool) string {
	if current {
		return ">"
	}
	return " "
}

func (d *Debugger) cmdList(string) (string, error) {
	return d.listing(d.chosenCall().Site, "", 5*contextLines, 0), nil
}

// listedCalls is how many calls :where lists on each side of the chosen one.
const listedCalls = 25

func (d *Debugger) cmdWhere(string) (string, error) {
	var text []string
	first := max(d.chosen-listedCalls, 0)
	if first > 0 {
		text = append(text, "  ... more calls; :down leads there")
	}
	for i, stop := first, d.Stopped(); stop != nil; i++ {
		c, ok := stop.call(i)
		if !ok {
			if stop.cut {
				text = append(text, "  ... more calls, which have not been kept")
			}
			break
		}
		if i > d.chosen+listedCalls {
			text = append(text, "  ... more calls; :up leads there")
			break
		}
		var params []string
		for _, v := range c.Variables {
			if v.Param && !v.Captured {
				params = append(params, v.Name+" = "+runewidth.Truncate(Part{Value: v.Value}.Text(), valueWidth/4, "..."))
			}
		}
		line := marker(i == d.chosen) + " " + placeOf(c.Site)
		if params != nil {
			line += "(" + strings.Join(params, ", ") + ")"
		}
		text = append(text, line)
	}
	return strings.Join(text, "\n"), nil
}

func list(variables []Part, none string) string {
	var text []string
	for _, v := range variables {
		text = append(text, v.Name+" = "+v.Text())
	}
	return cmp.Or(strings.Join(text, "\n"), none)
}

func (d *Debugger) cmdLocals(string) (string, error) {
	return list(d.Variables(false), "this call has no variables here"), nil
}

func (d *Debugger) cmdVars(string) (string, error) {
	return list(d.Variables(true), "there are no variables outside the functions"), nil
}

func (d *Debugger) cmdType(expr string) (text string, err error) {
	d.Assist(func(scope *check.Scope) { text, err = assist.Type(scope, expr) })
	return text, err
}
