package notebook

import (
	"cmp"
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"puzzlelab/puzzles/atomicfile"
	"puzzlelab/puzzles/textfile"
)

// MaxSize is the size of the largest file that is read, in bytes. It leaves
// room for the pictures in an .ipynb.
const MaxSize = 128 << 20

// hiddenShebang stands in for the "#!" of a first line, which is not Go. Being
// a comment, it keeps every line's number.
const hiddenShebang = "//#!"

// A File is something to run: either a Go program or a notebook.
type File struct {
	Program  []byte // the source, if the file is Go with a package clause
	Notebook *Notebook
}

// Warning returns what to tell a user who only runs the notebook, or nil.
func (n *Notebook) Warning() error {
	var all []error
	for _, err := range append([]error{n.notUTF8}, n.warnings...) {
		if err != nil {
			all = append(all, fmt.Errorf("warning: %w", err))
		}
	}
	return errors.Join(all...)
}

// checkUTF8 returns an error at the first byte of a text that is not UTF-8.
// Which letter it stands for depends on a code page that the file does not name.
func checkUTF8(name, text string) error {
	for at, c := range text {
		if c == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError)) {
			return errorAt(name, text, at, "the file is not UTF-8, so the letter here (byte 0x%X) cannot be read; save it as UTF-8", text[at])
		}
	}
	return nil
}

// ReadFile reads a program or a notebook, as Parse does.
func ReadFile(path string) (File, error) {
	f, err := os.Open(path)
	if err != nil {
		return File{}, textfile.PathError(path, err)
	}
	defer func() { _ = f.Close() }() // it was only read
	tooLarge := fmt.Errorf("%s: file is larger than the limit of %d MiB", path, MaxSize>>20)
	if info, err := f.Stat(); err == nil && info.Size() > MaxSize {
		return File{}, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(f, MaxSize+1))
	if err != nil {
		return File{}, textfile.PathError(path, err)
	}
	if len(data) > MaxSize {
		return File{}, tooLarge
	}
	return Parse(path, data)
}

// Parse reads the content of a file, however an editor encoded it. The name
// gives the form, and goes into cells and errors.
//
// A program that is not UTF-8 is refused, as the compiler refuses it. Such a
// notebook can be run, with U+FFFD for the unknown letters, but not written.
func Parse(name string, data []byte) (File, error) {
	text := string(textfile.Decode(data))
	if at := strings.IndexByte(text, 0); at >= 0 {
		return File{}, errorAt(name, text, at, "not a text file: it holds a NUL byte")
	}
	notUTF8 := checkUTF8(name, text)
	text = strings.ToValidUTF8(text, string(utf8.RuneError))
	var file File
	var err error
	switch form, _ := FormOf(name); form {
	case Jupyter:
		file.Notebook, err = parseJupyter(name, text)
	case Markdown:
		file.Notebook, err = parseMarkdown(name, text)
	case Go:
		if rest, ok := strings.CutPrefix(text, "#!"); ok {
			text = hiddenShebang + rest
		}
		if isProgram(text) {
			file.Program = []byte(text)
		} else {
			file.Notebook, err = parseGo(name, text)
		}
	}
	if err != nil {
		return File{}, cmp.Or(notUTF8, err)
	}
	if file.Notebook == nil {
		return file, notUTF8
	}
	file.Notebook.notUTF8 = notUTF8
	forGonb := file.Notebook.forGonb()
	for i := range file.Notebook.Cells {
		file.Notebook.Cells[i].ForGonb = forGonb
		file.Notebook.Cells[i].unfold()
	}
	return file, nil
}

// isProgram reports whether Go source starts with a package clause, ahead of
// any cell.
func isProgram(text string) bool {
	for at := range markers(text) {
		text = text[:at]
		break
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	_, first, _ := s.Scan()
	return first == token.PACKAGE
}

// WriteFile stores the notebook in the form that the path names. A failure
// leaves an existing file as it was. An .ipynb that is replaced by a notebook
// from another form keeps its metadata, and the outputs of unchanged cells.
func (n *Notebook) WriteFile(path string) error {
	form, _ := FormOf(path)
	if info, err := os.Stat(path); form == Jupyter && err == nil && info.Mode().IsRegular() {
		if old, err := ReadFile(path); err == nil {
			if err := old.Notebook.CheckWritable(); err != nil && n.kept == nil {
				return err // what is kept of it would lose letters
			}
			n.adopt(old.Notebook)
		}
	}
	data, err := n.Encode(form)
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(path, data)
}
