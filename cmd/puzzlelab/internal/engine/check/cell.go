package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A Plan is a checked cell, or the undoing of part of one.
type Plan struct {
	Packages []*Unit // the user's packages that it needs, in the order of their initialisation

	Units  []*Unit // to be added to the program in this order
	Body   *Unit   // the one that has the function CellBody, if there is anything to run
	Notes  []string
	Mended []string // earlier notes that no longer hold
	Broken []Breakage

	Defines []Definition // the variables that the statements define, in order
	Results []*types.Var // the values of a final expression
	Quiet   bool         // of the results, only an error is worth showing
	Errors  []*types.Var // variables that are assigned an error from a call

	// Progress holds the offset in the source before which every statement has
	// finished. It is nil if there is only one statement.
	Progress *types.Var
}

// A Breakage is a function that compiled once and no longer does.
type Breakage struct {
	Func    *types.Func // as last checked; nil for a literal
	Literal token.Pos
	Err     error
}

// A Definition is a variable of a cell. It exists once its statement has run.
type Definition struct {
	Var      *types.Var
	Replaces *types.Var // an older variable of this name that can then be freed, or nil

	decl     *decl
	previous *decl
}

// Add checks a cell and makes its declarations the newest. If it returns an
// error, which is an [Errors], nothing has changed.
//
// The types of the cell's variables are needed to check its functions, and the
// signatures of those are needed to find the types. So there are up to four
// checks: of the declarations without bodies, of the statements as written, of
// the declarations with the new variables, and of the statements rewritten.
func (s *Scope) Add(c Cell) (*Plan, error) {
	if err := checkSize(c.Name, len(c.Source)); err != nil {
		return nil, err
	}
	cell := s.checker.parseCell(c)
	if err := cell.errors.err(); err != nil {
		return nil, err
	}
	e, plan := s.newEdit(), new(Plan)
	statements := e.addDeclarations(cell)
	if err := e.errors(e.problems).err(); err != nil {
		return nil, err
	}
	var body *body
	if len(statements) > 0 {
		if _, err := e.checkDeclarations(false); err != nil {
			return nil, err
		}
		var err error
		body, err = e.inferVariables(cell, statements)
		if err != nil {
			return nil, err
		}
	}
	declarations, err := e.checkDeclarations(true)
	if err != nil {
		return nil, err
	}
	if declarations != nil {
		plan.Units = append(plan.Units, declarations)
	}
	if body != nil {
		if err := body.check(plan); err != nil {
			return nil, err
		}
	}
	if cell.program && e.fresh["main"] && !slices.ContainsFunc(statements, func(stmt ast.Stmt) bool { return genDecl(stmt) == nil }) {
		plan.Notes = append(plan.Notes, "the program is declared; main() runs it")
	}
	return plan, e.commit(plan)
}

// Undo takes back the definitions whose statements never ran, because their cell
// stopped early. Each name gets the last meaning that did take effect.
func (s *Scope) Undo(all []Definition, happened func(Definition) bool) (*Plan, error) {
	e, plan := s.newEdit(), new(Plan)
	settled := map[string]bool{}
	for i, def := range slices.Backward(all) {
		name := def.decl.name
		first := !slices.ContainsFunc(all[:i], func(other Definition) bool { return other.decl.name == name })
		switch {
		case settled[name] || PlainName(name) == "":
		case happened(def):
			settled[name] = true
			if current := s.decls[name]; current == nil || current.serial != def.decl.serial {
				e.restore(name, def.decl)
			}
		case first:
			e.restore(name, def.previous)
		}
	}
	unit, err := e.checkDeclarations(true)
	if err != nil {
		return nil, err
	}
	if unit != nil {
		plan.Units = []*Unit{unit}
	}
	return plan, e.commit(plan)
}
