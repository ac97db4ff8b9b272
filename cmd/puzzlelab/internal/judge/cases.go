package judge

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/catalogue/kattis"
	"puzzlelab/examples"
	"puzzlelab/puzzles/atomicfile"
	"puzzlelab/puzzles/task"
	"puzzlelab/puzzles/textfile"
)

// A Case is an input and its right answer. A final newline may be left out.
type Case struct {
	Name, Input, Answer string
	Secret              bool // feedback shows it only if asked to

	preset string       // the rules that the answer follows, or "" if they are unknown
	test   *kattis.Case // how a package runs it; nil for a built-in puzzle
	files  []string     // where it was read from
}

// Files returns the files that the case was read from.
func (c Case) Files() []string { return c.files }

// withNewline ends a text's last line, if it has one.
func withNewline(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// PackageRound returns the round of the package's own cases.
func (j *Judge) PackageRound() (Round, error) {
	round := Round{Scoring: j.Package.Scoring}
	if err := j.Package.CheckCases(); err != nil {
		return round, err
	}
	for _, test := range j.Package.Cases {
		c, err := readPackageCase(test)
		if err != nil {
			return round, err
		}
		round.Cases = append(round.Cases, c)
	}
	return round, nil
}

func readPackageCase(test *kattis.Case) (c Case, err error) {
	c = Case{Name: test.Name, Secret: !test.FullFeedback, test: test, files: []string{test.Input, test.Answer}}
	if c.Input, err = readText(test.Input); err == nil && test.Answer != "" {
		c.Answer, err = readText(test.Answer)
	}
	return c, err
}

// Builtin returns the puzzle's own cases: its samples, a graded set, and the
// other examples. Examples that go beyond the statement are left out, since a
// contestant may rely on its promises.
func Builtin(ctx context.Context, t task.Task, r *Reference) ([]Case, error) {
	found, err := examples.Find(examples.FS(), t.Name)
	if err != nil {
		return nil, err
	}
	var samples, others []task.Test
	for _, c := range found {
		text, err := fs.ReadFile(examples.FS(), c.Input)
		if err != nil {
			return nil, err
		}
		switch input, err := t.Jury.Validate(string(text)); {
		case err != nil:
		case strings.HasPrefix(c.Name, "sample"):
			samples = append(samples, task.Test{Name: c.Name, Input: input})
		default:
			others = append(others, task.Test{Name: c.Name, Input: input})
		}
	}
	seen := map[string]bool{}
	return r.Cases(ctx, slices.DeleteFunc(slices.Concat(samples, t.Jury.Graded(1), others), func(test task.Test) bool {
		again := seen[test.Input]
		seen[test.Input] = true
		return again
	}))
}

// Cases gives each test the reference's answer.
func (r *Reference) Cases(ctx context.Context, tests []task.Test) ([]Case, error) {
	cases := make([]Case, len(tests))
	for i, test := range tests {
		var err error
		if cases[i], err = r.Case(ctx, test.Name, test.Input); err != nil {
			return nil, err
		}
	}
	return r.dropPresetsIfRulesDiffer(cases), nil
}

func (r *Reference) dropPresetsIfRulesDiffer(cases []Case) []Case {
	for i, c := range cases {
		cases[i] = r.dropPresetIfRulesDiffer(c)
	}
	return cases
}

// Save writes each case to dir as NAME.in and NAME.out, or NAME.ans for a
// package. It writes nothing if that would change a file that is already there.
func Save(dir string, cases ...Case) error {
	var files [][2]string
	for _, c := range cases {
		stem := filepath.Join(dir, c.Name)
		ending := ".out"
		if c.test != nil {
			ending = ".ans"
		}
		files = append(files, [2]string{stem + ".in", withNewline(c.Input)}, [2]string{stem + ending, withNewline(c.Answer)})
	}
	for _, f := range files {
		if old, err := os.ReadFile(f[0]); err == nil && string(old) != f[1] {
			return fmt.Errorf("%s: exists with other contents; choose another folder", f[0])
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return textfile.PathError(dir, err)
	}
	for _, f := range files {
		if err := atomicfile.WriteFile(f[0], []byte(f[1])); err != nil {
			return err
		}
	}
	return nil
}
