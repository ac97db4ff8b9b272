package judge

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/catalogue"
	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/puzzles/textfile"
)

// notebookCode returns the Go of a notebook in any form, without its commands,
// and whether the file is one.
func notebookCode(path string) (string, bool) {
	if _, named := notebook.FormOf(path); !named {
		return "", false
	}
	file, err := notebook.ReadFile(path)
	if err != nil || file.Notebook == nil {
		return "", false
	}
	var code strings.Builder
	for _, cell := range file.Notebook.Code() {
		if text := strings.TrimSpace(cell.Source); !strings.HasPrefix(text, ":") && !strings.HasPrefix(text, "!") {
			code.WriteString(cell.Source + "\n")
		}
	}
	return code.String(), true
}

// isMainNotebook reports whether a file is a notebook that defines main.
func isMainNotebook(path string) bool {
	code, _ := notebookCode(path)
	return definesMain(code)
}

func definesMain(code string) bool {
	afterFunc := false
	for t := range source.Tokens(code) {
		if afterFunc && t.Kind == token.IDENT && t.Text == "main" {
			return true
		}
		afterFunc = t.Kind == token.FUNC
	}
	return false
}

// parseGo returns as much of a file as can be parsed, or nil.
func parseGo(path string) *ast.File {
	text, err := textfile.ReadFile(path)
	if err != nil {
		return nil
	}
	file, _ := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution) // building it reports the errors
	return file
}

// ourImports returns the packages of puzzlelab that a Go file, notebook or
// folder imports. A notebook imports a puzzle by using its name.
func ourImports(path string) (paths []string) {
	if code, ok := notebookCode(path); ok {
		return notebookImports(code)
	}
	for _, name := range filesBelow(path) {
		if name != path && !isGoSource(name) {
			continue
		}
		if file := parseGo(name); file != nil {
			for _, spec := range file.Imports {
				imported, _ := strconv.Unquote(spec.Path.Value)
				paths = append(paths, imported)
			}
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !strings.HasPrefix(path, "puzzlelab/") })
}

func notebookImports(code string) (paths []string) {
	tokens, names := slices.Collect(source.Tokens(code)), append(catalogue.Names(), "puzzles")
	selected, declared := map[string]bool{}, map[string]bool{}
	for i, t := range tokens {
		text, _ := strconv.Unquote(t.Text)
		switch {
		case t.Kind == token.STRING && strings.HasPrefix(text, "puzzlelab/"):
			paths = append(paths, text)
		case t.Kind != token.IDENT || !slices.Contains(names, t.Text):
		case i+1 < len(tokens) && tokens[i+1].Kind == token.PERIOD:
			selected[t.Text] = true
		default: // a name that stands alone is the student's own
			declared[t.Text] = true
		}
	}
	for _, name := range names {
		if selected[name] && !declared[name] {
			paths = append(paths, strings.TrimSuffix("puzzlelab/puzzles/"+name, "/puzzles"))
		}
	}
	return paths
}

// puzzleAmong returns the first of the imports that can solve a puzzle, or "".
func puzzleAmong(imports []string) string {
	for _, path := range imports {
		if path == "puzzlelab/puzzles" || slices.Contains(catalogue.Names(), strings.TrimPrefix(path, "puzzlelab/puzzles/")) {
			return path
		}
	}
	return ""
}

func isGoSource(path string) bool {
	name := filepath.Base(path)
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !strings.HasPrefix(name, ".")
}
