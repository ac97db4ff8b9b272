// Package tracing watches the user's code run. A [Profile] counts its lines, and a
// [Recorder] passes all that it does to package recording.
package tracing

//go:generate go test -run AsSaved -update

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// A Source returns the text of a line of the user's.
type Source func(rt.Site) (text string, ok bool)

// FileSource returns a source that gets the text of each file once.
func FileSource(text func(name string) string) Source {
	files := map[string][]string{}
	return func(site rt.Site) (string, bool) {
		if files[site.File] == nil {
			files[site.File] = slices.Collect(strings.Lines(text(site.File)))
		}
		if lines := files[site.File]; 1 <= site.Line && site.Line <= len(lines) {
			return strings.TrimRight(lines[site.Line-1], "\r\n"), true
		}
		return "", false
	}
}

// lines returns the text of a function, and the number of its first line.
func (s Source) lines(o *rt.Outline) (first int, lines []string) {
	first, last := o.Line, o.Last
	if o.Func == "" && len(o.Runs) > 0 { // the statements of a cell, which has no braces
		first = slices.Min(slices.Collect(maps.Keys(o.Runs)))
	}
	for line := first; line <= last; line++ {
		text, _ := s(rt.Site{File: o.File, Line: line})
		lines = append(lines, text)
	}
	return first, lines
}

var assignedLiteral = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([\pL_][\pL\pN_]*)\s*:?=\s*func\b`)
})

// name returns what the user would call a function. A literal goes by the name of
// the variable that it is assigned to.
func (s Source) name(o *rt.Outline) string {
	text, _ := s(o.Site)
	switch found := assignedLiteral().FindAllStringSubmatch(text, -1); {
	case o.IsLoopBody:
		return "loop body"
	case o.IsLiteral && len(found) == 1 && strings.Count(text, "func(") == 1:
		return found[0][1]
	}
	return shortName(o.Func)
}

// shortName shortens "main.(*Worm).Eat" to "Worm.Eat".
func shortName(name string) string {
	name = strings.TrimPrefix(name[strings.LastIndex(name, "/")+1:], "main.")
	return strings.NewReplacer("(*", "", ")", "", "a func literal", "func").Replace(name)
}
