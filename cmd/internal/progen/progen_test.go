package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"puzzlelab/stdlib"
)

func TestProgramsAreWellTypedAndUseTheWholeLanguage(t *testing.T) {
	fset := token.NewFileSet()
	config := types.Config{Importer: stdlib.NewImporter(fset)}
	var all strings.Builder
	for _, p := range generateMany(1, 60) {
		file, err := parser.ParseFile(fset, p.entry(), p.source(), 0)
		if err == nil {
			_, err = config.Check("main", fset, []*ast.File{file}, nil)
		}
		if err != nil {
			t.Errorf("seed %d: %v", p.seed, err)
		}
		all.WriteString(p.decls)
	}
	wanted := strings.Fields("int8 int16 int32 int64 uint8 uint16 uint32 uint64 uintptr float32 complex64 complex128 recover( .(type)")
	for tok := token.ADD; tok <= token.VAR; tok++ {
		if tok.IsOperator() || tok.IsKeyword() && tok != token.IMPORT && tok != token.PACKAGE && tok != token.CONST && tok != token.INTERFACE {
			wanted = append(wanted, tok.String())
		}
	}
	for _, text := range wanted {
		if !strings.Contains(all.String(), text) {
			t.Errorf("no program has %s", text)
		}
	}
}

func TestSeedsDecide(t *testing.T) {
	first := generate(7)
	if generate(7) != first || generate(8).decls == strings.ReplaceAll(first.decls, "_7", "_8") {
		t.Error("a program must depend on its seed and on nothing else")
	}
}

func TestCompiledProgramsRepeatThemselves(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles programs")
	}
	programs := generateMany(1, 3)
	binary, err := compile(t.TempDir(), programs)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range programs {
		var runs [2]behaviour
		for i := range runs {
			if runs[i], err = observe(binary, fmt.Sprint(p.seed)); err != nil {
				t.Fatal(err)
			}
		}
		if d := difference(runs[0], runs[1]); d != "" || !strings.Contains(runs[0].stdout, "@") {
			t.Errorf("seed %d printed %d bytes; difference: %s", p.seed, len(runs[0].stdout), d)
		}
	}
}

func TestDifference(t *testing.T) {
	want := behaviour{"a\nb\n", 2, "panic: 1"}
	for got, detail := range map[behaviour]string{
		want:                         "",
		{"a\nc\n", 2, "panic: 1"}:    `line 2 is "c", want "b"`,
		{"a\n", 1, "bad"}:            `exit status 1 and "bad", want 2 and "panic: 1"`,
		{"a\nb\n", 2, "panic: 2"}:    `exit status 2 and "panic: 2", want 2 and "panic: 1"`,
		{"a\nb\nc\n", 2, "panic: 1"}: "printed 6 bytes, want 4",
	} {
		if d := difference(got, want); d != detail {
			t.Errorf("difference(%v) = %q, want %q", got, d, detail)
		}
	}
}
