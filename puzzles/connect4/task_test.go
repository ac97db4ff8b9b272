package connect4_test

import (
	"io/fs"
	"strings"
	"testing"

	"puzzlelab/examples"
	"puzzlelab/puzzles/connect4"
)

func TestTaskSolvesTheExamples(t *testing.T) {
	cases, err := examples.Find(examples.FS(), "connect4")
	if err != nil || len(cases) == 0 {
		t.Fatalf("found %d cases, %v", len(cases), err)
	}
	read := func(path string) string {
		data, err := fs.ReadFile(examples.FS(), path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.TrimSpace(string(data))
	}
	for _, c := range cases {
		text, want := read(c.Input), read(c.Answer)
		got, err := connect4.Task().Presets[0].Solve(t.Context(), c.Input, strings.NewReader(text))
		if byPlain := plain(parsed(t, connect4.Standard(), text)); err != nil || got.Text != want || byPlain != want {
			t.Errorf("%s: got %s, %v; the plain search gives %s and the file %s", c.Name, got.Text, err, byPlain, want)
		}
		if n, ok := strings.CutPrefix(c.Name, "sample-"); ok && connect4.Sample(int(n[0]-'0')).String() != text {
			t.Errorf("%s differs from Sample", c.Name)
		}
	}
}
