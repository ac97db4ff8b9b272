package session

import (
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// Prompts takes the ">>> " and "... " off the lines of an input that was copied
// from a transcript, such as the manual's. The zero value is at an input's start.
type Prompts struct{ seen bool }

// Drop returns the next line without its prompt. Within a raw string or a comment,
// dots are the user's own text unless an earlier line has had a prompt.
func (p *Prompts) Drop(line string, inText bool) string {
	trimmed := strings.TrimLeft(line, " \t") + " "
	switch {
	case strings.HasPrefix(trimmed, ">>> ") && !inText:
		p.seen = true
	case strings.HasPrefix(trimmed, "... ") && (p.seen || !inText):
	default:
		return line
	}
	return strings.TrimSuffix(trimmed[len(">>> "):], " ")
}

func withoutPrompts(src string) string {
	if !strings.Contains(src, ">>>") && !strings.Contains(src, "...") {
		return src
	}
	var prompts Prompts
	var scan source.Lines
	lines := strings.Split(src, "\n")
	for i := range lines {
		lines[i] = prompts.Drop(lines[i], scan.InText())
		if scan.More() || !IsCommand(lines[i]) {
			scan.Add(lines[i])
		}
	}
	return strings.Join(lines, "\n")
}
