package assist

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/stdlib"
)

// suggestion returns advice on a name that does not exist, or "".
func (s mistake) suggestion() string {
	if rest, ok := strings.CutPrefix(s.msg, `not supported: import "`); ok {
		typed, _, _ := strings.Cut(rest, `"`)
		if nearest := nearestPath(typed); nearest != "" {
			return `did you mean "` + nearest + `"?`
		}
	}
	unknown := strings.HasPrefix(s.msg, "undefined: ") || strings.HasPrefix(s.msg, "unknown field ") || strings.Contains(s.msg, " undefined (")
	if !unknown || s.offset < 0 || strings.Contains(s.msg, "but have") || strings.Contains(s.msg, "but does have") {
		return ""
	}
	start, end := wordAround(s.src, s.offset)
	word := s.src[start:end]
	nearest := Nearest(word, s.namesAt(start, end))
	// Only a name of the user's own is a likelier meaning than these two.
	if s.msg == "undefined: "+word && (nearest == "" || slices.Contains(builtInNames(), nearest)) {
		if rest := strings.TrimLeft(s.src[end:], " \t"); strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "==") {
			return "to make a new variable, write " + word + " := ..."
		}
		nearest = cmp.Or(strings.Join(inLibraryAs(word), " or "), nearest)
	}
	if nearest == "" {
		return ""
	}
	return "did you mean " + nearest + "?"
}

// nearestPath returns the import path that was probably meant, or "".
func nearestPath(typed string) string {
	for _, path := range stdlib.Paths() {
		if strings.HasSuffix(path, "/"+typed) {
			return path
		}
	}
	return Nearest(typed, stdlib.Paths())
}

// namesAt returns the names that could stand in the place of src[start:end].
func (s mistake) namesAt(start, end int) []string {
	if s.scope != nil {
		specific, general := candidates(s.scope, s.src, start, end)
		if specific != nil {
			return specific
		}
		return general
	}
	// A whole program cannot be probed, so offer the words that occur in it.
	qualifier, _, _ := strings.Cut(strings.TrimPrefix(s.msg, "undefined: "), ".")
	if pkg := libraryPackage(qualifier); pkg != nil && qualifier != s.src[start:end] {
		return exportedNames(pkg)
	}
	var names []string
	for t := range source.Tokens(s.src) {
		if t.Kind == token.IDENT {
			names = append(names, t.Text)
		}
	}
	return append(names, builtInNames()...)
}

// inLibraryAs returns the names, such as math.Sqrt for sqrt, that word could
// mean in the packages that people most often forget to name.
func inLibraryAs(word string) (qualified []string) {
	for _, qualifier := range []string{"connect4", "rama", "joc10", "lab", "fmt", "math", "slices", "strings"} {
		pkg := libraryPackage(qualifier)
		if pkg == nil || len(word) < 3 {
			continue
		}
		for _, name := range exportedNames(pkg) {
			if strings.EqualFold(name, word) {
				qualified = append(qualified, qualifier+"."+name)
			}
		}
	}
	return qualified
}
