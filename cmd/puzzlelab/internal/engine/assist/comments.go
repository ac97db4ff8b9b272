package assist

import (
	"cmp"
	"go/ast"
	"go/types"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/stdlib"
)

// commentIn returns the doc comment of a name in a package that is not the
// cells'. The name is "" for the package, or as docName gives it.
func commentIn(scope *check.Scope, pkg *types.Package, name string) string {
	if !check.IsImported(pkg) {
		comment, _ := stdlib.Doc(pkg.Path(), name)
		return comment
	}
	unit := scope.Imported(pkg.Path())
	if unit == nil {
		return ""
	}
	for _, file := range unit.Files {
		if comment := commentsOf(file, unit.Info)[name]; comment != "" {
			return comment
		}
	}
	return ""
}

func commentsOf(file *ast.File, info *types.Info) map[string]string {
	comments := map[string]string{"": file.Doc.Text()}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			comments[docName(info.Defs[decl.Name])] = decl.Doc.Text()
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.ValueSpec:
					for _, id := range spec.Names {
						comments[id.Name] = cmp.Or(spec.Doc, spec.Comment, decl.Doc).Text()
					}
				case *ast.TypeSpec:
					comments[spec.Name.Name] = cmp.Or(spec.Doc, spec.Comment, decl.Doc).Text()
					for _, member := range memberSyntax(spec.Type) {
						for _, id := range member.Names {
							comments[spec.Name.Name+"."+id.Name] = cmp.Or(member.Doc, member.Comment).Text()
						}
					}
				}
			}
		}
	}
	return comments
}

func memberSyntax(t ast.Expr) []*ast.Field {
	switch t := t.(type) {
	case *ast.StructType:
		return t.Fields.List
	case *ast.InterfaceType:
		return t.Methods.List
	}
	return nil
}
