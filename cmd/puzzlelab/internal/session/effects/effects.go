// Package effects works out, from the text of a session's cells, which variables
// each statement may read and change, and whether it may go differently when it
// runs again. A replay uses that to name the values that it may have changed.
//
//	[1] best := 0                         sets best
//	[2] func try() { best = rand.Int() }
//	[3] for { try() }                     uses try, and so changes best
//	[4] answer := best                    uses best, sets answer
//
// The answers err on the side of "may". A variable that holds a pointer, slice
// or map counts as changed wherever that reference is handed on, and a call
// through an interface counts as a call of every method of that name.
package effects

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// Streams stands, as a variable, for the random numbers and standard input of a
// cell. What a statement gets from those depends on what earlier ones took.
const Streams = "the cell's streams"

// Effects are what a piece of code may do. Names are package-level ones. A method
// is "T.M", and ".M" stands for every method called M.
type Effects struct {
	Uses    map[string]bool
	Changes map[string]Change

	// Varies says why the code may go differently each time, as in "reads the
	// clock". It is empty if there is no such reason.
	Varies string

	// ReadsFiles is set for the calls whose files a session keeps track of. Other
	// reads of files count under Varies.
	ReadsFiles bool
}

// A Change describes a variable that code may change.
type Change struct {
	MayShare  bool // afterwards it may share memory with the other variables for which this is set
	holdsCode bool // it can hold a func value
}

func newEffects() *Effects { return &Effects{Uses: map[string]bool{}, Changes: map[string]Change{}} }

func (e *Effects) change(name string, c Change) {
	old := e.Changes[name]
	e.Changes[name] = Change{old.MayShare || c.MayShare, old.holdsCode || c.holdsCode}
}

func (e *Effects) add(other *Effects) {
	maps.Copy(e.Uses, other.Uses)
	for name, c := range other.Changes {
		e.change(name, c)
	}
	e.Varies = cmp.Or(e.Varies, other.Varies)
	e.ReadsFiles = e.ReadsFiles || other.ReadsFiles
}

// A Statement is one at the top level of a cell, with the effects of all that it
// may call.
type Statement struct {
	Effects
	End     int      // its offset in the cell
	Sets    []string // the variables that get a whole new value; they are among Changes
	Defines bool     // those are new variables, which share nothing with older ones of their names
}

// An Index knows the code of the cells that it has been shown. The zero value is
// an empty one.
type Index struct {
	// code has the effects of each function, method, constant and type, and of
	// the func values that each variable may hold. It leaves out what they call.
	code map[string]*Effects
}

// Add takes the next cell. It returns its statements, and the names of its
// functions, methods, constants and types.
func (x *Index) Add(cell *check.Probe) (statements []Statement, declared []string) {
	if x.code == nil {
		x.code = map[string]*Effects{}
	}
	s := scanner{info: cell.Info, own: map[types.Object]bool{}}
	var running []ast.Node
	for _, node := range cell.Nodes {
		if names, defines := setBy(node); defines {
			for _, id := range names {
				s.own[cell.Info.Defs[id]] = true
			}
		}
	}
	for _, node := range cell.Nodes {
		names := declaredBy(node)
		if _, isImport := node.(*ast.ImportSpec); names == nil && !isImport {
			running = append(running, node)
		}
		for _, name := range names {
			x.code[name] = s.scan(node)
		}
		declared = append(declared, names...)
		if fn, ok := node.(*ast.FuncDecl); ok && fn.Recv != nil {
			x.codeOf("." + fn.Name.Name).Uses[names[0]] = true
		}
	}
	for _, node := range running {
		statement := x.statement(s, node, node == running[len(running)-1])
		statement.End = int(node.End() - cell.Pos(0))
		statements = append(statements, statement)
	}
	return statements, declared
}

func (x *Index) codeOf(name string) *Effects {
	if x.code[name] == nil {
		x.code[name] = newEffects()
	}
	return x.code[name]
}

func (x *Index) statement(s scanner, node ast.Node, last bool) Statement {
	direct := s.scan(node)
	var statement Statement
	names, defines := setBy(node)
	for _, id := range names {
		statement.Sets = append(statement.Sets, id.Name)
		direct.change(id.Name, changeOf(s.info.TypeOf(id)))
	}
	statement.Defines = defines
	if final, ok := node.(*ast.ExprStmt); ok && last && s.givesValue(final.X) {
		statement.Sets, statement.Defines = []string{"it"}, true
		direct.change("it", changeOf(s.info.TypeOf(final.X)))
	}
	statement.Effects = *x.withCallees(direct)

	// The func values that it makes or handles may end up in its variables.
	stored := newEffects()
	for n := range ast.Preorder(node) {
		if literal, ok := n.(*ast.FuncLit); ok {
			stored.add(s.scan(literal))
		}
	}
	for name := range direct.Uses {
		if x.code[name] != nil {
			stored.Uses[name] = true
		}
	}
	for _, name := range statement.Sets {
		if !statement.Uses[name] {
			delete(x.code, name)
		}
	}
	for name, c := range statement.Changes {
		if c.holdsCode {
			x.codeOf(name).add(stored)
		}
	}
	return statement
}

// withCallees adds to e the effects of all the code that it leads to.
func (x *Index) withCallees(e *Effects) *Effects {
	all := newEffects()
	all.add(e)
	// In order, so that the first reason to vary is always the same one.
	for queue := slices.Sorted(maps.Keys(e.Uses)); len(queue) > 0; queue = queue[1:] {
		code := x.code[queue[0]]
		if code == nil {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(code.Uses)) {
			if !all.Uses[name] {
				queue = append(queue, name)
			}
		}
		all.add(code)
	}
	return all
}

// declaredBy returns the names of a declaration that runs nothing, or else nil.
func declaredBy(node ast.Node) (names []string) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Recv != nil {
			for n := range ast.Preorder(node.Recv) {
				if field, ok := n.(*ast.Field); ok {
					return []string{source.FirstName(field.Type) + "." + node.Name.Name}
				}
			}
		}
		if node.Recv != nil || node.Name.Name != "init" {
			return []string{node.Name.Name}
		}
	case *ast.DeclStmt:
		group, _ := node.Decl.(*ast.GenDecl)
		if group != nil && group.Tok != token.VAR {
			for _, id := range namesIn(group) {
				names = append(names, id.Name)
			}
		}
	}
	return names
}

func namesIn(group *ast.GenDecl) (names []*ast.Ident) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			names = append(names, spec.Names...)
		case *ast.TypeSpec:
			names = append(names, spec.Name)
		}
	}
	return names
}

// setBy returns the variables to which a statement gives a whole new value, and
// whether it defines them.
func setBy(node ast.Node) (names []*ast.Ident, defines bool) {
	switch node := node.(type) {
	case *ast.DeclStmt:
		if group, ok := node.Decl.(*ast.GenDecl); ok && group.Tok == token.VAR {
			names, defines = namesIn(group), true
		}
	case *ast.AssignStmt:
		defines = node.Tok == token.DEFINE
		for _, left := range node.Lhs {
			if id, ok := left.(*ast.Ident); ok && (defines || node.Tok == token.ASSIGN) {
				names = append(names, id)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(names), func(id *ast.Ident) bool { return id.Name == "_" }), defines
}
