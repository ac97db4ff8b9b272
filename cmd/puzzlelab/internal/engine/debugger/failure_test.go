package debugger

import (
	"flag"
	"fmt"
	"go/ast"
	"go/token"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

var failing = flag.String("failing", "", "a pattern of files to fail in, in place of the usual programs")

// endedAt runs a program in a tier until its nth statement, and returns what is then
// known of the plain variables of its calls. It returns nil if the program is shorter.
func endedAt(t *testing.T, src []byte, n int, tier string) map[string]string {
	t.Setenv(engine.TierVariable, tier)
	text := beforeStatements(src, func(token.Position, ast.Stmt, []string) string { return "ʻat()" }) + `
var ʻcount int
func ʻat() { if ʻcount++; ʻcount == ` + strconv.Itoa(n) + ` { ʻos.Exit(99) } }
var _ = ʻfmt.Sprint`
	program := must(engine.Build(load.Script("main.go", []byte(text))))
	var failure *rt.Failure
	withStreams(t, os.DevNull, func() { failure = program.Run(t.Context(), []string{"main.go"}, nil) })
	if failure == nil || failure.Code != 99 {
		return nil
	}
	known := map[string]string{}
	for i, call := range failure.Activations() {
		for _, v := range call.Variables {
			if v.Value.IsValid() && isPlain(v.Type, 0) {
				known[fmt.Sprintf("%s in call %d, at line %d", v.Name, i, call.Line)] = Part{Value: v.Value}.Text()
			}
		}
	}
	return known
}

// Under a watcher every variable is in memory of its own, so its value is beyond doubt.
// Ordinary code may have lost a variable, but must not show another value.
func TestAFailureShowsNoStaleValue(t *testing.T) {
	var paths []string
	for _, name := range compared {
		paths = append(paths, filepath.Join(conformance, name+".go"))
	}
	if testing.Short() {
		paths = paths[:3]
	}
	if *failing != "" {
		paths = must(filepath.Glob(*failing))
	}
	all, known := 0, map[string]int{}
	for _, path := range paths {
		src := must(os.ReadFile(path))
		for n := 3; n < 1000; n = 3*n + 1 {
			want := endedAt(t, src, n, "watched")
			if want == nil {
				break
			}
			all += len(want)
			for tier := range strings.FieldsSeq("yaegi eager vm") {
				for variable, got := range endedAt(t, src, n, tier) {
					if value, ok := want[variable]; ok && got != value {
						t.Errorf("%s, statement %d, %s: %s is %s, want %s", filepath.Base(path), n, tier, variable, got, value)
					} else if ok {
						known[tier]++
					}
				}
			}
		}
	}
	t.Logf("of %d variables, these were known: %v", all, known)
	if known["yaegi"] < all*9/10 || known["vm"] < all/3 {
		t.Error("too few variables were known")
	}
}
