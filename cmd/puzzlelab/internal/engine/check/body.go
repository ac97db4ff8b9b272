package check

// A cell's statements.
//
//	n := n + 1                   { var ·0 int; ·0 = n + 1; &n·1 = &·0 }
//	double(n)                    { var ·0 int; ·0 = double(n·1); &it·2 = &·0 }
//
// A variable at the top of a cell is package-level, so that functions and later
// cells can use it. It is made as a local, and takes the old one's place only
// when its statement has run. So the statement itself, and whatever that calls,
// still sees the old one, and a panic leaves the old one as it was.

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A body is the statements of a cell. They are checked twice: as written, to find
// the types of their variables, and then rewritten as above.
type body struct {
	*edit
	cell       *parsedCell
	statements []ast.Stmt
	info       *types.Info // of the first check

	variables []*variable
	defined   map[ast.Stmt][]*variable
	byObject  map[types.Object]*variable
	final     *ast.ExprStmt
	before    map[string]*decl // what the variables' names meant when the cell began
}

// A variable is one that a statement defines.
type variable struct {
	*decl
	id     *ast.Ident // nil for a result
	unique string     // its name in the rewritten statements, such as n·1
}

// inferVariables checks the statements as a function's body, which shows the
// types of the variables, and declares those.
func (e *edit) inferVariables(cell *parsedCell, statements []ast.Stmt) (*body, error) {
	unit, problems := e.checkStatements(e.newAssembly(), cell, statements)
	if err := e.errors(problems).err(); err != nil {
		return nil, err
	}
	b := &body{
		edit: e, cell: cell, statements: statements, info: unit.Info,
		defined: map[ast.Stmt][]*variable{}, byObject: map[types.Object]*variable{}, before: map[string]*decl{},
	}
	for _, stmt := range statements {
		for _, id := range definedBy(stmt) {
			if obj := unit.Info.Defs[id]; obj != nil && id.Name != "_" {
				b.byObject[obj] = b.define(stmt, id.Name, obj.Type(), id.Pos())
				b.byObject[obj].id = id
			}
		}
	}
	b.defineResults()
	return b, e.errors(e.problems).err()
}

// definedBy returns the names on the left of a := or a var.
func definedBy(stmt ast.Stmt) (names []*ast.Ident) {
	if assign, ok := stmt.(*ast.AssignStmt); ok && assign.Tok == token.DEFINE {
		for _, left := range assign.Lhs {
			if id, ok := left.(*ast.Ident); ok {
				names = append(names, id)
			}
		}
	} else if group := genDecl(stmt); group != nil {
		for _, spec := range group.Specs {
			names = append(names, spec.(*ast.ValueSpec).Names...)
		}
	}
	return names
}

// nestRedefinitions opens a block wherever Go would refuse a name as already
// defined. Otherwise := reuses the cell's own variables, as in a function.
func nestRedefinitions(statements []ast.Stmt, end token.Pos) []ast.Stmt {
	defined := map[string]bool{"_": true}
	for i, stmt := range statements {
		names := definedBy(stmt)
		isNew := func(id *ast.Ident) bool { return !defined[id.Name] }
		isTaken := func(id *ast.Ident) bool { return defined[id.Name] && id.Name != "_" }
		if slices.ContainsFunc(names, isTaken) && (genDecl(stmt) != nil || !slices.ContainsFunc(names, isNew)) {
			rest := &ast.BlockStmt{Lbrace: stmt.Pos(), List: nestRedefinitions(statements[i:], end), Rbrace: end}
			return append(statements[:i:i], rest)
		}
		for _, id := range names {
			defined[id.Name] = true
		}
	}
	return statements
}

func (b *body) define(stmt ast.Stmt, name string, t types.Type, pos token.Pos) *variable {
	previous := b.lookup(name)
	if b.fresh[name] && previous.variable == nil {
		b.problems = append(b.problems, problem{pos, name + " redeclared in this cell"})
	}
	if _, ok := b.before[name]; !ok {
		b.before[name] = previous
	}
	v := &variable{decl: &decl{name: name, pos: pos, source: b.cell.text(stmt), variable: t}}
	v.unique = fmt.Sprint(name, mark, len(b.variables))
	if PlainName(name) != "" {
		b.declare(v.decl)
	}
	b.variables, b.defined[stmt] = append(b.variables, v), append(b.defined[stmt], v)
	return v
}

// check rewrites the statements, checks them again and completes the plan.
func (b *body) check(plan *Plan) error {
	pkg := b.newAssembly()
	// Until its statement, a variable's name means what it did before the cell.
	earlier := b.newEdit()
	earlier.imports, earlier.dotted = b.imports, b.dotted
	pkg.override = func(name string) (types.Object, bool) {
		d, redefined := b.before[name]
		if !redefined || PlainName(name) == "" {
			return nil, false
		}
		earlier.changed[name] = d
		return earlier.resolve(pkg.pkg, name, true), true
	}
	for _, d := range inOrder(b.before) {
		if d.variable != nil { // declared again here, since this cell may have rechecked its type
			pkg.addAll([]*decl{d}, true)
		}
	}
	renamed := b.renameVariables()
	marks := b.progressMarks(pkg)
	var rewritten []ast.Stmt
	for _, stmt := range b.statements {
		rewritten = append(rewritten, marks[stmt]...)
		rewritten = append(rewritten, b.rewrite(pkg, stmt)...)
	}
	pkg.addBody(rewritten, b.cell.file)
	unit, problems := pkg.check()
	if err := b.errors(problems).err(); err != nil {
		return err
	}
	for _, id := range renamed {
		id.Name = PlainName(id.Name)
	}
	for _, stmt := range b.statements {
		for _, d := range b.literalsIn(stmt, unit) {
			b.declare(d)
		}
	}
	plan.Units, plan.Body = append(plan.Units, unit), unit
	plan.Progress, _ = unit.Pkg.Scope().Lookup(progressName).(*types.Var)
	b.describe(plan, unit.Pkg.Scope())
	return nil
}

// renameVariables gives each use of the cell's variables the unique name.
func (b *body) renameVariables() (renamed []*ast.Ident) {
	for id, obj := range b.info.Uses {
		if v := b.byObject[obj]; v != nil {
			id.Name, renamed = v.unique, append(renamed, id)
		}
	}
	return renamed
}

// rewrite turns a statement that defines variables into blocks like those at the
// top of this file.
func (b *body) rewrite(pkg *assembly, stmt ast.Stmt) []ast.Stmt {
	variables := b.defined[stmt]
	if len(variables) == 0 {
		return []ast.Stmt{stmt}
	}
	// block returns the block for left := right. It declares a local for each new
	// variable in left, assigns, and makes the locals package-level.
	block := func(left []ast.Expr, right []ast.Expr, pos token.Pos) ast.Stmt {
		var declare, keep []ast.Stmt
		left = slices.Clone(left)
		for i := range left {
			if len(variables) == 0 || variables[0].id != nil && variables[0].id != left[i] {
				continue
			}
			v, local := variables[0], fmt.Sprint(mark, i)
			variables, left[i] = variables[1:], ident(local, v.pos)
			pkg.addVariable(v.unique, v.variable, v.pos)
			pkg.addVariable(AddressPrefix+v.unique, types.NewPointer(v.variable), v.pos)
			declare = append(declare, varStatement(&ast.ValueSpec{Names: []*ast.Ident{ident(local, v.pos)}, Type: pkg.spell(v.variable, v.pos)}))
			address := &ast.UnaryExpr{OpPos: v.pos, Op: token.AND, X: ident(local, v.pos)}
			keep = append(keep, assignment([]ast.Expr{ident(AddressPrefix+v.unique, v.pos)}, []ast.Expr{address}, v.pos))
		}
		if right != nil {
			declare = append(declare, assignment(left, right, pos))
		}
		return &ast.BlockStmt{Lbrace: pos, List: append(declare, keep...), Rbrace: pos}
	}
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		return []ast.Stmt{block(stmt.Lhs, stmt.Rhs, stmt.Pos())}
	case *ast.ExprStmt:
		return []ast.Stmt{block(make([]ast.Expr, len(variables)), []ast.Expr{stmt.X}, stmt.Pos())}
	}
	var blocks []ast.Stmt
	for _, spec := range genDecl(stmt).Specs {
		spec := spec.(*ast.ValueSpec)
		var left []ast.Expr
		for _, name := range spec.Names {
			left = append(left, name)
		}
		if slices.ContainsFunc(spec.Names, func(id *ast.Ident) bool { return id.Name != "_" }) {
			blocks = append(blocks, block(left, spec.Values, spec.Pos()))
		} else {
			blocks = append(blocks, varStatement(spec))
		}
	}
	return blocks
}

func assignment(left, right []ast.Expr, pos token.Pos) ast.Stmt {
	return &ast.AssignStmt{Lhs: left, TokPos: pos, Tok: token.ASSIGN, Rhs: right}
}
