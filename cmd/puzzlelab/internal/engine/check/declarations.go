package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/stdlib"
)

// A constant is one name of a const declaration, with the type and value that
// it may repeat from an earlier line.
type constant struct {
	name       *ast.Ident
	typ, value ast.Expr // either may be nil
	column     constantColumn
	iota       int
}

// A constantColumn is the n'th name on each line of a const group. The constants
// of a column are declared as one group, so that iota counts as it did.
type constantColumn struct {
	group *ast.GenDecl
	index int
}

// A literal is code without a name that a stored func value may still run: a func
// literal in a cell's statements or in a replaced function, or an instance of a
// generic function. It is kept as a declaration with a made-up name, so that it is
// checked again, like a function, when something that it uses is redefined.
type literal struct {
	syntax   ast.Expr
	captures []*types.Var
	args     []types.Type // of an instance
}

// addDeclarations adds a cell's imports, constants, types and functions,
// and returns the statements that are left to run.
func (e *edit) addDeclarations(cell *parsedCell) []ast.Stmt {
	for _, spec := range cell.imports {
		e.addImport(spec)
	}
	var statements, inits []ast.Stmt
	for _, stmt := range cell.statements {
		switch group := genDecl(stmt); {
		case group == nil || group.Tok == token.VAR:
			statements = append(statements, stmt)
		case group.Tok == token.CONST:
			e.addConstants(cell, group)
		default:
			for _, spec := range group.Specs {
				spec, source := spec.(*ast.TypeSpec), cell.text(group)
				if group.Lparen.IsValid() {
					source = "type " + cell.source[cell.file.Offset(spec.Pos()):min(len(cell.source), cell.file.Offset(spec.End()))]
				}
				e.add(&decl{name: spec.Name.Name, pos: spec.Name.Pos(), source: source, typeSpec: spec})
			}
		}
	}
	for _, fn := range cell.funcs {
		if fn.Name.Name == "init" && fn.Recv == nil && fn.Body != nil {
			call := &ast.CallExpr{Fun: &ast.FuncLit{Type: fn.Type, Body: fn.Body}, Lparen: fn.Name.Pos(), Rparen: fn.Body.Rbrace}
			inits = append(inits, &ast.ExprStmt{X: call})
		} else {
			e.addFunction(cell, fn)
		}
	}
	e.pinShadowedPackages(statements)
	// A cell starts as a program does: its first variables, then init.
	n := slices.IndexFunc(statements, func(stmt ast.Stmt) bool { return genDecl(stmt) == nil })
	if n < 0 {
		n = len(statements)
	}
	return slices.Concat(e.inDependencyOrder(statements[:n]), inits, statements[n:])
}

// pinShadowedPackages lets rand := rand.New(...) run a second time, when rand is
// already a variable. Up to that statement, rand.X is taken to mean the package
// if the old variable has no field or method X.
func (e *edit) pinShadowedPackages(statements []ast.Stmt) {
	for i, stmt := range statements {
		for _, id := range definedBy(stmt) {
			path, isPackage := e.packagePath(id.Name)
			old := e.lookup(id.Name)
			if !isPackage || old == nil || old.variable == nil {
				continue
			}
			for n := range ast.Preorder(&ast.BlockStmt{List: statements[:i+1]}) {
				selector, ok := n.(*ast.SelectorExpr)
				if !ok {
					continue
				}
				if x, ok := selector.X.(*ast.Ident); ok && x.Name == id.Name && selector.Sel.IsExported() {
					if member, _, _ := types.LookupFieldOrMethod(old.variable, true, nil, selector.Sel.Name); member == nil {
						x.Name = pinnedName(x.Name, path)
					}
				}
			}
		}
	}
}

// packagePath returns the package of a name, whether or not it has been imported.
func (e *edit) packagePath(name string) (string, bool) {
	if path, ok := e.imports[name]; ok {
		return path, true
	}
	return stdlib.PathOf(name)
}

func genDecl(stmt ast.Stmt) *ast.GenDecl {
	if stmt, ok := stmt.(*ast.DeclStmt); ok {
		group, _ := stmt.Decl.(*ast.GenDecl)
		return group
	}
	return nil
}

func (e *edit) add(d *decl) {
	if d.name != "_" {
		e.declare(d)
	}
}

func (e *edit) addImport(spec *ast.ImportSpec) {
	path, lib := importPath(spec), e.importPackage(spec)
	if lib == nil {
		return
	}
	name := lib.Name()
	if spec.Name != nil {
		name = spec.Name.Name
	}
	switch name {
	case "_":
	case ".":
		e.dotted = append(slices.Clip(e.dotted), path)
	default:
		e.imports[name] = path
		if e.decls[name] != nil {
			e.changed[name] = nil
		}
	}
}

func (e *edit) addConstants(cell *parsedCell, group *ast.GenDecl) {
	inherited := new(ast.ValueSpec)
	for iota, spec := range group.Specs {
		spec := spec.(*ast.ValueSpec)
		if spec.Type != nil || spec.Values != nil {
			inherited = spec
		}
		if len(inherited.Values) > len(spec.Names) {
			e.problems = append(e.problems, problem{spec.Pos(), "extra init expr"})
		}
		for i, name := range spec.Names {
			c := &constant{name: name, typ: inherited.Type, column: constantColumn{group, i}, iota: iota}
			if i < len(inherited.Values) {
				c.value = inherited.Values[i]
			}
			e.add(&decl{name: name.Name, pos: name.Pos(), source: cell.text(group), constant: c})
		}
	}
}

func (e *edit) addFunction(cell *parsedCell, fn *ast.FuncDecl) {
	d := &decl{name: fn.Name.Name, pos: fn.Name.Pos(), source: cell.text(fn), function: fn}
	switch {
	case fn.Recv != nil:
		d.name = e.receiverName(fn.Recv) + "." + d.name
	case fn.Type.TypeParams == nil:
		d.signature = types.ExprString(fn.Type)
	}
	e.add(d)
}

// receiverName returns the type that a method belongs to.
func (e *edit) receiverName(receiver *ast.FieldList) string {
	if len(receiver.List) == 0 {
		return "_"
	}
	name := source.FirstName(receiver.List[0].Type)
	for range len(e.decls) + len(e.changed) { // aliases may form a cycle
		d := e.lookup(name)
		if d == nil || d.typeSpec == nil || !d.typeSpec.Assign.IsValid() || e.lookup(source.FirstName(d.typeSpec.Type)) == nil {
			break
		}
		name = source.FirstName(d.typeSpec.Type)
	}
	return name
}

// inDependencyOrder puts var declarations in the order in which a program would
// run them, which only the type checker can tell.
func (e *edit) inDependencyOrder(statements []ast.Stmt) []ast.Stmt {
	pkg := e.newAssembly()
	var specs []*ast.ValueSpec
	for _, stmt := range statements {
		pkg.syntax = append(pkg.syntax, genDecl(stmt))
		for _, spec := range genDecl(stmt).Specs {
			specs = append(specs, spec.(*ast.ValueSpec))
		}
		for _, id := range definedBy(stmt) {
			if id.Name != "_" && (pkg.declared[id.Name] != nil || e.fresh[id.Name]) {
				return statements // a name is declared twice, so keep the written order
			}
			pkg.declared[id.Name] = new(decl)
		}
	}
	if len(specs) < 2 {
		return statements
	}
	pkg.addAll(inOrder(e.changed), true)
	unit, _ := pkg.check() // the later checks report its errors
	turn := map[token.Pos]int{}
	for i, initializer := range unit.Info.InitOrder {
		turn[initializer.Lhs[0].Pos()] = i + 1
	}
	slices.SortStableFunc(specs, func(a, b *ast.ValueSpec) int { return turn[a.Pos()] - turn[b.Pos()] })
	ordered := make([]ast.Stmt, len(specs))
	for i, spec := range specs {
		ordered[i] = varStatement(spec)
	}
	return ordered
}

func varStatement(spec *ast.ValueSpec) *ast.DeclStmt {
	return &ast.DeclStmt{Decl: &ast.GenDecl{TokPos: spec.Pos(), Tok: token.VAR, Specs: []ast.Spec{spec}}}
}

// nodes returns the syntax that the user wrote for d.
func (d *decl) nodes() []ast.Node {
	switch {
	case d.constant != nil:
		return slices.DeleteFunc([]ast.Node{d.constant.name, d.constant.typ, d.constant.value}, func(n ast.Node) bool { return n == nil })
	case d.typeSpec != nil:
		return []ast.Node{d.typeSpec}
	case d.function != nil:
		return []ast.Node{d.function}
	case d.literal != nil:
		return []ast.Node{d.literal.syntax}
	}
	return nil
}

// implicitTypes returns the types that d depends on but that its syntax lacks.
func (d *decl) implicitTypes() []types.Type {
	switch {
	case d.variable != nil:
		return []types.Type{d.variable}
	case d.literal != nil:
		return d.literal.args
	}
	return nil
}

func (d *decl) contains(pos token.Pos) bool {
	return pos == d.pos || slices.ContainsFunc(d.nodes(), func(n ast.Node) bool { return n.Pos() <= pos && pos < n.End() })
}

func (d *decl) identifiers() []string {
	var names []string
	for _, node := range d.nodes() {
		for n := range ast.Preorder(node) {
			if id, ok := n.(*ast.Ident); ok {
				names = append(names, id.Name)
			}
		}
	}
	return names
}
