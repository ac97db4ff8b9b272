package lower

import (
	"context"
	"flag"
	"fmt"
	"go/ast"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

var update = flag.Bool("update", false, "rewrite the listings in testdata")

// TestListings compares the listings of the functions in each testdata/NAME.go
// with NAME.txt.
func TestListings(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.go")
	if len(paths) == 0 {
		t.Fatal("no programs")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			got, golden := listingsOf(t, path), strings.TrimSuffix(path, ".go")+".txt"
			if *update {
				if err := os.WriteFile(golden, []byte(got), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(golden)
			if err != nil || got != string(want) {
				t.Errorf("got:\n%s\nwant:\n%s%v", got, want, err)
			}
		})
	}
}

func listingsOf(t *testing.T, path string) string {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	checker := check.New()
	unit, err := checker.Program(load.Script(path, source))
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	machine := rt.NewMachine(rt.Options{})
	program := New(checker.Fset, machine, func(list *listing.Listing) { text.WriteString(list.String()) })
	program.Add(unit)
	failure := machine.Run(context.Background(), path, func() {
		for _, decl := range unit.Files[0].Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Name.Name != "main" {
				fmt.Fprintln(&text, "func", fn.Name)
				program.Func(unit, fn.Name.Name).Code()
			}
		}
	})
	if failure != nil {
		t.Fatal(failure)
	}
	return text.String()
}
