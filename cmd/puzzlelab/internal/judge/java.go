package judge

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"puzzlelab/puzzles/textfile"
)

// renameJava copies a lone source file into dir under the name of its public
// class, as javac demands. A file that is handed in often has its author's name.
func renameJava(source, dir string) (string, error) {
	text, err := textfile.ReadFile(source)
	if err != nil {
		return "", err
	}
	name := "Solution"
	code := regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'`).ReplaceAll(text, nil)
	for _, at := range regexp.MustCompile(`\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([\pL\d_]+)`).FindAllSubmatchIndex(code, -1) {
		if before := code[:at[0]]; bytes.Count(before, []byte("{")) == bytes.Count(before, []byte("}")) {
			name = string(code[at[2]:at[3]])
		}
	}
	renamed := filepath.Join(dir, name+".java")
	return renamed, os.WriteFile(renamed, text, 0o666)
}

// mainClass returns the compiled class in dir at which to start: the first of
// the preferred names that has a main method, or else any that has. It returns
// "" if none has.
func mainClass(dir string, preferred ...string) string {
	var found []string
	classes := os.DirFS(dir)
	_ = fs.WalkDir(classes, ".", func(name string, _ fs.DirEntry, _ error) error {
		if class, ok := strings.CutSuffix(name, ".class"); ok && !strings.Contains(class, "$") {
			// A class file spells a name as the byte 1, two bytes of length, and the letters.
			if data, _ := fs.ReadFile(classes, name); bytes.Contains(data, []byte("\x01\x00\x04main")) {
				found = append(found, class)
			}
		}
		return nil
	})
	if found == nil {
		return ""
	}
	for _, name := range preferred {
		for _, class := range found {
			if dotted := strings.ReplaceAll(class, "/", "."); dotted == name || path.Base(class) == name {
				return dotted
			}
		}
	}
	return strings.ReplaceAll(found[0], "/", ".")
}
