package check

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A Cell is one input of a session.
type Cell struct {
	Name   string // what errors call it: "[3]", or a file's name
	Line   int    // the number of its first line; 0 means 1
	Source string
}

// A Scope holds what the cells of a session have declared.
type Scope struct{}

// A Decl describes the newest declaration of a name.
type Decl struct {
	Name   string       // "Type.Method" for a method
	Object types.Object // nil while it is broken
	Source string       // the text that declared it, with its doc comment
	Pos    token.Position
	Broken error // why it no longer compiles
}

// Decls returns the declarations in the order in which they were made.
func (s *Scope) Decls() []Decl { return nil }

// Lookup returns what a name means in the next cell: a declaration, a
// *types.PkgName (imported or automatic), a predeclared object, or nil.
func (s *Scope) Lookup(name string) types.Object { return nil }

// A Probe is a cell that was checked as far as its errors allow, and not kept.
type Probe struct {
	Fset   *token.FileSet
	Pkg    *types.Package // its scope holds only the names that the cell mentions
	Info   *types.Info    // Types, Defs, Uses, Selections, Instances and Scopes
	Nodes  []ast.Node     // the cell's declarations and statements
	Errors Errors
	file   *token.File
}

// Pos returns the position of a byte offset in the probed source.
func (p *Probe) Pos(offset int) token.Pos { return p.file.Pos(offset) }

// Probe checks source as a cell, going on past syntax and type errors.
func (s *Scope) Probe(source string) *Probe { return &Probe{} }
