package tracing

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/puzzles/scene/render"
	"puzzlelab/stdlib/recording"
)

func build(t testing.TB, name, source string) *engine.Program {
	t.Helper()
	args, flags := os.Args, flag.CommandLine // which a program replaces
	t.Cleanup(func() { os.Args, flag.CommandLine = args, flags })
	built, err := engine.Build(load.Script(name, []byte(source)))
	if err != nil {
		t.Fatal(err)
	}
	return built
}

// A run is a program that has ended under a recorder.
type run struct {
	*recording.Recording
	output  *bytes.Buffer
	notices []string
}

// record runs a program, which may print only with fmt.Println.
func record(t testing.TB, name, source string) run {
	t.Helper()
	r := run{output: new(bytes.Buffer)}
	built := build(t, name, source)
	recorder := NewRecorder(FileSource(built.FileText), func(notice string) { r.notices = append(r.notices, notice) })
	built.Watch(recorder)
	failure := built.Run(t.Context(), []string{name}, map[string]any{"fmt.Println": func(a ...any) (int, error) {
		line := fmt.Sprintln(a...)
		r.output.WriteString(line)
		return recorder.Write([]byte(line))
	}})
	var err error
	if failure != nil {
		err = failure
	}
	r.Recording = recorder.Finish(err)
	return r
}

// program returns a source file with these declarations.
func program(declarations string) string {
	return "package main; import \"fmt\"; var _ = fmt.Sprint\n" + declarations
}

func example(t testing.TB, name string) string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("testdata", name+".go"))
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func recordExample(t testing.TB, name string) run {
	t.Helper()
	return record(t, name+".go", example(t, name))
}

// encode returns a step of a run, or with step 0 the whole of it.
func (r run) encode(t testing.TB, format render.Format, step int) []byte {
	t.Helper()
	file, err := r.Encode(t.Context(), format, "run", step)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// examples are the programs in testdata, each with a step that shows what it is about.
var examples = []struct {
	name string
	step int
}{
	{"queens", 152}, {"knapsack", 96}, {"reverse", 13}, {"shared", 5}, {"tree", 84},
	{"words", 14}, {"closure", 20}, {"fib", 95}, {"board", 7},
}
