package notebook

import (
	"regexp"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// In the Go files that it writes, Jupytext makes comments of the lines that are
// not Go, and adds one more "// " to a comment that looks like such a line:
//
//	%args -n 3     // %args -n 3
//	!ls            // !ls
//	%%             //gonb:%%
//
// That is undone only in a file whose header shows that Jupytext wrote it. In
// any other, "// !important" is a remark.

// codingLine comes before the header of a file that is not all ASCII.
const codingLine = "// -*- coding: utf-8 -*-"

// escapes are the patterns of those lines. Compiling them at every start would
// slow it.
type escapes struct{ magic, main, marker, language *regexp.Regexp }

func newEscapes() *escapes {
	return &escapes{
		magic:    regexp.MustCompile(`^(// ?)*(!\*?|%{1,3})[a-zA-Z]`),
		main:     regexp.MustCompile(`^%%\s*$|^%%\s+-`),
		language: regexp.MustCompile(`\b(?:magic_args="([^"]*)" )?language="(\w+)"`),
		marker:   regexp.MustCompile(`(?m)^[ \t]+(//\s*%%+( .*)?)$`),
	}
}

// unindentMarkers moves each "// %%" to the margin. Jupytext indents it as far
// as the first line of its cell.
func (e *escapes) unindentMarkers(text string) string { return e.marker.ReplaceAllString(text, "$1") }

func (e *escapes) undo(c *Cell) {
	// A cell that starts with %%bash is all comments, with that word on its marker.
	if match := e.language.FindStringSubmatch(c.title); match != nil && !isGo(match[2]) {
		c.Source = strings.TrimSpace("%%"+match[2]+" "+match[1]) + "\n" + uncomment(c.Source)
		c.title, c.Line = strings.TrimSpace(strings.Replace(c.title, match[0], "", 1)), c.Line-1
		return
	}
	c.Source = mapCodeLines(c.Source, func(line string) string {
		if rest, ok := strings.CutPrefix(line, "//gonb:"); ok && e.main.MatchString(rest) {
			return rest
		}
		if rest, ok := strings.CutPrefix(line, "//"); ok && e.magic.MatchString(line) {
			return strings.TrimPrefix(rest, " ")
		}
		return line
	})
}

func (e *escapes) apply(code string) string {
	return mapCodeLines(code, func(line string) string {
		switch {
		case e.main.MatchString(line):
			return "//gonb:" + line
		case e.magic.MatchString(line):
			return "// " + line
		}
		return line
	})
}

// mapCodeLines changes each line that does not start within a string or a comment.
func mapCodeLines(code string, change func(string) string) string {
	var before source.Lines
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		if !before.InText() {
			lines[i] = change(line)
		}
		before.Add(line)
	}
	return strings.Join(lines, "\n")
}
