package check

// A := that names a variable of an earlier cell.
//
//	[1] var total float64
//	[2] total, n := 7, 2       assigns to total, and defines n
//	[3] total, n := 7, 2       the same again, although n is no longer new
//	[4] total, s := "7", "2"   defines both: "7" is no float64
//
// Go assigns to the old variables of a := if some name in it is new. So does a
// cell, provided that the values fit. Where Go would refuse the statement, a
// cell defines the names again. The exception is cell 3: the scope remembers what
// each list of names last assigned to, so that a cell can be run twice.

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// checkStatements checks a cell's statements as the body of a function in pkg.
// In the unit's Info, a name that a := assigns to is a use, not a definition.
func (e *edit) checkStatements(pkg *assembly, cell *parsedCell, statements []ast.Stmt) (*Unit, []problem) {
	declarations := slices.Clip(pkg.syntax)
	misfits := map[ast.Stmt]bool{}
	for {
		rewritten, assigning := e.separateAssignments(statements, misfits)
		pkg.syntax = declarations
		pkg.addBody(nestRedefinitions(rewritten, cell.file.Pos(cell.file.Size())), cell.file)
		unit, problems := pkg.check()
		failed := slices.IndexFunc(assigning, func(stmt ast.Stmt) bool {
			return slices.ContainsFunc(problems, func(p problem) bool { return stmt.Pos() <= p.pos && p.pos < stmt.End() })
		})
		if failed < 0 {
			return unit, withoutUnusedResult(problems, statements)
		}
		misfits[assigning[failed]] = true
	}
}

// separateAssignments replaces each := that assigns to variables of earlier
// cells by an assignment and a definition. It also returns those that it has
// replaced. It leaves the misfits alone.
func (e *edit) separateAssignments(statements []ast.Stmt, misfits map[ast.Stmt]bool) (rewritten, assigning []ast.Stmt) {
	clear(e.reassigned)
	own := map[string]bool{} // the variables that this cell has defined so far
	for _, stmt := range statements {
		var old []string
		if names := distinctNames(stmt); names != nil {
			if !misfits[stmt] {
				old = e.namesToAssign(names, own)
			}
			e.reassigned[strings.Join(names, ",")] = old
		}
		if len(old) == 0 {
			rewritten = append(rewritten, stmt)
		} else {
			rewritten = append(rewritten, separate(stmt.(*ast.AssignStmt), old)...)
			assigning = append(assigning, stmt)
		}
		for _, id := range definedBy(stmt) {
			own[id.Name] = !slices.Contains(old, id.Name)
		}
	}
	return rewritten, assigning
}

// distinctNames returns the left side of a := with several names, or nil if
// stmt is anything else or Go would refuse that side.
func distinctNames(stmt ast.Stmt) (names []string) {
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok || assign.Tok != token.DEFINE || len(assign.Lhs) < 2 {
		return nil
	}
	for _, left := range assign.Lhs {
		id, ok := left.(*ast.Ident)
		if !ok || id.Name != "_" && slices.Contains(names, id.Name) {
			return nil
		}
		names = append(names, id.Name)
	}
	return names
}

// namesToAssign returns which of the names of a := keep their variables from
// earlier cells.
func (e *edit) namesToAssign(names []string, own map[string]bool) (old []string) {
	someNew := false
	for _, name := range names {
		d := e.lookup(name)
		switch {
		case name == "_" || own[name]:
		case d != nil && d.variable != nil && !d.isResult:
			old = append(old, name)
		default:
			someNew = true
		}
	}
	if someNew {
		return old
	}
	key := strings.Join(names, ",")
	lastTime, ok := e.reassigned[key]
	if !ok {
		lastTime = e.Scope.reassigned[key]
	}
	return slices.DeleteFunc(old, func(name string) bool { return !slices.Contains(lastTime, name) })
}

// separate splits a := in two. The result is only checked and never run, so a
// call may stand in both halves.
//
//	total, n := 7, 2       total = 7; n := 2
//	total, n := f()        total, _ = f(); _, n := f()
func separate(stmt *ast.AssignStmt, old []string) []ast.Stmt {
	assign := &ast.AssignStmt{TokPos: stmt.TokPos, Tok: token.ASSIGN}
	define := &ast.AssignStmt{TokPos: stmt.TokPos, Tok: token.DEFINE}
	paired := len(stmt.Lhs) == len(stmt.Rhs)
	if !paired {
		assign.Rhs, define.Rhs = stmt.Rhs, stmt.Rhs
	}
	for i, left := range stmt.Lhs {
		half, other := define, assign
		if slices.Contains(old, left.(*ast.Ident).Name) {
			half, other = assign, define
		}
		half.Lhs = append(half.Lhs, left)
		if paired {
			half.Rhs = append(half.Rhs, stmt.Rhs[i])
		} else {
			other.Lhs = append(other.Lhs, ident("_", left.Pos()))
		}
	}
	return []ast.Stmt{assign, define}
}
