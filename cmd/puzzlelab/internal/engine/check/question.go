package check

// Go that is run in a stopped call.
//
//	n++; s := name[n:]; len(s)      func(·0 *int, ·1 *string) (·out []any) {
//	                                    (*·0)++; s := (*·1)[(*·0):]; ·r0 := len(s)
//	                                    ·out = []any{&s, &·r0}; return
//	                                }
//
// The statements are checked as written, in a scope that holds the call's variables,
// and then again as a function of pointers to the variables that they use.

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
)

// ScopeOf returns a scope with the names of one of the user's packages, and the
// imports of one of its files. It serves for [Scope.With].
func (c *Checker) ScopeOf(pkg *types.Package, file *types.Scope) *Scope {
	s := c.NewScope()
	s.path = pkg.Path()
	for _, scope := range []*types.Scope{pkg.Scope(), file} {
		for _, name := range scope.Names() {
			switch obj := scope.Lookup(name).(type) {
			case *types.Label:
			case *types.PkgName:
				path := obj.Imported().Path()
				s.imports[name] = path
				if IsUsers(obj.Imported()) {
					s.packages[path] = &Unit{Pkg: obj.Imported()}
				}
			default:
				s.decls[name] = &decl{name: name, pos: obj.Pos(), object: obj}
			}
		}
	}
	return s
}

// With returns a copy of the scope in which the objects hide those of their names.
// Questions and probes may be checked in it, but no cell may be added.
func (s *Scope) With(objects []types.Object) *Scope {
	inner := *s
	inner.decls = maps.Clone(s.decls)
	for _, obj := range objects {
		inner.decls[obj.Name()] = &decl{name: obj.Name(), pos: obj.Pos(), object: obj}
	}
	return &inner
}

// A Question is checked Go, ready to run in a stopped call.
type Question struct {
	Unit *Unit

	// Func takes a pointer to each variable of Uses. It returns a []any with a
	// pointer to each variable of Defines, and then to each of the Results.
	Func    *types.Func
	Uses    []*types.Var
	Defines []*types.Var
	Results []types.Type // of a final expression

	Quiet     bool // of the results, only an error is worth showing
	OnlyReads bool // it is an expression that can change nothing
}

// Question checks statements that may use the given variables, which must be among
// those that [Scope.With] has added. Its error is an [Errors].
func (s *Scope) Question(c Cell, variables []*types.Var) (*Question, error) {
	if err := checkSize(c.Name, len(c.Source)); err != nil {
		return nil, err
	}
	cell, e := s.checker.parseCell(c), s.newEdit()
	if err := cell.errors.err(); err != nil {
		return nil, err
	}
	if len(cell.imports)+len(cell.funcs) > 0 {
		return nil, Errors{s.checker.errorAt(cell.file.Pos(0), "no import or function can be declared while stopped; write name := func(...) {...}")}
	}
	if pos := firstReturn(cell.statements); pos.IsValid() {
		return nil, Errors{s.checker.errorAt(pos, "a stopped call cannot be made to return; :out runs it to its end, and :quit ends the run")}
	}
	written := e.newAssembly()
	written.addBody(cell.statements, cell.file)
	unit, problems := written.check()
	if err := e.errors(withoutUnusedResult(problems, cell.statements)).err(); err != nil {
		return nil, err
	}

	q := &Question{OnlyReads: onlyReads(cell.statements, unit.Info)}
	pkg := e.newAssembly()
	fn := q.rewrite(pkg, cell, unit.Info, variables)
	pkg.syntax = append(pkg.syntax, fn)
	q.Unit, problems = pkg.check()
	if err := e.errors(problems).err(); err != nil {
		return nil, err
	}
	q.Unit.Cell = false // it redefines nothing
	q.Func = q.Unit.Info.Defs[fn.Name].(*types.Func)
	for _, id := range append(definedByAll(cell.statements), resultNames(fn)...) {
		switch v, ok := q.Unit.Info.Defs[id].(*types.Var); {
		case !ok || id.Name == "_":
		case PlainName(id.Name) == "":
			q.Results = append(q.Results, v.Type())
		default:
			q.Defines = append(q.Defines, v)
		}
	}
	return q, s.checker.redirectGenerics(q.Unit)
}

// firstReturn finds a return statement that is in no func literal.
func firstReturn(statements []ast.Stmt) (pos token.Pos) {
	ast.Inspect(&ast.BlockStmt{List: statements}, func(n ast.Node) bool {
		if _, ok := n.(*ast.ReturnStmt); ok && !pos.IsValid() {
			pos = n.Pos()
		}
		_, isLiteral := n.(*ast.FuncLit)
		return !isLiteral
	})
	return pos
}

func definedByAll(statements []ast.Stmt) (names []*ast.Ident) {
	for _, stmt := range statements {
		if group := genDecl(stmt); group == nil || group.Tok == token.VAR {
			names = append(names, definedBy(stmt)...)
		}
	}
	return names
}

// resultNames returns the variables that rewrite has made for the results.
func resultNames(fn *ast.FuncDecl) []*ast.Ident {
	return slices.DeleteFunc(definedByAll(fn.Body.List), func(id *ast.Ident) bool { return PlainName(id.Name) != "" })
}

// rewrite makes the function at the top of this file.
func (q *Question) rewrite(pkg *assembly, cell *parsedCell, info *types.Info, variables []*types.Var) *ast.FuncDecl {
	start, anyType := cell.file.Pos(0), types.Universe.Lookup("any").Type()
	block := &ast.BlockStmt{Lbrace: start, List: slices.Clone(cell.statements), Rbrace: cell.file.Pos(cell.file.Size())}
	var kept []ast.Expr
	keep := func(name string) { kept = append(kept, &ast.UnaryExpr{Op: token.AND, X: ident(name, start)}) }
	for _, id := range definedByAll(cell.statements) {
		if id.Name != "_" && info.Defs[id] != nil {
			keep(id.Name)
		}
	}
	if final := finalExpression(block.List); final != nil && !info.Types[final.X].IsVoid() {
		q.Quiet = (&body{info: info}).isPrinting(final.X)
		value, count := final.X, 1
		if tuple, ok := info.TypeOf(value).(*types.Tuple); ok {
			count = tuple.Len()
		} else if info.Types[value].IsNil() {
			value = &ast.CallExpr{Fun: pkg.alias(anyType, start), Args: []ast.Expr{value}}
		}
		define := &ast.AssignStmt{TokPos: final.Pos(), Tok: token.DEFINE, Rhs: []ast.Expr{value}}
		for i := range count {
			name := fmt.Sprint(mark, "r", i)
			define.Lhs = append(define.Lhs, ident(name, final.Pos()))
			keep(name)
		}
		block.List[len(block.List)-1] = define
	}

	params := new(ast.FieldList)
	astutil.Apply(block, nil, func(c *astutil.Cursor) bool {
		id, _ := c.Node().(*ast.Ident)
		v, _ := info.Uses[id].(*types.Var)
		if !slices.Contains(variables, v) {
			return true
		}
		if !slices.Contains(q.Uses, v) {
			name := ident(fmt.Sprint(mark, len(q.Uses)), start)
			params.List = append(params.List, &ast.Field{Names: []*ast.Ident{name}, Type: pkg.alias(types.NewPointer(v.Type()), start)})
			q.Uses = append(q.Uses, v)
		}
		pointer := ident(fmt.Sprint(mark, slices.Index(q.Uses, v)), id.Pos())
		c.Replace(&ast.ParenExpr{Lparen: id.Pos(), X: &ast.StarExpr{Star: id.Pos(), X: pointer}, Rparen: id.Pos()})
		return true
	})

	const out = mark + "out"
	list := &ast.CompositeLit{Type: pkg.alias(types.NewSlice(anyType), start), Elts: kept}
	block.List = append(block.List, assignment([]ast.Expr{ident(out, start)}, []ast.Expr{list}, start), &ast.ReturnStmt{Return: start})
	results := &ast.FieldList{List: []*ast.Field{{Names: []*ast.Ident{ident(out, start)}, Type: pkg.alias(types.NewSlice(anyType), start)}}}
	return &ast.FuncDecl{Name: ident(CellBody, start), Type: &ast.FuncType{Func: start, Params: params, Results: results}, Body: block}
}

// onlyReads reports whether statements are one expression that neither calls nor receives.
func onlyReads(statements []ast.Stmt, info *types.Info) bool {
	if len(statements) != 1 || finalExpression(statements) == nil {
		return false
	}
	for n := range ast.Preorder(statements[0]) {
		switch n := n.(type) {
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return false
			}
		case *ast.CallExpr:
			fun := info.Types[n.Fun]
			harmless := fun.IsBuiltin() && slices.Contains([]string{"len", "cap", "min", "max"}, types.ExprString(n.Fun))
			if !fun.IsType() && !harmless {
				return false
			}
		}
	}
	return true
}

// newPackage returns the package that an assembly is checked into.
func (s *Scope) newPackage() *types.Package {
	if s.path == "" || s.path == MainPath {
		return types.NewPackage(MainPath, "main")
	}
	pkg := types.NewPackage(s.path, "main")
	pkg.Scope().Insert(types.NewLabel(token.NoPos, pkg, usersMark))
	return pkg
}
