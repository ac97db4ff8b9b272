package lab_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"testing/fstest"

	"puzzlelab/puzzles/rama"
	"puzzlelab/stdlib/lab"
)

func TestCasesAreBuiltInUnlessTheFolderHasItsOwn(t *testing.T) {
	t.Chdir(t.TempDir())
	builtIn := lab.Must(lab.Cases("rama"))
	i := slices.IndexFunc(builtIn, func(c lab.Case) bool { return c.Name == "sample-1" })
	if c := builtIn[i]; c.Answer != "7\n5 6\n4 1" || builtIn[i+1].Rules != "pascal" || lab.Must(rama.Read(c.Open())).String() != rama.Sample(1).String() {
		t.Errorf("got %+v", builtIn[i:i+2])
	}
	if _, err := lab.Cases("worm"); err == nil {
		t.Error("an unknown puzzle has cases")
	}

	own := fstest.MapFS{
		"examples/rama/a.in":       {Data: []byte("\xff\xfe1\x00\r\x00\n\x00")},
		"examples/rama/a.torus.ok": {Data: []byte("\ufeff2\r\n3\r\n")},
	}
	if err := os.CopyFS(".", own); err != nil {
		t.Fatal(err)
	}
	got := lab.Must(lab.Cases("rama"))
	want := []lab.Case{{Name: "a", File: filepath.Join("examples", "rama", "a.in"), Rules: "torus", Input: "1\n", Answer: "2\n3"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
