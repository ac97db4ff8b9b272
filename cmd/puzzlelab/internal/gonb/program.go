package gonb

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// gonb builds and runs a new program for each cell, of all the declarations so
// far and that cell's main. So every variable starts afresh, and the functions
// called init or init_NAME run again. In our one session, the same is had by
// adding those declarations to each later cell:
//
//	func f() int { return 2 }          func f() int { return 2 }
//	                                   /* a.ipynb[1]:3 */ var a = f()
//	                                   /* a.ipynb[2]:1 */ func init() { init_log() }
//
// The comments are for an error that quotes such a line. reach.go says which
// variables a cell can do without.

// A program is the declarations that each later cell repeats.
type program []repeated

// A repeated declaration stays until one of its names is declared again.
type repeated struct {
	source string
	names  []string
	lazy   bool // it has no effects, so only a cell that can reach it needs it
}

// The declarations of one cell.
type declarations struct {
	names   []string
	own     program // those that the cell runs as it stands
	missing program // the calls of its init_NAME functions
	main    *Cell   // a call of its main function, if it has one
}

// declarationsOf adds what a cell's declarations mention to m. It reports false
// for a cell that has statements or mistakes.
func declarationsOf(cell Cell, m mentions) (d declarations, ok bool) {
	text := "package p;" + source.WithoutHeader(cell.Source)
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", text, parser.SkipObjectResolution)
	if err != nil {
		m.add(cell.Source, "")
		return d, false
	}
	lineOf := func(n ast.Node) int { return cell.Line + files.PositionFor(n.Pos(), false).Line - 1 }
	sourceOf := func(n ast.Node) string { return text[n.Pos()-file.FileStart : n.End()-file.FileStart] }
	repeat := func(n ast.Node, source string, names ...*ast.Ident) repeated {
		r := repeated{source: fmt.Sprintf("/* %s:%d */ %s", filepath.Base(cell.Name), lineOf(n), source)}
		for _, name := range names {
			r.names = append(r.names, name.Name)
		}
		return r
	}
	d.names = source.Declared(cell.Source)
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					m.add(sourceOf(spec), spec.Name.Name)
				case *ast.ValueSpec:
					r := repeat(spec, "var "+sourceOf(spec), spec.Names...)
					r.lazy = !mayHaveEffects(spec)
					if decl.Tok == token.VAR {
						d.own = append(d.own, r)
					}
					m.add(sourceOf(spec), r.names...)
				}
			}
		case *ast.FuncDecl:
			m.add(sourceOf(decl), owner(decl))
			switch name := decl.Name.Name; {
			case decl.Recv != nil:
			case name == "main":
				call := cell.at(lineOf(decl), "main()")
				d.main = &call
			case name == "init":
				d.names = append(d.names, name)
				d.own = append(d.own, repeat(decl, sourceOf(decl), decl.Name))
			case strings.HasPrefix(name, "init_"):
				d.missing = append(d.missing, repeat(decl, "func init() { "+name+"() }", decl.Name))
			}
		}
	}
	return d, true
}

// without returns the program without the declarations of some names.
func (p program) without(names []string) program {
	return slices.DeleteFunc(slices.Clone(p), func(r repeated) bool {
		return slices.ContainsFunc(r.names, func(name string) bool { return slices.Contains(names, name) })
	})
}

// start does all that comes before a cell's main, and reports whether to go on.
// The code is all else that the cell will run.
func (p *program) start(cell Cell, d declarations, code string, m mentions, r Runner) bool {
	added := append(p.without(d.names), d.missing...)
	roots := []string{cell.Source, code}
	for _, declaration := range added {
		if !declaration.lazy {
			roots = append(roots, declaration.source)
		}
	}
	reached := m.reachedFrom(strings.Join(roots, "\n"))
	lines := []string{cell.Source}
	for _, declaration := range added {
		if !declaration.lazy || slices.ContainsFunc(declaration.names, func(name string) bool { return reached[name] }) {
			lines = append(lines, declaration.source)
		}
	}
	if !r.Run(cell.at(cell.Line, strings.Join(lines, "\n"))) {
		return false
	}
	*p = append(added, d.own...)
	return true
}
