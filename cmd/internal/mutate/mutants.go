package main

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A mutant is a solution's source with one change.
type mutant struct{ source, change string }

// A mutator collects the mutants of one file.
type mutator struct {
	fset    *token.FileSet
	config  types.Config
	source  string
	info    *types.Info
	seen    map[string]bool
	mutants []mutant
}

// mutantsOf returns the solution itself, and then each mutant that compiles.
func mutantsOf(path string) ([]mutant, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m := &mutator{fset: token.NewFileSet(), source: string(text), seen: map[string]bool{string(text): true}}
	m.config.Importer, m.mutants = importer.Default(), []mutant{{source: m.source}}
	m.info = &types.Info{Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}}
	file, err := parser.ParseFile(m.fset, path, text, 0)
	if err != nil {
		return nil, err
	}
	if _, err := m.config.Check("main", m.fset, []*ast.File{file}, m.info); err != nil {
		return nil, err
	}
	ast.Inspect(file, m.visit)
	return m.mutants, nil
}

var otherOperators = map[string]string{
	"<": "<= > !=", "<=": "< == >=", ">": ">= < !=", ">=": "> == <=", "==": "!= <= >=", "!=": "== < >",
	"+": "-", "-": "+", "*": "+", "/": "%", "%": "/", "&&": "||", "||": "&&", "&": "|", "|": "& ^", "<<": ">>", ">>": "<<",
	"+=": "-= =", "-=": "+= =", "|=": "=", "++": "--", "--": "++",
	"true": "false", "false": "true", "min": "max", "max": "min", "break": "continue", "continue": "break",
}

func (m *mutator) visit(node ast.Node) bool {
	swap := func(pos token.Pos, word string) {
		m.replace(pos, pos+token.Pos(len(word)), strings.Fields(otherOperators[word])...)
	}
	switch n := node.(type) {
	case *ast.BinaryExpr:
		swap(n.OpPos, n.Op.String())
		m.replace(n.Pos(), n.End(), m.text(n.X), m.text(n.Y))
	case *ast.UnaryExpr:
		m.replace(n.Pos(), n.End(), m.text(n.X))
	case *ast.AssignStmt:
		swap(n.TokPos, n.Tok.String())
	case *ast.IncDecStmt:
		swap(n.TokPos, n.Tok.String())
	case *ast.BranchStmt:
		swap(n.TokPos, n.Tok.String())
	case *ast.BasicLit:
		if value, err := strconv.Atoi(n.Value); err == nil {
			m.replace(n.Pos(), n.End(), fmt.Sprint("(", value-1, ")"), fmt.Sprint(value+1), "0")
		}
	case *ast.IfStmt:
		m.replace(n.Cond.Pos(), n.Cond.End(), "true || "+m.text(n.Cond), "false && ("+m.text(n.Cond)+")")
	case *ast.Ident:
		swap(n.Pos(), n.Name)
		m.replace(n.Pos(), n.End(), m.lookalikes(n)...)
	case *ast.BlockStmt:
		m.statements(n.List)
	case *ast.CaseClause:
		m.statements(n.Body)
	}
	return true
}

// statements drops each statement, and swaps it with each of the next two.
func (m *mutator) statements(list []ast.Stmt) {
	for i, s := range list {
		m.replace(s.Pos(), s.End(), "if false {\n"+m.text(s)+"\n}")
		for _, later := range list[i+1 : min(len(list), i+3)] {
			between := m.source[m.offset(s.End()):m.offset(later.Pos())]
			m.replace(s.Pos(), later.End(), m.text(later)+between+m.text(s), between+m.text(later)+"\n"+m.text(s))
		}
	}
}

// lookalikes returns the other variables or fields that have the type of the one used.
func (m *mutator) lookalikes(use *ast.Ident) (names []string) {
	used, ok := m.info.Uses[use].(*types.Var)
	for _, object := range m.info.Defs {
		if other, isVar := object.(*types.Var); ok && isVar && other.IsField() == used.IsField() && types.Identical(other.Type(), used.Type()) {
			names = append(names, other.Name())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (m *mutator) offset(pos token.Pos) int { return m.fset.Position(pos).Offset }

func (m *mutator) text(n ast.Node) string { return m.source[m.offset(n.Pos()):m.offset(n.End())] }

// replace adds a mutant for each text that compiles in place of a stretch of the source.
func (m *mutator) replace(from, to token.Pos, texts ...string) {
	for _, text := range texts {
		source := m.source[:m.offset(from)] + text + m.source[m.offset(to):]
		if m.seen[source] {
			continue
		}
		m.seen[source] = true
		file, err := parser.ParseFile(m.fset, "mutant.go", source, 0)
		if err == nil {
			_, err = m.config.Check("main", m.fset, []*ast.File{file}, nil)
		}
		if err == nil {
			change := fmt.Sprintf("%v: %.40q becomes %.40q", m.fset.Position(from), m.source[m.offset(from):m.offset(to)], text)
			m.mutants = append(m.mutants, mutant{source, change})
		}
	}
}
