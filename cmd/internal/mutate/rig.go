package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/gob"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"puzzlelab/puzzles/stress"
	"puzzlelab/puzzles/task"
)

//go:embed testdata/driver.go
var driver []byte

// A rig is one program that holds all the mutants of a solution, since building
// and starting each apart would take hours.
type rig struct{ dir string }

func buildRig(mutants []mutant, sets sets) (rig, error) {
	dir, err := os.MkdirTemp("", "mutate-")
	if err != nil {
		return rig{}, err
	}
	r, table := rig{dir}, "package main\nvar mutants = []func(){\n"
	var errs []error
	write := func(name string, data []byte) {
		errs = append(errs, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	for id, m := range mutants {
		write(fmt.Sprintf("m%d.go", id), []byte(renamed(m.source, id)))
		table += fmt.Sprintf("run_%d,\n", id)
	}
	write("table.go", []byte(table+"}\n"))
	write("driver.go", driver)
	write("go.mod", []byte("module rig\ngo 1.26\n"))
	for name, tests := range sets {
		errs = append(errs, r.writeSet(name, tests))
	}
	build := exec.Command("go", "build", "-o", "rig.exe")
	build.Dir, build.Stderr = dir, os.Stderr
	return r, errors.Join(append(errs, build.Run())...)
}

func (r rig) close() { _ = os.RemoveAll(r.dir) }

// writeSet stores tests one after another, so that the driver reads no more than it needs.
func (r rig) writeSet(name string, tests []test) error {
	var data bytes.Buffer
	encoder := gob.NewEncoder(&data)
	for _, t := range tests {
		if err := encoder.Encode(t); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(r.dir, name), data.Bytes(), 0o666)
}

// renamed gives a mutant's top-level names its number, and adds a function run_N
// that sets its variables afresh and calls its main.
func renamed(source string, id int) string {
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, "", source, 0) // it has compiled
	text := func(n ast.Node) string { return source[fset.Position(n.Pos()).Offset:fset.Position(n.End()).Offset] }
	names, run := []string{"run"}, "\nfunc run() {\n"
	for _, decl := range file.Decls {
		ast.Inspect(decl, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.FuncDecl:
				names = append(names, n.Name.Name)
			case *ast.TypeSpec:
				names = append(names, n.Name.Name)
			case *ast.ValueSpec:
				for i, name := range n.Names {
					names = append(names, name.Name)
					if n.Values != nil {
						run += name.Name + " = " + text(n.Values[i]) + "\n"
					} else {
						run += name.Name + " = *new(" + text(n.Type) + ")\n"
					}
				}
			}
			_, isGroup := node.(*ast.GenDecl)
			return isGroup
		})
	}
	body := source[fset.Position(file.Name.End()).Offset:] + run + "main()\n}\n"
	return "package main" + regexp.MustCompile(`\b(`+strings.Join(names, "|")+`)\b`).ReplaceAllString(body, fmt.Sprint("${1}_", id))
}

// firstFailure returns the index of the first test of a set that a mutant fails, or -1.
func (r rig) firstFailure(id int, set string) int {
	run := exec.Command(filepath.Join(r.dir, "rig.exe"), fmt.Sprint(id), set)
	run.Dir = r.dir
	// The driver prints a dot for each test that is passed, and exits 0 after the last.
	dots, err := run.Output()
	if _, failed := errors.AsType[*exec.ExitError](err); failed {
		return len(dots)
	} else if err != nil {
		log.Fatal(err)
	}
	return -1
}

func (r rig) shrink(t task.Task, id int, input string) string {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	try := func(_ context.Context, input string) (*stress.Failure, error) {
		if err := r.writeSet("one", []test{answered(t, input)}); err != nil || r.firstFailure(id, "one") < 0 {
			return nil, err
		}
		return &stress.Failure{Input: input}, nil
	}
	return stress.Shrink(ctx, t.Jury, stress.Failure{Input: input}, try).Input
}
