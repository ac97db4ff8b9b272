package judge

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/paths"
	"puzzlelab/examples"
	"puzzlelab/puzzles/textfile"
)

// Load returns the cases in and below a folder, or the case of one .in file. The
// reference answers the inputs that have no answer. All but the samples are secret.
func (j *Judge) Load(ctx context.Context, r *Reference, root string) (cases []Case, err error) {
	dir, found, others, err := find(root)
	if err != nil {
		return nil, err
	}
	var unanswered, disputed []string
	for _, files := range found {
		inputPath := filepath.Join(dir, files.Input)
		input, err := j.readInput(inputPath)
		if err != nil {
			return nil, err
		}
		answerFile, ok := files.Presets[r.preset.Name]
		if !ok {
			answerFile = files.Answer
		}
		// The answers under other rules are there on purpose.
		delete(others, files.Answer)
		for _, preset := range j.Task.PresetNames() {
			delete(others, files.Presets[preset])
		}
		c := r.newCase(inputPath, input)
		if answerFile == "" {
			unanswered = append(unanswered, files.Name)
			c, err = r.Case(ctx, inputPath, input)
		} else {
			c.Answer, err = j.readCaseFile(filepath.Join(dir, answerFile))
		}
		if err != nil {
			return nil, err
		}
		if answerFile != "" && !r.agrees(ctx, c) {
			// A teacher's own rules may have their own kind of input, so this is no error.
			if _, err := r.preset.Solve(ctx, inputPath, strings.NewReader(input)); err != nil && disputed == nil {
				j.Notef("%v", err)
			}
			disputed, r.rulesDiffer = append(disputed, files.Name), true
		}
		c.Name, c.files = files.Name, []string{inputPath, filepath.Join(dir, answerFile)}
		c.Secret = !strings.Contains(strings.ToLower("/"+c.Name), "/sample")
		cases = append(cases, c)
	}
	if len(others) > 0 {
		j.Notef("not used, as neither the input nor the answer of a case: %s", strings.Join(slices.Sorted(maps.Keys(others)), ", "))
	}
	if unanswered != nil {
		j.Notef("no .out or .ok file, nor .ans, so the reference's answer is used: %s", List(unanswered))
	}
	if disputed != nil {
		j.Notef("the answer file is taken as right, though the %s rules of %s do not give it: %s", r.preset.Name, j.Task.Name, List(disputed))
	}
	return r.dropPresetsIfRulesDiffer(cases), nil
}

// find returns the cases at root, the folder that their paths start from, and
// the files there that are no inputs.
func find(root string) (dir string, found []examples.Case, others map[string]bool, err error) {
	info, err := os.Stat(root)
	if err != nil {
		return "", nil, nil, textfile.PathError(root, err)
	}
	dir, others = root, map[string]bool{}
	if info.IsDir() {
		found, err = findBelow(dir, ".", nil, others)
	} else {
		dir = filepath.Dir(root)
		found, err = examples.Find(os.DirFS(dir), ".")
		found = slices.DeleteFunc(found, func(c examples.Case) bool { return c.Input != filepath.Base(root) })
	}
	if err != nil {
		return "", nil, nil, textfile.PathError(dir, err)
	}
	if len(found) == 0 {
		return "", nil, nil, fmt.Errorf("%s: no cases here; a case is NAME.in with NAME.out, NAME.ok or NAME.ans", root)
	}
	return dir, found, others, nil
}

// findBelow returns the cases in and below the folder sub of dir. It follows
// links, but not back into one of the folders above.
func findBelow(dir, sub string, above []fs.FileInfo, others map[string]bool) ([]examples.Case, error) {
	fsys := os.DirFS(dir)
	info, err := fs.Stat(fsys, sub)
	if err != nil || slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
		return nil, err
	}
	entries, err := fs.ReadDir(fsys, sub)
	if err != nil {
		return nil, err
	}
	found, err := examples.Find(fsys, sub)
	if err != nil {
		return nil, err
	}
	for i := range found {
		found[i].Name = path.Join(sub, found[i].Name)
	}
	for _, entry := range entries {
		switch name := path.Join(sub, entry.Name()); {
		case isLitter(entry.Name()):
		case paths.IsDir(filepath.Join(dir, name)):
			below, err := findBelow(dir, name, append(above, info), others)
			if err != nil {
				return nil, err
			}
			found = append(found, below...)
		case !strings.EqualFold(path.Ext(name), ".in"):
			others[name] = true
		}
	}
	return found, nil
}

// maxCaseFile is forty times the largest input of any of the contests.
const maxCaseFile = 64 << 20

// regularFile refuses what would block its reader, or fill the memory.
func regularFile(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, textfile.PathError(path, err)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not a regular file", path)
	case info.Size() > maxCaseFile:
		return nil, fmt.Errorf("%s: a file may hold at most %s", path, formatMemory(maxCaseFile))
	}
	return info, nil
}

// readText returns the text of a file, however it was saved, with its spacing.
func readText(path string) (string, error) {
	if _, err := regularFile(path); err != nil {
		return "", err
	}
	data, err := textfile.ReadFile(path)
	return string(data), err
}

// readCaseFile is readText for a package. No input or answer of a built-in
// puzzle is empty, or depends on the space around it.
func (j *Judge) readCaseFile(path string) (string, error) {
	text, err := readText(path)
	if err != nil || j.Package != nil {
		return text, err
	}
	if strings.TrimSpace(text) == "" {
		return "", fmt.Errorf("%s: the file is empty", path)
	}
	return strings.TrimSpace(text), nil
}

// readInput returns an input as a contest program can read it. A layout of
// plain numbers is the teacher's choice and is kept; a title line, commas and
// the like would fail a right solution to a built-in puzzle, and are not.
func (j *Judge) readInput(path string) (string, error) {
	text, err := j.readCaseFile(path)
	if err != nil || j.Package != nil {
		return text, err
	}
	if strings.Trim(text, "0123456789 \n") != "" || strings.Contains(text, "\n\n") {
		// Only the layout matters here: a teacher may test beyond the statement.
		if clean, _ := j.Task.Jury.Validate(text); clean != "" {
			return clean, nil
		}
	}
	return text, nil
}

// ReadInput returns the text of a package's input from r, which errors call name.
func ReadInput(name string, r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxCaseFile+1))
	if err != nil {
		return "", textfile.PathError(name, err)
	}
	if len(data) > maxCaseFile {
		return "", fmt.Errorf("%s: an input may hold at most %s", name, formatMemory(maxCaseFile))
	}
	return string(textfile.Decode(data)), nil
}
