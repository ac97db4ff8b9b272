package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// An assembly is a package that is put together from the syntax of declarations,
// which may come from several cells.
type assembly struct {
	*edit
	pkg      *types.Package // set by typeCheck
	aliases  []types.Object // made-up names for types that have no usable one; see spell.go
	syntax   []ast.Decl
	declared map[string]*decl

	// override, if set, is asked first what a name from outside the package means.
	override func(name string) (obj types.Object, decided bool)
}

func (e *edit) newAssembly() *assembly {
	return &assembly{edit: e, declared: map[string]*decl{}}
}

// addAll adds declarations. Without bodies, functions are there only for their
// signatures.
func (a *assembly) addAll(decls []*decl, bodies bool) {
	for _, d := range decls {
		a.declared[d.name] = d
	}
	columns := map[constantColumn]*ast.GenDecl{}
	for _, d := range decls {
		switch {
		case d.constant != nil:
			if columns[d.constant.column] == nil {
				columns[d.constant.column] = &ast.GenDecl{Tok: token.CONST}
				a.syntax = append(a.syntax, columns[d.constant.column])
			}
			addConstant(columns[d.constant.column], d.constant)
		case d.typeSpec != nil:
			a.addType(*d.typeSpec)
		case d.variable != nil:
			a.addVariable(d.name, d.variable, d.pos)
		case d.literal != nil:
			a.addLiteral(d)
		case bodies || d.function.Body == nil:
			a.syntax = append(a.syntax, d.function)
		default:
			stub := *d.function // with the body for {}, which suits every signature
			stub.Body = &ast.BlockStmt{List: []ast.Stmt{&ast.ForStmt{Body: new(ast.BlockStmt)}}}
			a.syntax = append(a.syntax, &stub)
		}
	}
}

func (a *assembly) addType(spec ast.TypeSpec) {
	// In type A B, go/types looks for B's declaration in this package, and a type
	// from another cell has none. It does not look inside parentheses.
	if id, ok := spec.Type.(*ast.Ident); ok && a.declared[id.Name] == nil {
		spec.Type = &ast.ParenExpr{Lparen: id.Pos(), X: id, Rparen: id.End()}
	}
	a.syntax = append(a.syntax, &ast.GenDecl{Tok: token.TYPE, Specs: []ast.Spec{&spec}})
}

// addConstant puts c on its original line of a const group, so that iota has the
// same value. Lines above it that are not being checked become _ = 0.
func addConstant(group *ast.GenDecl, c *constant) {
	for len(group.Specs) <= c.iota {
		zero := &ast.BasicLit{Kind: token.INT, Value: "0"}
		group.Specs = append(group.Specs, &ast.ValueSpec{Names: []*ast.Ident{ast.NewIdent("_")}, Values: []ast.Expr{zero}})
	}
	spec := &ast.ValueSpec{Names: []*ast.Ident{c.name}, Type: c.typ, Values: []ast.Expr{c.value}}
	if c.value == nil {
		spec.Type, spec.Values = ast.NewIdent("int"), nil // so that it is reported as missing
	}
	group.Specs[c.iota] = spec
}

func ident(name string, pos token.Pos) *ast.Ident { return &ast.Ident{Name: name, NamePos: pos} }

func (a *assembly) addVariable(name string, t types.Type, pos token.Pos) {
	spec := &ast.ValueSpec{Names: []*ast.Ident{ident(name, pos)}, Type: a.spell(t, pos)}
	a.syntax = append(a.syntax, varStatement(spec).Decl)
}

// addLiteral wraps a literal in a function whose parameters are the variables
// that it captures.
func (a *assembly) addLiteral(d *decl) {
	params := new(ast.FieldList)
	for _, v := range d.literal.captures {
		params.List = append(params.List, &ast.Field{Names: []*ast.Ident{ident(v.Name(), d.pos)}, Type: a.spell(v.Type(), d.pos)})
	}
	value := a.instantiate(d.literal.syntax, d.literal.args, d.pos)
	// SSA would drop an unused literal, so compare it with nil.
	use := &ast.IfStmt{If: d.pos, Cond: &ast.BinaryExpr{X: value, Op: token.EQL, Y: ident("nil", d.pos)}, Body: new(ast.BlockStmt)}
	a.syntax = append(a.syntax, &ast.FuncDecl{
		Name: ident(d.name, d.pos), Type: &ast.FuncType{Func: d.pos, Params: params},
		Body: &ast.BlockStmt{Lbrace: d.pos, List: []ast.Stmt{use}, Rbrace: d.literal.syntax.End()},
	})
}

// addBody adds the function that runs a cell's statements.
func (a *assembly) addBody(statements []ast.Stmt, file *token.File) {
	start := file.Pos(0)
	a.syntax = append(a.syntax, &ast.FuncDecl{
		Name: ident(CellBody, start), Type: &ast.FuncType{Func: start, Params: new(ast.FieldList)},
		Body: &ast.BlockStmt{Lbrace: start, List: statements, Rbrace: file.Pos(file.Size())},
	})
}

// check gives the package the outside objects that it names, and checks it by
// the looser rules of cells.
func (a *assembly) check() (*Unit, []problem) {
	file := &ast.File{Name: ast.NewIdent("main"), Decls: a.syntax}
	unit, problems := a.typeCheck(file)
	if slices.ContainsFunc(problems, isUnkeyedPrivateField) {
		restore := keyLiterals(unit.Info)
		unit, problems = a.typeCheck(file)
		restore()
	}
	unit.Cell = true
	miscounted := slices.ContainsFunc(problems, isWrongValueCount)
	return unit, slices.DeleteFunc(problems, func(p problem) bool {
		return miscounted && isUnkeyedPrivateField(p) || isUnusedVariable(p)
	})
}

func (a *assembly) typeCheck(file *ast.File) (*Unit, []problem) {
	a.pkg = a.newPackage()
	for _, alias := range a.aliases {
		a.pkg.Scope().Insert(alias)
	}
	a.bindNames(file)
	return a.checker.typeCheck(a.pkg, file)
}

// keyLiterals rewrites Pos{1, 2} as Pos{x: 1, y: 2}, for each of the cells' struct
// types, until restore is called. See isUnkeyedPrivateField for the reason.
func keyLiterals(info *types.Info) (restore func()) {
	original := map[*ast.CompositeLit][]ast.Expr{}
	for expr, tv := range info.Types {
		lit, ok := expr.(*ast.CompositeLit)
		if !ok || len(lit.Elts) == 0 {
			continue
		}
		t := tv.Type.Underlying()
		if pointer, ok := t.(*types.Pointer); ok { // the & of an element may be left out
			t = pointer.Elem().Underlying()
		}
		fields, _ := t.(*types.Struct)
		if _, keyed := lit.Elts[0].(*ast.KeyValueExpr); keyed || fields == nil || fields.NumFields() != len(lit.Elts) || fields.Field(0).Pkg().Path() != MainPath {
			continue
		}
		original[lit], lit.Elts = lit.Elts, slices.Clone(lit.Elts)
		for i, value := range lit.Elts {
			lit.Elts[i] = &ast.KeyValueExpr{Key: ident(fields.Field(i).Name(), value.Pos()), Value: value}
		}
	}
	return func() {
		for lit, elements := range original {
			lit.Elts = elements
		}
	}
}

// bindNames puts into the package's scope each older object that file mentions.
func (a *assembly) bindNames(file *ast.File) {
	// A method's type is never bound: go/types would look for its declaration in
	// this package, and crash.
	receivers := map[string]bool{}
	for _, d := range a.declared {
		if d.function != nil && d.function.Recv != nil && len(d.function.Recv.List) > 0 {
			receiver := d.function.Recv.List[0].Type
			receivers[source.FirstName(receiver)] = !strings.Contains(types.ExprString(receiver), ".")
		}
	}
	bind := func(name string, beforeDot bool) {
		if a.declared[name] != nil || receivers[name] || a.pkg.Scope().Lookup(name) != nil {
			return
		}
		obj, decided := types.Object(nil), false
		if a.override != nil {
			obj, decided = a.override(name)
		}
		if !decided {
			obj = a.resolve(a.pkg, name, beforeDot)
		}
		if obj != nil {
			a.pkg.Scope().Insert(obj)
		}
	}
	var visit func(n ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			if id, ok := n.X.(*ast.Ident); ok {
				bind(id.Name, true)
			}
			ast.Inspect(n.X, visit)
			return false
		case *ast.Ident:
			bind(n.Name, false)
		}
		return true
	}
	for _, decl := range file.Decls {
		ast.Inspect(decl, visit)
	}
}

func (a *assembly) objectOf(d *decl, unit *Unit) types.Object {
	if d.function != nil {
		return unit.Info.Defs[d.function.Name]
	}
	return unit.Pkg.Scope().Lookup(d.name)
}
