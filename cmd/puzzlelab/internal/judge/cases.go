package judge

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlelab/examples"
	"puzzlelab/puzzles/atomicfile"
	"puzzlelab/puzzles/task"
	"puzzlelab/puzzles/textfile"
)

// A Case is an input and its right answer, both with no final newline.
type Case struct {
	Name, Input, Answer string

	preset string // the rules that the answer follows, or "" if they are unknown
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

// Load returns the cases in a folder, or the case of one .in file, and remarks
// on them for the user. The reference answers the inputs that have no answer.
func Load(ctx context.Context, t task.Task, r *Reference, path string) (cases []Case, notes []string, err error) {
	dir, found, err := find(path)
	if err != nil {
		return nil, nil, err
	}
	var unanswered, disputed []string
	for _, files := range found {
		inputPath := filepath.Join(dir, files.Input)
		input, err := readInput(t, inputPath)
		if err != nil {
			return nil, nil, err
		}
		answerFile, ok := files.Presets[r.preset.Name]
		if !ok {
			answerFile = files.Answer
		}
		c := Case{Input: input, preset: r.preset.Name}
		if answerFile == "" {
			unanswered = append(unanswered, files.Name)
			c, err = r.Case(ctx, inputPath, input)
		} else if c.Answer, err = readCaseFile(filepath.Join(dir, answerFile)); err == nil && !r.agrees(ctx, c) {
			// A teacher's own rules may have their own kind of input, so this is no error.
			if _, err := r.preset.Solve(ctx, inputPath, strings.NewReader(input)); err != nil && notes == nil {
				notes = append(notes, oneLine(err.Error()))
			}
			disputed, r.rulesDiffer = append(disputed, files.Name), true
		}
		if err != nil {
			return nil, nil, err
		}
		c.Name = files.Name
		cases = append(cases, c)
	}
	if unanswered != nil {
		notes = append(notes, "no .out or .ok file, so the reference's answer is used: "+List(unanswered))
	}
	if disputed != nil {
		notes = append(notes, fmt.Sprintf("the answer file is taken as right, though the %s rules of %s do not give it: %s", r.preset.Name, t.Name, List(disputed)))
	}
	return r.dropPresetsIfRulesDiffer(cases), notes, nil
}

// find returns the files of the cases at path, and the folder that they are in.
func find(path string) (dir string, found []examples.Case, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", nil, textfile.PathError(path, err)
	}
	dir = path
	if !info.IsDir() {
		dir = filepath.Dir(path)
	}
	if found, err = examples.Find(os.DirFS(dir), "."); err != nil {
		return "", nil, textfile.PathError(dir, err)
	}
	if !info.IsDir() {
		found = slices.DeleteFunc(found, func(c examples.Case) bool { return c.Input != filepath.Base(path) })
	}
	if len(found) == 0 {
		return "", nil, fmt.Errorf("%s: no cases here; a case is NAME.in with NAME.out or NAME.ok", path)
	}
	return dir, found, nil
}

// maxCaseFile is forty times the largest input of any of the contests.
const maxCaseFile = 64 << 20

func readCaseFile(path string) (string, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return "", textfile.PathError(path, err)
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s: not a regular file", path)
	case info.Size() > maxCaseFile:
		return "", fmt.Errorf("%s: a case's file may hold at most %s", path, formatMemory(maxCaseFile))
	}
	data, err := textfile.ReadFile(path)
	text := strings.TrimSpace(string(data))
	if err == nil && text == "" {
		err = fmt.Errorf("%s: the file is empty", path)
	}
	return text, err
}

// readInput returns an input as a contest program can read it. A layout of
// plain numbers is the teacher's choice and is kept; a title line, commas and
// the like would fail a right solution, and are not.
func readInput(t task.Task, path string) (string, error) {
	text, err := readCaseFile(path)
	if err != nil {
		return "", err
	}
	if strings.Trim(text, "0123456789 \n") != "" || strings.Contains(text, "\n\n") {
		// Only the layout matters here: a teacher may test beyond the statement.
		if clean, _ := t.Jury.Validate(text); clean != "" {
			return clean, nil
		}
	}
	return text, nil
}

// Save writes each case to dir as NAME.in and NAME.out. It writes nothing if
// that would change a file that is already there.
func Save(dir string, cases ...Case) error {
	var files [][2]string
	for _, c := range cases {
		stem := filepath.Join(dir, c.Name)
		files = append(files, [2]string{stem + ".in", c.Input + "\n"}, [2]string{stem + ".out", c.Answer + "\n"})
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
