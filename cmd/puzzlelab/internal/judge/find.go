package judge

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"puzzlelab/puzzles/textfile"
)

// FindSolutions returns the solutions in and below a folder, and the other
// files, all as paths from that folder. A solution is a source file, a program,
// a notebook that defines main, or a folder that is one program.
func FindSolutions(dir string) (solutions, others []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		if err != nil {
			return textfile.PathError(path, err)
		}
		litter := name != "." && isLitter(entry.Name())
		_, isSource := languageOf(name)
		switch {
		case litter && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir() && name != "." && IsOneProgram(path):
			solutions = append(solutions, name)
			return fs.SkipDir
		case litter || entry.IsDir():
		case isGoTest(path):
			others = append(others, name)
		case isSource || isMainNotebook(path) || isProgram(path):
			solutions = append(solutions, name)
		default:
			others = append(others, name)
		}
		return nil
	})
	if err == nil && len(solutions) == 0 {
		err = errors.New(dir + ": holds no source file or program")
	}
	return solutions, others, err
}

// NoteLeftOut names the files of a class that are no solutions. Each Jupyter
// notebook is named, since it is likely to be somebody's work.
func (j *Judge) NoteLeftOut(files []string) {
	var others []string
	for _, file := range files {
		if strings.EqualFold(filepath.Ext(file), ".ipynb") {
			j.Notef("left out, as it defines no main or is damaged: %s", file)
		} else {
			others = append(others, file)
		}
	}
	if others != nil {
		j.Notef("left out, as neither source files nor programs: %s", List(others))
	}
}

// isGoTest reports whether a file holds tests, and is no solution with such a name.
func isGoTest(path string) bool {
	if !strings.HasSuffix(path, "_test.go") {
		return false
	}
	text, err := textfile.ReadFile(path)
	return err == nil && !definesMain(string(text))
}

// isLitter reports whether a system or a tool made a file, and not its owner.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || name == "__pycache__"
}

// isProgram looks into a file as well as at its mode, since every file that
// comes from a USB stick is marked executable.
func isProgram(path string) bool {
	if runtime.GOOS == "windows" {
		return strings.EqualFold(filepath.Ext(path), ".exe")
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Mode()&0o111 == 0 {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	head, err := io.ReadAll(io.LimitReader(f, 4))
	return errors.Join(err, f.Close()) == nil && slices.ContainsFunc([]string{"#!", "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"},
		func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) })
}
