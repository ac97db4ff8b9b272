package check

// Scripts get the language and the library names of stdlib.GoVersion, whichever
// release has built puzzlelab. Code that uses what the next release added fails
// the check in any case; this file has the error say why.

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"puzzlelab/stdlib"
)

func tooNew(what, wayRound string) string {
	return fmt.Sprintf("not supported: %s, which is new in %s; %s", what, stdlib.NewerRelease, wayRound)
}

var genericMethod = tooNew("a method with type parameters", "write it as a function")

// explainNewer rewords the problems that come from using the next release.
func explainNewer(unit *Unit, problems []problem) {
	if !slices.ContainsFunc(problems, func(p problem) bool { return !isUnused(p) }) {
		return
	}
	messages := map[token.Pos]string{}
	inferable := map[token.Pos]bool{} // where only the next release infers a function's type arguments
	for _, file := range unit.Files {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.SelectorExpr:
				messages[n.Sel.Pos()] = newerSelector(n, unit.Info)
			case *ast.SendStmt:
				inferable[n.Value.Pos()] = true
			case *ast.CallExpr:
				if unit.Info.Types[n.Fun].IsType() && len(n.Args) == 1 {
					inferable[n.Args[0].Pos()] = true
				}
			case *ast.CompositeLit:
				for _, element := range n.Elts {
					if pair, ok := element.(*ast.KeyValueExpr); ok {
						messages[pair.Key.Pos()] = newerKey(pair.Key, unit.Info.TypeOf(n), unit)
						element = pair.Value
					}
					inferable[element.Pos()] = true
				}
			}
		}
	}
	for i, p := range problems {
		if isGenericMethod(p) {
			problems[i].msg = genericMethod
		} else if isUninstantiated(p) && inferable[p.pos] {
			problems[i].msg = tooNew("inferring a generic function's type arguments here", "write them out, as in f[int]")
		} else if message := messages[p.pos]; message != "" {
			problems[i].msg = message
		}
	}
}

// newerSelector returns the refusal of strings.CutLast, say, or "".
func newerSelector(selector *ast.SelectorExpr, info *types.Info) string {
	if info.Uses[selector.Sel] != nil {
		return ""
	}
	id, _ := selector.X.(*ast.Ident)
	if name, ok := info.Uses[id].(*types.PkgName); ok {
		return newerName(name.Imported(), selector.Sel.Name)
	}
	return newerMember(info.TypeOf(selector.X), selector.Sel.Name)
}

// newerKey returns the refusal of a key in a literal of type t, or "".
func newerKey(key ast.Expr, t types.Type, unit *Unit) string {
	id, ok := key.(*ast.Ident)
	if !ok || t == nil || unit.Info.Uses[id] != nil {
		return ""
	}
	member, path, throughPointer := types.LookupFieldOrMethod(withoutPointer(t), false, unit.Pkg, id.Name)
	if _, isField := member.(*types.Var); isField && len(path) > 1 && !throughPointer {
		return tooNew("the promoted field "+id.Name+" as a key", "set it in a literal of the embedded struct")
	}
	return newerMember(t, id.Name)
}

func newerMember(t types.Type, member string) string {
	named, ok := withoutPointer(t).(*types.Named)
	if !ok || !IsLibrary(named.Obj().Pkg()) {
		return ""
	}
	return newerName(named.Obj().Pkg(), named.Obj().Name()+"."+member)
}

func newerName(pkg *types.Package, name string) string {
	if wayRound, newer := stdlib.Newer(pkg.Path(), name); newer {
		return tooNew(pkg.Name()+"."+name, wayRound)
	}
	return ""
}

// withoutPointer returns what t points to, or t if it is no pointer.
func withoutPointer(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.Unalias(t)
}

// newerPackage returns the refusal of an import that the next release added, or "".
func newerPackage(path string) string {
	switch path {
	case "encoding/json/v2", "encoding/json/jsontext":
		return tooNew(fmt.Sprintf("import %q", path), `import "encoding/json" instead`)
	case "crypto/mldsa", "uuid":
		return tooNew(fmt.Sprintf("import %q", path), "use go run")
	}
	return ""
}
