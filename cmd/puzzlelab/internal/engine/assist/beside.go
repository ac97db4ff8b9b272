package assist

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// PointToFolder returns the errors of a program. If that is one file, and a file
// beside it declares a name that it lacks, the error says to run the folder.
func PointToFolder(program *load.Package, err error) error {
	errs, ok := errors.AsType[check.Errors](err)
	if !ok || !program.IsScript {
		return err
	}
	missing := regexp.MustCompile(`^undefined: ([\pL\pN_]+)$|^function (main) is undeclared|\(type \*?([\pL\pN_]+).* has no field or method ([\pL\pN_]+)\)$`)
	script := program.Files[0]
	var beside map[string]string
	for i, e := range errs {
		parts := missing.FindStringSubmatch(e.Msg)
		if parts == nil || e.Pos.Filename != script.Name {
			continue
		}
		if beside == nil {
			beside = declaredBeside(program.Dir, script)
		}
		name := parts[1] + parts[2]
		if name == "" {
			name = parts[3] + "." + parts[4]
		}
		if file := beside[name]; file != "" {
			errs[i].Msg += fmt.Sprintf("; %s declares it, so run the whole folder: puzzlelab run %s", file, filepath.Dir(script.Name))
		}
	}
	return errs
}

// IsPartOf reports whether the file at path looks like a part of a program of one
// file: it lies beside it, is in package main, and has no main function.
func IsPartOf(program *load.Package, path string) bool {
	if !program.IsScript || filepath.Ext(path) != ".go" || filepath.Dir(path) != filepath.Dir(program.Files[0].Name) {
		return false
	}
	return slices.ContainsFunc(load.GoFiles(program.Dir), func(file load.File) bool {
		if filepath.Base(file.Name) != filepath.Base(path) {
			return false
		}
		names := declaredIn(file)
		return names != nil && !names["main"]
	})
}

// declaredBeside returns the name of the file that declares each name, among the
// other files of the script's package. A file that is a program of its own, as in
// a folder of contest solutions, does not count.
func declaredBeside(dir string, script load.File) map[string]string {
	files, programs := map[string]string{}, map[string]map[string]bool{}
	add := func(file string, names map[string]bool) {
		for name := range names {
			files[name] = file
		}
	}
	for _, file := range load.GoFiles(dir) {
		switch name, names := filepath.Base(file.Name), declaredIn(file); {
		case name == filepath.Base(script.Name):
		case names["main"]:
			programs[name] = names
		default:
			add(name, names)
		}
	}
	// The only main of the folder may be the one that the script lacks.
	if len(programs) == 1 && !declaredIn(script)["main"] {
		for name, names := range programs {
			add(name, names)
		}
	}
	return files
}

// declaredIn returns the package-level names of a file of package main, with
// "T.M" for a method.
func declaredIn(file load.File) map[string]bool {
	syntax, _ := parser.ParseFile(token.NewFileSet(), "", load.WithoutShebang(file.Text), parser.SkipObjectResolution) // take what parses
	if syntax.Name.Name != "main" {
		return nil
	}
	names := map[string]bool{}
	for _, decl := range syntax.Decls {
		for _, id := range declaredBy(decl) {
			names[id.Name] = true
		}
		if method, ok := decl.(*ast.FuncDecl); ok && method.Recv.NumFields() > 0 {
			names[source.FirstName(method.Recv.List[0].Type)+"."+method.Name.Name] = true
		}
	}
	return names
}
