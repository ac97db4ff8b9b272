package debugger

import (
	"context"
	"flag"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/load"
)

const conformance = "../../../../internal/conform/testdata/programs"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// withStreams calls run with a file, if it exists, as its input, and returns its output.
func withStreams(t *testing.T, inputPath string, run func()) string {
	input, err := os.Open(inputPath)
	if err != nil {
		input = must(os.Open(os.DevNull))
	}
	output := must(os.Create(filepath.Join(t.TempDir(), "output")))
	stdin, stdout, args, flags := os.Stdin, os.Stdout, os.Args, flag.CommandLine
	os.Stdin, os.Stdout = input, output
	defer func() {
		os.Stdin, os.Stdout, os.Args, flag.CommandLine = stdin, stdout, args, flags
		_, _ = input.Close(), output.Close() // the program may have closed them
	}()
	run()
	return string(must(os.ReadFile(output.Name())))
}

// debug runs a conformance program, and returns its output. At each stop, next says
// how it is to go on.
func debug(t *testing.T, name string, next func(*Debugger, *Stop) Motion) string {
	path := filepath.Join(conformance, name)
	program := must(engine.Build(load.Script("main.go", must(os.ReadFile(path+".go")))))
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	d := New(ctx, program.Inspector(), func() []engine.Cell { return nil })
	program.Watch(d)
	return withStreams(t, path+".in", func() {
		stop := d.Run(context.Background(), Step, func() {
			go func() {
				defer d.End()
				if failure := program.Run(d.Context(), []string{"main.go"}, nil); failure != nil {
					t.Error(failure)
				}
			}()
		})
		for stop != nil {
			stop = d.Run(context.Background(), next(d, stop), nil)
		}
	})
}

// Each program is stepped through for a while, with every motion and with all that a
// stop prints, and then runs to its end.
func TestOutputIsTheSameSteppedThrough(t *testing.T) {
	const mostStops = 300
	motions := []Motion{Step, Step, Step, Next, Step, Step, Next, Step, Step, Step, Step}
	for i, path := range must(filepath.Glob(conformance + "/*.go")) {
		name := strings.TrimSuffix(filepath.Base(path), ".go")
		// The students' programs compute for long, and are left to conform -stepped.
		if testing.Short() && i%20 != 0 || strings.HasPrefix(name, "student_") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			stops := 0
			got := debug(t, name, func(d *Debugger, stop *Stop) Motion {
				stops++
				if text := d.Describe(stop) + must(d.cmdWhere("")); !strings.Contains(text, "\n> ") {
					t.Errorf("a stop shows no source:\n%s", text)
				}
				for _, v := range d.Variables(false) {
					if !v.Value.IsValid() {
						t.Errorf("%s is not known at %v", v.Name, stop.Sites(1))
					} else if stops%25 == 0 {
						if _, err := d.Ask(t.Context(), v.Name+" = "+v.Name); err != nil {
							t.Errorf("at %v: %v", stop.Sites(1), err)
						}
					}
				}
				switch {
				case stops >= mostStops:
					return Continue
				case stops%47 == 0:
					return Out
				}
				return motions[stops%len(motions)]
			})
			want := string(must(os.ReadFile(filepath.Join(conformance, name+".out"))))
			if stops == 0 || strings.TrimSpace(got) != strings.TrimSpace(want) {
				t.Errorf("after %d stops it printed:\n%s\nwant:\n%s", stops, got, want)
			}
		})
	}
}

// comparedStatements is how many statements of each program are compared.
const comparedStatements = 1500

// compared has the programs whose variables are checked.
var compared = []string{
	"array_value_copy", "backtrack_permutations", "bfs_grid", "closure_loop_var", "defer_modify_result", "generic_stack", "goto_collatz",
	"heap_dijkstra", "labelled_break", "memo_dfs", "range_func", "student_convex_hull", "student_suffix_array", "swaps",
	"student_fenwick_inversions", "student_kruskal_rollback", "student_lca_lifting", "student_salesman_bitmask",
}

// beforeStatements puts a call before each statement of a program. It is made from the
// statement, and from the function's own variables there whose values print alike in any run.
func beforeStatements(src []byte, call func(at token.Position, stmt ast.Stmt, variables []string) string) string {
	checker := check.New()
	unit := must(checker.Program(load.Script("main.go", src)))
	file := checker.Fset.File(unit.Files[0].Pos())
	prints := map[int]string{file.Offset(unit.Files[0].Name.End()): `; import (ʻfmt "fmt"; ʻos "os")`}
	ast.PreorderStack(unit.Files[0], nil, func(n ast.Node, outer []ast.Node) bool {
		var list []ast.Stmt
		switch n := n.(type) {
		case *ast.BlockStmt:
			list = n.List
		case *ast.CaseClause:
			list = n.Body
		}
		for _, stmt := range list {
			switch stmt.(type) {
			case *ast.CaseClause, *ast.CommClause, *ast.BlockStmt, *ast.DeclStmt, *ast.LabeledStmt, *ast.EmptyStmt:
				continue
			}
			prints[file.Offset(stmt.Pos())] = call(file.Position(stmt.Pos()), stmt, plainVariables(unit.Pkg, stmt.Pos(), outer)) + "; "
		}
		return true
	})
	var b strings.Builder
	for offset, c := range src {
		b.WriteString(prints[offset])
		b.WriteByte(c)
	}
	return b.String()
}

// withPrints prints the place and the variables before each statement of a program, and
// notes those places. It leaves range loops out, where every round has a stop.
func withPrints(src []byte, places map[string]bool) string {
	return beforeStatements(src, func(at token.Position, stmt ast.Stmt, variables []string) string {
		if _, ok := stmt.(*ast.RangeStmt); ok {
			return ""
		}
		place := fmt.Sprint(at.Line, ":", at.Column)
		places[place] = true
		call := fmt.Sprintf("ʻat(%q", place)
		for _, name := range variables {
			call += fmt.Sprintf(", %q, %[1]s", name)
		}
		return call + ")"
	}) + `
var ʻcount int
func ʻat(place string, pairs ...any) {
	ʻfmt.Fprint(ʻos.Stderr, place)
	for i := 0; i < len(pairs); i += 2 { ʻfmt.Fprintf(ʻos.Stderr, "\t%s=%q", pairs[i], ʻfmt.Sprint(pairs[i+1])) }
	ʻfmt.Fprintln(ʻos.Stderr)
	if ʻcount++; ʻcount == ` + strconv.Itoa(comparedStatements) + ` { ʻos.Exit(0) }
}`
}

func plainVariables(pkg *types.Package, pos token.Pos, outer []ast.Node) (names []string) {
	var start token.Pos // of the innermost function
	for _, n := range outer {
		switch n.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			start = n.Pos()
		}
	}
	inner := pkg.Scope().Innermost(pos)
	for scope := inner; scope.Parent() != pkg.Scope(); scope = scope.Parent() {
		for _, name := range scope.Names() {
			_, found := inner.LookupParent(name, pos)
			if v, ok := found.(*types.Var); ok && v == scope.Lookup(name) && v.Pos() > start && isPlain(v.Type(), 0) {
				names = append(names, name)
			}
		}
	}
	return names
}

func isPlain(t types.Type, depth int) bool {
	if depth > 5 || types.NewMethodSet(t).Len() > 0 {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return true
	case *types.Map:
		return isPlain(t.Key(), depth+1) && isPlain(t.Elem(), depth+1)
	case *types.Slice:
		return isPlain(t.Elem(), depth+1)
	case *types.Array:
		return isPlain(t.Elem(), depth+1)
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return !isPlain(f.Type(), depth+1) })
	}
	return false
}

// The stops at the places that have a print must be the compiled program's prints, one for one.
func TestVariablesAreThoseOfTheCompiledProgram(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles a dozen programs")
	}
	for _, name := range compared {
		t.Run(name, func(t *testing.T) {
			path, places := filepath.Join(t.TempDir(), "main.go"), map[string]bool{}
			if err := os.WriteFile(path, []byte(withPrints(must(os.ReadFile(filepath.Join(conformance, name+".go"))), places)), 0o600); err != nil {
				t.Fatal(err)
			}
			var printed strings.Builder
			cmd := exec.CommandContext(t.Context(), "go", "run", path)
			cmd.Stderr = &printed
			if err := cmd.Run(); err != nil {
				t.Fatalf("%v:\n%s", err, &printed)
			}
			due := strings.Split(strings.TrimSpace(printed.String()), "\n")
			statements, values := len(due), 0
			debug(t, name, func(d *Debugger, stop *Stop) Motion {
				place := fmt.Sprint(stop.Sites(1)[0].Line, ":", d.inspector.Column(stop.statement))
				if !places[place] {
					return Step
				}
				want, got := strings.Split(due[0], "\t"), []string{place}
				for _, v := range d.Variables(false) {
					if slices.ContainsFunc(want, func(pair string) bool { return strings.HasPrefix(pair, v.Name+"=") }) {
						got = append(got, fmt.Sprintf("%s=%q", v.Name, fmt.Sprint(v.Value)))
					}
				}
				if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
					t.Errorf("a stop has\n%s\nwant\n%s", strings.Join(got, "\t"), due[0])
					return Continue
				}
				due, values = due[1:], values+len(want)-1
				if len(due) == 0 {
					return Continue
				}
				return Step
			})
			if len(due) > 0 || values == 0 {
				t.Errorf("%d of %d prints had no stop, and %d values were compared", len(due), statements, values)
			}
			t.Logf("%d statements, %d values", statements, values)
		})
	}
}
