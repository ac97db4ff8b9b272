package assist

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/stdlib"
)

// cursor stands in for the name being typed, so that the source parses.
const cursor = "puzzlelabCursor"

// Complete returns, sorted, the words that could replace src[start:offset]:
// names in scope, members after a dot, keys in a struct literal, or import paths.
func Complete(scope *check.Scope, src string, offset int) (start int, matches []string) {
	offset = min(max(offset, 0), len(src))
	// With the cursor appended, an unfinished string or comment includes it.
	switch e := endingOf(src[:offset] + cursor); {
	case e.last.Kind == token.STRING && e.inImport:
		start = e.last.Offset + 1
		return start, importPaths(src[start:offset])
	case e.last.Kind != token.IDENT:
		return offset, nil
	}
	start, end := wordAround(src, offset)
	typed := src[start:offset]
	if typed != "" && '0' <= typed[0] && typed[0] <= '9' {
		return offset, nil
	}
	specific, general := candidates(scope, src, start, end)
	matches = withPrefix(specific, typed)
	if matches == nil && typed != "" {
		matches = withPrefix(general, typed)
	}
	return start, matches
}

// withPrefix returns the words that start with prefix or, if there are none,
// those that do so in another case.
func withPrefix(words []string, prefix string) []string {
	var exact, loose []string
	lower := strings.ToLower(prefix)
	for _, word := range words {
		if strings.HasPrefix(word, prefix) {
			exact = append(exact, word)
		} else if strings.HasPrefix(strings.ToLower(word), lower) {
			loose = append(loose, word)
		}
	}
	if exact == nil {
		exact = loose
	}
	slices.Sort(exact)
	return slices.Compact(exact)
}

// importPaths returns the paths that start with prefix or, if there are none,
// those with a later part that does: "heap" finds container/heap.
func importPaths(prefix string) []string {
	all := append(stdlib.Paths(), load.Place(".").ModulePaths()...)
	if paths := withPrefix(all, prefix); paths != nil {
		return paths
	}
	return withPrefix(slices.DeleteFunc(all, func(path string) bool { return !strings.Contains(path, "/"+prefix) }), "")
}

// candidates returns the names that could stand in the place of src[start:end].
// The specific ones are members or keys; the general ones, all else in scope.
func candidates(scope *check.Scope, src string, start, end int) (specific, general []string) {
	p, path := probeName(scope, src[:start]+cursor, src[end:], start)
	if len(path) < 2 {
		return nil, globalNames(scope)
	}
	name, parent := path[len(path)-1], path[len(path)-2]
	switch parent := parent.(type) {
	case *ast.SelectorExpr:
		if parent.Sel == name {
			return selectable(p, parent.X), nil
		}
	case *ast.CompositeLit:
		if parent.Type != name {
			specific = unusedKeys(p, parent)
		}
	case *ast.KeyValueExpr:
		if parent.Key == name {
			specific = unusedKeys(p, path[len(path)-3].(*ast.CompositeLit))
		}
	}
	return specific, append(localNames(p, name.Pos()), globalNames(scope)...)
}

// probeName checks unfinished source that has a name at offset, near the end of
// head. It returns the nodes that enclose the name, outermost first, or none.
func probeName(scope *check.Scope, head, tail string, offset int) (*check.Probe, []ast.Node) {
	// The tail is worth keeping only if it parses: it may declare names too.
	src := head + tail
	if strings.TrimSpace(tail) == "" || endingOf(src).closers != "" {
		src = head + endingOf(head).closers
	}
	p := scope.Probe(src)
	path := pathToName(p, p.Pos(offset))
	if cut := head + endingOf(head).closers; path == nil && cut != src {
		p = scope.Probe(cut)
		path = pathToName(p, p.Pos(offset))
	}
	return p, path
}

func pathToName(p *check.Probe, pos token.Pos) (path []ast.Node) {
	for _, root := range p.Nodes {
		ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
			if id, ok := n.(*ast.Ident); ok && id.Pos() == pos {
				path = append(slices.Clone(stack), n)
			}
			return path == nil
		})
	}
	return path
}

// localNames returns what the probed cell declares that is visible at pos.
func localNames(p *check.Probe, pos token.Pos) []string {
	var names []string
	for _, root := range p.Nodes {
		for n := range ast.Preorder(root) {
			if scope := p.Info.Scopes[n]; scope != nil && scope.Contains(pos) {
				for _, name := range scope.Names() {
					if _, obj := scope.LookupParent(name, pos); obj != nil {
						names = append(names, name)
					}
				}
			}
		}
		for _, id := range declaredBy(root) {
			names = append(names, id.Name)
		}
	}
	for i, name := range names {
		names[i] = check.PlainName(name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == cursor || name == "_" || name == "" })
}

// declaredBy returns the names that a top-level node of a cell declares.
func declaredBy(node ast.Node) []*ast.Ident {
	var names []*ast.Ident
	switch node := node.(type) {
	case *ast.DeclStmt:
		return declaredBy(node.Decl)
	case *ast.FuncDecl:
		if node.Recv == nil {
			names = append(names, node.Name)
		}
	case *ast.AssignStmt:
		for _, left := range node.Lhs {
			if id, ok := left.(*ast.Ident); ok && node.Tok == token.DEFINE {
				names = append(names, id)
			}
		}
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			names = append(names, declaredBy(spec)...)
		}
	case *ast.ValueSpec:
		names = node.Names
	case *ast.TypeSpec:
		names = append(names, node.Name)
	case *ast.ImportSpec:
		if node.Name != nil {
			names = append(names, node.Name)
		}
	}
	return names
}

// globalNames returns the names that any cell can use, the user's own first.
func globalNames(scope *check.Scope) []string {
	var names []string
	for _, d := range scope.Decls() {
		if !strings.Contains(d.Name, ".") {
			names = append(names, d.Name)
		}
	}
	return append(names, builtInNames()...)
}

func builtInNames() []string {
	names := append(stdlib.Names(), types.Universe.Names()...)
	for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
		names = append(names, keyword.String())
	}
	return names
}
