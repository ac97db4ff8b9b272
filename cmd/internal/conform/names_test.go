package main

import (
	"fmt"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"puzzlelab/stdlib"
)

// typeArguments returns arguments that fit a generic function or type, or "".
func typeArguments(obj types.Object) string {
	generic, ok := obj.Type().(interface{ TypeParams() *types.TypeParamList })
	if _, isVar := obj.(*types.Var); !ok || isVar || generic.TypeParams().Len() == 0 {
		return ""
	}
	var arguments []string
	for param := range generic.TypeParams().TypeParams() {
		argument := "int"
		for prefix, fitting := range map[string]string{"~[]": "[]int", "~map": "map[int]int", "error": "error"} {
			if strings.HasPrefix(param.Constraint().String(), prefix) {
				argument = fitting
			}
		}
		arguments = append(arguments, argument)
	}
	return "[" + strings.Join(arguments, ", ") + "]"
}

// uses returns statements that make the interpreter bind obj, which the program
// calls name, and the methods of a type too.
func uses(name string, obj types.Object) []string {
	name += typeArguments(obj)
	show := func(expr string) string { return fmt.Sprintf("show(%q, %s)", expr, expr) }
	switch obj.(type) {
	case *types.Func:
		return []string{show(name)}
	case *types.Var:
		return []string{show("&" + name)}
	case *types.Builtin:
		return nil // the program unsafe_layouts calls those of unsafe
	case *types.Const:
		return []string{"const _ = " + name}
	}
	receiver, t := "(*"+name+")", types.Type(types.NewPointer(obj.Type()))
	if i, ok := obj.Type().Underlying().(*types.Interface); ok {
		if !i.IsMethodSet() {
			return []string{"{ type _[T " + name + "] []T }"}
		}
		receiver, t = name, obj.Type()
	}
	statements := []string{show("new(" + name + ")")}
	for method := range types.NewMethodSet(t).Methods() {
		if _, _, refused := stdlib.MemberRefusal(method.Obj()); method.Obj().Exported() && !refused {
			statements = append(statements, show(receiver+"."+method.Obj().Name()))
		}
	}
	return statements
}

// programUsing returns a program that uses every exported name that is refused,
// or every one that is not, a statement on a line.
func programUsing(t *testing.T, wantRefused bool) (source string, names []string) {
	importer := stdlib.NewImporter(token.NewFileSet())
	var imports, funcs, calls strings.Builder
	for i, path := range stdlib.Paths() {
		pkg, err := importer.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		var body []string
		for _, name := range pkg.Scope().Names() {
			if _, refused := stdlib.Refusal(path, name); token.IsExported(name) && refused == wantRefused {
				body = append(body, uses(fmt.Sprintf("p%d.%s", i, name), pkg.Scope().Lookup(name))...)
				names = append(names, pkg.Name()+"."+name)
			}
		}
		if body != nil {
			fmt.Fprintf(&imports, "import p%d %q\n", i, path)
			fmt.Fprintf(&funcs, "func use%d() {\n%s\n}\n", i, strings.Join(body, "\n"))
			fmt.Fprintf(&calls, "use%d()\n", i)
		}
	}
	const show = `func show(name string, v any) { fmt.Printf("%s %T\n", name, v) }`
	return fmt.Sprintf("package main\nimport \"fmt\"\n%s%s\n%sfunc main() {\n%s}\n", &imports, show, &funcs, &calls), names
}

func writeProgram(t *testing.T, source string) (dir, file string) {
	dir = t.TempDir()
	file = filepath.Join(dir, "main.go")
	if err := os.WriteFile(file, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	return dir, file
}

// testOfferedNames checks that each name has the type that the compiler gives it.
func testOfferedNames(t *testing.T, r runner) {
	source, _ := programUsing(t, false)
	dir, file := writeProgram(t, source)
	want, err := exec.Command("go", "run", file).CombinedOutput()
	if err != nil {
		t.Fatalf("go run: %v\n%s", err, want)
	}
	got, stderr, err := r.execute(dir, program{}, "run")
	if err != nil {
		t.Fatalf("%v\n%s", err, stderr)
	}
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(string(want), "\n")
	if len(gotLines) != len(wantLines) || len(wantLines) < 2000 {
		t.Fatalf("printed %d lines, want %d", len(gotLines), len(wantLines))
	}
	for i, line := range gotLines {
		if line != wantLines[i] {
			t.Errorf("got %s, want %s", line, wantLines[i])
		}
	}
}

func testRefusedNames(t *testing.T, r runner) {
	source, names := programUsing(t, true)
	dir, _ := writeProgram(t, source)
	message, ok := r.refusal(dir, program{})
	if !ok {
		t.Fatalf("check accepts the refused names: %s", message)
	}
	for _, name := range names {
		if !strings.Contains(message, "not supported: "+name) {
			t.Errorf("check does not refuse %s by name", name)
		}
	}
}
