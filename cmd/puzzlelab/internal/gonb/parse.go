package gonb

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/stdlib/display"
)

// A directive is a line that starts with %, perhaps behind "//gonb:".
type directive struct {
	name string // with its % or %%
	args []string
	line int
}

// A parsed cell is divided into what must be run apart.
type parsed struct {
	shell    []Cell // its !commands, which come first wherever they stand
	top      Cell   // its Go up to %%, with empty lines in place of the rest
	main     *Cell  // its Go after %%, starting with the end of that line
	args     []string
	argsLine int
	test     *directive
	removed  []string // by %rm
	notes    []string
}

// cutDirective reports false for a line that is no directive.
func cutDirective(line string) (text string, ok bool) {
	text = strings.TrimPrefix(strings.TrimSpace(line), "//gonb:")
	// "% 10" is more likely a remainder that has strayed to the next line.
	return text, len(text) > 1 && text[0] == '%' && (text[1] == '%' || unicode.IsLetter(rune(text[1])))
}

// hasDirective reports whether a cell has a directive outside its strings and
// comments. No line of Go can start with %.
func hasDirective(src string) bool {
	if !strings.Contains(src, "%") {
		return false
	}
	var before source.Lines
	for line := range strings.SplitSeq(src, "\n") {
		if _, ok := cutDirective(line); ok && !before.InText() {
			return true
		}
		before.Add(line)
	}
	return false
}

// splitWords divides a line at spaces, but not at those between double quotes.
func splitWords(line string) []string {
	const quoted = `"(?:[^"\\]|\\.)*"`
	words := regexp.MustCompile(`(?:`+quoted+`|\S)+`).FindAllString(line, -1)
	quotes := regexp.MustCompile(quoted)
	for i, word := range words {
		words[i] = quotes.ReplaceAllStringFunc(word, func(text string) string {
			if unquoted, err := strconv.Unquote(text); err == nil {
				return unquoted
			}
			return text[1 : len(text)-1] // as in a Windows path
		})
	}
	return words
}

func parse(cell Cell, forGonb bool) (*parsed, error) {
	p := &parsed{top: cell.at(cell.Line, "")}
	var errs []error
	var before source.Lines
	lines := strings.Split(cell.Source, "\n")
	mainAt, exec := len(lines), ""
	for i := 0; i < len(lines); i++ {
		line, place := lines[i], fmt.Sprintf("%s:%d:1: ", cell.Name, cell.Line+i)
		text, isDirective := cutDirective(line)
		switch {
		case before.InText():
		case strings.HasPrefix(line, "!*") && !before.More():
			errs = append(errs, errors.New(place+"not supported: !*, since cells are not built in a folder; ! runs a command in the working folder"))
			takeCommand(lines[i:])
		case strings.HasPrefix(line, "!") && !before.More():
			p.shell = append(p.shell, cell.at(cell.Line+i, takeCommand(lines[i:])))
		case isDirective:
			lines[i] = ""
			words := splitWords(text)
			d := directive{words[0], words[1:], cell.Line + i}
			if d.name == "%exec" && len(d.args) > 0 {
				d.name, exec, d.args = "%%", "; "+d.args[0]+"()", d.args[1:]
			}
			if d.name == "%%" || d.name == "%main" {
				mainAt = min(mainAt, i)
			}
			if err := p.add(d, place, forGonb); err != nil {
				errs = append(errs, err)
			}
			if len(d.name) > len("%%") && strings.HasPrefix(d.name, "%%") {
				return nil, errors.Join(errs...) // as after %%bash, the rest is not Go
			}
		}
		before.Add(lines[i])
	}
	p.top.Source = strings.Join(lines[:mainAt], "\n")
	if mainAt < len(lines) {
		main := cell.at(cell.Line+mainAt, exec+strings.Join(lines[mainAt:], "\n"))
		p.main = &main
	}
	return p, errors.Join(errs...)
}

// takeCommand returns the !command on the first line, which goes on after each
// final backslash, and empties its lines.
func takeCommand(lines []string) (command string) {
	for i, line := range lines {
		part, more := strings.CutSuffix(line, `\`)
		command, lines[i] = command+part, ""
		if !more {
			break
		}
	}
	return command
}

// add takes note of a directive at a place.
func (p *parsed) add(d directive, place string, forGonb bool) error {
	switch {
	case d.name == "%%" || d.name == "%main" || d.name == "%args":
		if len(d.args) > 0 {
			p.args, p.argsLine = d.args, d.line
		}
	case d.name == "%test":
		p.test = &d
	case forGonb && (d.name == "%rm" || d.name == "%remove"):
		p.removed = append(p.removed, d.args...)
	case ignored(d.name) != "":
		p.notes = append(p.notes, place+d.name+" is ignored: "+ignored(d.name))
	default:
		return errors.New(place + display.Inert("not supported: "+d.name+"; "+instead(d)))
	}
	return nil
}
