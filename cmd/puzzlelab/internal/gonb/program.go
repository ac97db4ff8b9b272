package gonb

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// gonb builds and runs a new program for each cell, of all the declarations so
// far and that cell's main. So every variable starts afresh, and the functions
// called init or init_NAME run again. In our one session, the same is had by
// repeating those declarations and calls.

// A program is what has to be repeated before each cell.
type program struct {
	vars  [][]piece // those of each cell
	inits []piece   // the declaration of init, and a call of each init_NAME
}

// A piece is source that belongs to some names.
type piece struct {
	Cell
	names []string
}

// The declarations of one cell.
type declarations struct {
	names       []string
	vars, inits []piece
	main        *Cell // a call of its main function, if it has one
}

// declarationsOf reports false for a cell that has statements or mistakes.
func declarationsOf(cell Cell) (d declarations, ok bool) {
	text := "package p;" + source.WithoutHeader(cell.Source)
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", text, parser.SkipObjectResolution)
	if err != nil {
		return d, false
	}
	at := func(n ast.Node, source string) Cell {
		return cell.at(cell.Line+files.PositionFor(n.Pos(), false).Line-1, source)
	}
	sourceOf := func(n ast.Node) string { return text[n.Pos()-file.FileStart : n.End()-file.FileStart] }
	d.names = source.Declared(cell.Source)
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if value, isValue := spec.(*ast.ValueSpec); isValue && decl.Tok == token.VAR {
					p := piece{Cell: at(spec, "var "+sourceOf(spec))}
					for _, name := range value.Names {
						p.names = append(p.names, name.Name)
					}
					d.vars = append(d.vars, p)
				}
			}
		case *ast.FuncDecl:
			name := decl.Name.Name
			call := at(decl, name+"()")
			switch {
			case decl.Recv != nil:
			case name == "main":
				d.main = &call
			case name == "init":
				d.names = append(d.names, name)
				d.inits = append(d.inits, piece{at(decl, sourceOf(decl)), []string{name}})
			case strings.HasPrefix(name, "init_"):
				d.inits = append(d.inits, piece{call, []string{name}})
			}
		}
	}
	return d, true
}

// forget stops repeating what belongs to any of the names.
func (p *program) forget(names []string) {
	belongs := func(old piece) bool {
		return slices.ContainsFunc(old.names, func(name string) bool { return slices.Contains(names, name) })
	}
	p.inits = slices.DeleteFunc(slices.Clone(p.inits), belongs)
	p.vars = slices.Clone(p.vars)
	for i, pieces := range p.vars {
		p.vars[i] = slices.DeleteFunc(slices.Clone(pieces), belongs)
	}
	p.vars = slices.DeleteFunc(p.vars, func(pieces []piece) bool { return len(pieces) == 0 })
}

// start does all that comes before a cell's main, and reports whether to go on.
func (p *program) start(cell Cell, d declarations, r Runner) bool {
	next := *p
	next.forget(d.names)
	for _, pieces := range next.vars {
		if !r.Run(joined(pieces)) {
			return false
		}
	}
	if !r.Run(cell) {
		return false
	}
	*p = program{append(next.vars, d.vars), append(next.inits, d.inits...)}
	p.forget(nil) // which drops an empty list of variables
	for _, init := range p.inits {
		hasJustRun := init.names[0] == "init" && slices.Contains(d.names, "init")
		if !hasJustRun && !r.Run(init.Cell) {
			return false
		}
	}
	return true
}

// joined returns the pieces of one cell as a cell again, each on its own line
// number, so that they run in the order that they need.
func joined(pieces []piece) Cell {
	var text strings.Builder
	line := pieces[0].Line
	for _, p := range pieces {
		text.WriteString(strings.Repeat("\n", p.Line-line) + p.Source + ";")
		line = p.Line + strings.Count(p.Source, "\n")
	}
	return pieces[0].at(pieces[0].Line, text.String())
}
