package assist

import (
	"fmt"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// Refusals remembers the names in the cells of a session that did not compile, so
// that a later cell which uses one is told where the real mistake is. The zero
// value remembers none.
type Refusals struct {
	advice map[string]string // by the name
}

// Explain is the package's [Explain] for the next cell that does not compile.
func (r *Refusals) Explain(scope *check.Scope, name string, firstLine int, src string, errs check.Errors) string {
	text := explainSource(mistake{scope: scope, src: src, refusals: r.advice}, name, firstLine, errs)
	if r.advice == nil {
		r.advice = map[string]string{}
	}
	place := name
	if !strings.HasSuffix(name, "]") {
		place = fmt.Sprintf("the cell at %s:%d", name, firstLine)
	}
	note := func(verb string, names []string) {
		for _, name := range names {
			// A cell that itself lacks a name, as x = 1 may, does not declare it.
			if !slices.ContainsFunc(errs, func(e check.Error) bool { return e.Msg == "undefined: "+name }) {
				r.advice[name] = fmt.Sprintf("%s %s %s, but did not compile: mend that cell and run it first", place, verb, name)
			}
		}
	}
	note("declares", source.Declared(src))
	note("imports", importedNames(src))
	return text
}

// importedNames returns the likely names of the packages that a cell begins by importing.
func importedNames(src string) (names []string) {
	// The imports before a mistake are returned with the error.
	file, _ := parser.ParseFile(token.NewFileSet(), "", "package p;"+src, parser.ImportsOnly)
	majorVersion := regexp.MustCompile(`[/.]v\d+$`)
	for _, spec := range file.Imports {
		if spec.Name != nil {
			names = append(names, spec.Name.Name)
		} else if imported, err := strconv.Unquote(spec.Path.Value); err == nil {
			names = append(names, path.Base(majorVersion.ReplaceAllString(imported, "")))
		}
	}
	return names
}

// earlierRefusal explains a name that is missing because its cell did not compile.
func (s mistake) earlierRefusal() string {
	name, undefined := strings.CutPrefix(s.msg, "undefined: ")
	if !undefined {
		return ""
	}
	return s.refusals[name]
}
