package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"go/ast"
	"go/doc"
	"go/format"
	"go/parser"
	"go/printer"
	"go/token"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A manual collects the documentation of one package, by name: "" for the
// package itself, then "Solve", "Rules.Solve" or "Rules.Allow".
type manual struct {
	fset    *token.FileSet
	pkg     *doc.Package
	entries map[string]string
}

// documentation returns the manual of p as a JSON object.
func documentation(p *packages.Package) ([]byte, error) {
	m := manual{fset: token.NewFileSet(), entries: map[string]string{}}
	tests, err := filepath.Glob(filepath.Join(p.Dir, "*_test.go"))
	if err != nil {
		return nil, err
	}
	var files []*ast.File
	for _, name := range append(tests, p.GoFiles...) {
		file, err := parser.ParseFile(m.fset, name, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	m.pkg, err = doc.NewFromFiles(m.fset, files, p.PkgPath)
	if err != nil {
		return nil, err
	}
	m.add("", m.pkg.Doc, m.pkg.Examples...)
	m.addValues(m.pkg.Consts, m.pkg.Vars)
	m.addFuncs("", m.pkg.Funcs)
	for _, t := range m.pkg.Types {
		m.addType(t)
	}

	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "\t")
	err = encoder.Encode(m.entries)
	return out.Bytes(), err
}

func (m manual) add(name, comment string, examples ...*doc.Example) {
	text := string(m.pkg.Text(comment))
	for _, example := range examples {
		text += "\nExample:\n\n" + m.code(example)
		if example.Output != "" {
			text += "\nOutput:\n\n" + indent(example.Output)
		}
	}
	if text != "" {
		m.entries[name] = strings.Trim(text, "\n")
	}
}

func (m manual) addFuncs(prefix string, funcs []*doc.Func) {
	for _, f := range funcs {
		m.add(prefix+f.Name, f.Doc, f.Examples...)
	}
}

func (m manual) addValues(consts, vars []*doc.Value) {
	for _, group := range append(consts, vars...) {
		for _, spec := range group.Decl.Specs {
			spec := spec.(*ast.ValueSpec)
			own := cmp.Or(spec.Doc.Text(), spec.Comment.Text())
			for _, name := range spec.Names {
				m.add(name.Name, group.Doc+"\n"+own)
			}
		}
	}
}

func (m manual) addType(t *doc.Type) {
	m.add(t.Name, t.Doc, t.Examples...)
	m.addValues(t.Consts, t.Vars)
	m.addFuncs("", t.Funcs)
	m.addFuncs(t.Name+".", t.Methods)

	var members []*ast.Field
	switch def := t.Decl.Specs[0].(*ast.TypeSpec).Type.(type) {
	case *ast.StructType:
		members = def.Fields.List
	case *ast.InterfaceType:
		members = def.Methods.List
	}
	for _, member := range members {
		for _, name := range member.Names {
			m.add(t.Name+"."+name.Name, cmp.Or(member.Doc.Text(), member.Comment.Text()))
		}
	}
}

// code returns the statements of an example, indented, without its output comment.
func (m manual) code(example *doc.Example) string {
	var comments []*ast.CommentGroup
	for _, c := range example.Comments {
		if text := strings.ToLower(c.Text()); !strings.HasPrefix(text, "output:") && !strings.HasPrefix(text, "unordered output:") {
			comments = append(comments, c)
		}
	}
	var out strings.Builder
	if err := format.Node(&out, m.fset, &printer.CommentedNode{Node: example.Code, Comments: comments}); err != nil {
		panic(err) // the parser made this tree, and a Builder cannot fail
	}
	if _, ok := example.Code.(*ast.BlockStmt); !ok {
		return indent(out.String())
	}
	body := strings.TrimSuffix(strings.TrimPrefix(out.String(), "{"), "}")
	return strings.ReplaceAll(strings.Trim(body, "\n"), "\t", "    ") + "\n"
}

func indent(text string) string {
	return "    " + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n    ") + "\n"
}
