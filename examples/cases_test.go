package examples_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"puzzlelab/examples"
	"puzzlelab/puzzles"
)

func TestFindKnowsTheContestsNames(t *testing.T) {
	folder := fstest.MapFS{"d/sub.in/x": {}}
	for name := range strings.FieldsSeq(`10-joc.in 10-joc.ok 10-joc.out 2-joc.in 2-joc.out 3JOC.IN 3joc.OK ._3JOC.IN
		grader_test10.in grader_test9.in grader_test9.pascal.out v1.2.in v1.2.out v1.in stray.out README.md`) {
		folder["d/"+name] = &fstest.MapFile{}
	}
	cases, err := examples.Find(folder, "d")
	var got []string
	for _, c := range cases {
		got = append(got, fmt.Sprint(c))
	}
	want := []string{
		"{2-joc d/2-joc.in d/2-joc.out map[]}",
		"{3JOC d/3JOC.IN d/3joc.OK map[]}",
		"{10-joc d/10-joc.in d/10-joc.ok map[]}",
		"{grader_test9 d/grader_test9.in  map[pascal:d/grader_test9.pascal.out]}",
		"{grader_test10 d/grader_test10.in  map[]}",
		"{v1 d/v1.in  map[]}",
		"{v1.2 d/v1.2.in d/v1.2.out map[]}",
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v:\n%s", err, strings.Join(got, "\n"))
	}
}

func TestSameAnswer(t *testing.T) {
	if !examples.SameAnswer("\ufeff7\r\n5  6\r\n\x1a", "7 5 6") || examples.SameAnswer("7 56", "7 5 6") || examples.SameAnswer("7 5", "7 5 6") {
		t.Error("answers are not compared token by token")
	}
}

func TestBuiltInCasesHaveTheirAnswers(t *testing.T) {
	read := func(path string) []byte {
		data, err := fs.ReadFile(examples.FS(), path)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	for _, puzzle := range puzzles.All() {
		cases, err := examples.Find(examples.FS(), puzzle.Name)
		if err != nil || len(cases) < 13 {
			t.Errorf("%s has %d cases: %v", puzzle.Name, len(cases), err)
		}
		for _, c := range cases {
			answers := map[string]string{"": c.Answer}
			maps.Copy(answers, c.Presets)
			for name, file := range answers {
				preset, err := puzzle.Preset(name)
				if err != nil {
					t.Fatal(err)
				}
				got, err := preset.Solve(t.Context(), c.Input, bytes.NewReader(read(c.Input)))
				if want := string(read(file)); err != nil || got.Text+"\n" != want {
					t.Errorf("%s: got %q, %v, want %q", file, got.Text, err, want)
				}
			}
		}
	}
}
