package judge

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/paths"
	"puzzlelab/puzzles/textfile"
)

// gather finds a program's language and source files. Where a package has
// constants to put in or files to include, it first copies the program to stage.
func (j *Judge) gather(p program, path, stage string) (l layout, err error) {
	l.dir, l.sources = filepath.Dir(path), []string{path}
	if paths.IsDir(path) {
		l.dir, l.sources = path, filesIn(path)
	}
	if l.language, err = chooseLanguage(p, l.sources); err != nil {
		return l, err
	}
	included := ""
	if j.Package != nil && p.role != taskTool {
		included = j.Package.Included(l.language.code)
	}
	if included != "" || p.role == submission || p.role == taskTool {
		change := j.Package.Constants.Replace
		if p.role == student {
			change = slices.Clone
		}
		if err := copyTree(path, stage, change); err != nil {
			return l, err
		}
		if err := copyTree(included, stage, j.Package.Constants.Replace); err != nil {
			return l, err
		}
		l.dir, l.sources, l.staged = stage, filesIn(stage), true
	}
	own := filepath.Join(l.dir, filepath.Base(path))
	l.sources = slices.DeleteFunc(l.sources, func(file string) bool {
		other, _ := languageOf(file)
		family := strings.TrimRight(l.language.code, "23") // of either Python
		return file != own && (strings.TrimRight(other.code, "23") != family || isGoTest(file))
	})
	l.main, err = l.entry(p, own)
	if p.role != student && p.language == "" {
		l.language = l.language.dialect(l.main)
	}
	return l, err
}

// chooseLanguage returns the one language of a program's files.
func chooseLanguage(p program, files []string) (language, error) {
	if p.language != "" {
		if l, ok := languageNamed(p.language); ok {
			return l, nil
		}
		return language{}, fmt.Errorf("%w %s: puzzlelab does not know %s", errCannotRun, p.path, p.language)
	}
	var codes, endings []string
	for _, file := range files {
		if l, ok := languageOf(file); ok {
			codes = append(codes, l.code)
		} else if filepath.Ext(p.path) == ".sh" {
			codes = append(codes, "bash")
		} else if _, ok := notebookCode(file); ok && file == files[0] && !paths.IsDir(p.path) {
			codes = append(codes, "go")
		}
		endings = append(endings, filepath.Ext(file))
	}
	slices.Sort(codes)
	slices.Sort(endings)
	switch codes = slices.Compact(codes); {
	case len(codes) == 1, slices.Contains(codes, "go") && p.role == student:
		l, _ := languageNamed(codes[max(0, slices.Index(codes, "go"))])
		return l, nil
	case len(codes) > 1:
		return language{}, fmt.Errorf("%w %s: it mixes %s", errCannotRun, p.path, List(codes))
	case slices.Contains(endings, ".ctd"):
		return language{}, fmt.Errorf("%w %s: puzzlelab does not support checktestdata", errCannotRun, p.path)
	case slices.Contains(endings, ".viva"):
		return language{}, fmt.Errorf("%w %s: puzzlelab does not support VIVA", errCannotRun, p.path)
	}
	return language{}, fmt.Errorf("%w %s: puzzlelab knows no language of %s files", errCannotRun, p.path, List(slices.Compact(endings)))
}

// entry returns where a program starts. The file own is the program itself, if
// that is a single file; a main file that the package includes comes before it.
func (l layout) entry(p program, own string) (string, error) {
	if len(l.sources) == 0 {
		return "", &BuildError{Name: p.name, Messages: "error: it has no file in " + l.language.code}
	}
	if l.language.code == "go" && (len(l.sources) > 1 || paths.IsDir(p.path) && paths.Exists(filepath.Join(l.dir, "go.mod"))) {
		return l.dir, nil
	}
	for _, stem := range []string{p.entrypoint, "__main__", "main"} {
		for _, file := range l.sources {
			if name := filepath.Base(file); stem != "" && (name == stem || strings.TrimSuffix(name, filepath.Ext(name)) == stem) {
				return file, nil
			}
		}
	}
	switch {
	case slices.Contains(l.sources, own):
		return own, nil
	case len(l.sources) == 1 || strings.Contains(l.language.build, "$sources"):
		return l.sources[0], nil
	}
	return "", &BuildError{Name: p.name, Messages: "error: none of its files is named main, and no entrypoint is given"}
}

// filesIn returns the files directly in a folder.
func filesIn(dir string) (files []string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read is reported as holding no source
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); !isLitter(entry.Name()) && !paths.IsDir(path) {
			files = append(files, path)
		}
	}
	return files
}

// copyTree copies a file, or all that a folder holds, into the folder to,
// passing each file's content through change. It does nothing for "".
func copyTree(from, to string, change func([]byte) []byte) error {
	if from == "" {
		return nil
	}
	if err := os.MkdirAll(to, 0o777); err != nil {
		return err
	}
	if !paths.IsDir(from) {
		return copyFile(from, filepath.Join(to, filepath.Base(from)), change)
	}
	entries, err := os.ReadDir(from)
	if err != nil {
		return textfile.PathError(from, err)
	}
	for _, entry := range entries {
		// A loop of links ends when the system finds the path too long to follow.
		path, into := filepath.Join(from, entry.Name()), to
		if paths.IsDir(path) {
			into = filepath.Join(to, entry.Name())
		}
		if isLitter(entry.Name()) {
			continue
		}
		if err := copyTree(path, into, change); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(from, to string, change func([]byte) []byte) error {
	info, err := regularFile(from)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return textfile.PathError(from, err)
	}
	return os.WriteFile(to, change(data), info.Mode().Perm()|0o600)
}

// filesBelow returns the files among some paths, and those in and below the folders.
func filesBelow(paths ...string) (files []string) {
	for _, path := range paths {
		_ = filepath.WalkDir(path, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files = append(files, name)
			}
			return nil
		})
	}
	return files
}

// sizeOf returns the bytes in a file, or in and below a folder.
func sizeOf(path string) (size int64) {
	for _, file := range filesBelow(path) {
		if info, err := os.Stat(file); err == nil {
			size += info.Size()
		}
	}
	return size
}
