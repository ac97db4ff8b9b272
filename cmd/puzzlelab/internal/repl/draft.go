package repl

import (
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/cmd/puzzlelab/internal/session"
)

// A draft is an input that is still being read.
type draft struct {
	lines   []string
	size    int
	scan    source.Lines
	prompts session.Prompts
}

// add takes the next line, and returns it as it is kept.
func (d *draft) add(line string) string {
	line = d.prompts.Drop(line, d.scan.InText())
	d.lines, d.size = append(d.lines, line), d.size+len(line)+1
	if d.scan.More() || !session.IsCommand(line) {
		d.scan.Add(line)
	}
	return line
}

// onlyComments reports whether the draft is a comment that may be meant for the
// lines after it.
func (d *draft) onlyComments() bool {
	if len(d.lines) == 0 || d.scan.HasCode() {
		return false
	}
	return strings.HasPrefix(strings.TrimSpace(d.lines[len(d.lines)-1]), "//")
}

func (d *draft) text() string   { return strings.TrimRight(d.joined(), " \t\n") }
func (d *draft) joined() string { return strings.Join(d.lines, "\n") }

// hint returns advice for a user who seems not to know why the input goes on:
// one who has pressed Enter twice, or typed a :command.
func (d *draft) hint() string {
	n := len(d.lines)
	if n < 2 || !d.scan.More() {
		return ""
	}
	if last := d.lines[n-1]; d.scan.InText() && last != ":quit" || last+d.lines[n-2] != "" && !session.IsCommand(last) {
		return ""
	}
	return "waiting for " + d.scan.Missing() + "; Ctrl-C gives the input up"
}

// continuation returns the prompt for the lines after the first, as wide as it.
func continuation(prompt string) string {
	return strings.Repeat(" ", max(len(prompt)-len("... "), 0)) + "... "
}
