package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// An assembly is a package that is put together from declarations' syntax.
type assembly struct {
	*edit
	pkg      *types.Package // from when it is checked
	aliases  []types.Object
	syntax   []ast.Decl
	declared map[string]*decl
	outer    func(name string) (obj types.Object, decided bool) // goes before the edit's own meaning of a name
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
			endless := *d.function
			endless.Body = &ast.BlockStmt{List: []ast.Stmt{&ast.ForStmt{Body: new(ast.BlockStmt)}}}
			a.syntax = append(a.syntax, &endless)
		}
	}
}

func (a *assembly) addType(spec ast.TypeSpec) {
	// go/types looks for the declaration of a bare name, and finds none for a
	// type of another cell.
	if id, ok := spec.Type.(*ast.Ident); ok && a.declared[id.Name] == nil {
		spec.Type = &ast.ParenExpr{Lparen: id.Pos(), X: id, Rparen: id.End()}
	}
	a.syntax = append(a.syntax, &ast.GenDecl{Tok: token.TYPE, Specs: []ast.Spec{&spec}})
}

// addConstant puts c at its place in a group, with blanks for those above it
// that are not being checked.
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

// addLiteral wraps a literal in a function that has what it captures.
func (a *assembly) addLiteral(d *decl) {
	params := new(ast.FieldList)
	for _, v := range d.literal.captures {
		params.List = append(params.List, &ast.Field{Names: []*ast.Ident{ident(v.Name(), d.pos)}, Type: a.spell(v.Type(), d.pos)})
	}
	value := a.instantiate(d.literal.syntax, d.literal.args, d.pos)
	// A comparison is a use that SSA keeps.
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
	if slices.ContainsFunc(problems, isForeignField) {
		restore := keyLiterals(unit.Info)
		unit, problems = a.typeCheck(file)
		restore()
	}
	unit.Cell = true
	miscounted := slices.ContainsFunc(problems, func(p problem) bool { return strings.Contains(p.msg, " values in struct literal") })
	return unit, slices.DeleteFunc(problems, func(p problem) bool {
		return miscounted && isForeignField(p) || strings.Contains(p.msg, "declared and not used")
	})
}

func (a *assembly) typeCheck(file *ast.File) (*Unit, []problem) {
	a.pkg = types.NewPackage(MainPath, "main")
	for _, alias := range a.aliases {
		a.pkg.Scope().Insert(alias)
	}
	a.bindNames(file)
	return a.checker.typeCheck(a.pkg, file)
}

// In one place go/types tells packages apart by more than their path: it
// refuses Pos{1, 2} if the fields are unexported and Pos is from another cell.
func isForeignField(p problem) bool {
	return strings.HasPrefix(p.msg, "implicit assignment to unexported field")
}

// keyLiterals gives such literals their keys, until restore is called.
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
		if _, keyed := lit.Elts[0].(*ast.KeyValueExpr); keyed || fields == nil || fields.NumFields() != len(lit.Elts) || IsLibrary(fields.Field(0).Pkg()) {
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

func (a *assembly) bindNames(file *ast.File) {
	// go/types would look for the declaration of a method's type, and crash.
	receivers := map[string]bool{}
	for _, d := range a.declared {
		if d.function != nil && d.function.Recv != nil && len(d.function.Recv.List) > 0 {
			receiver := d.function.Recv.List[0].Type
			receivers[firstIdent(receiver)] = !strings.Contains(types.ExprString(receiver), ".")
		}
	}
	bind := func(name string, beforeDot bool) {
		if a.declared[name] != nil || receivers[name] || a.pkg.Scope().Lookup(name) != nil {
			return
		}
		obj, decided := types.Object(nil), false
		if a.outer != nil {
			obj, decided = a.outer(name)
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
