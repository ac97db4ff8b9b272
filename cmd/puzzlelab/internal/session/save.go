package session

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// savedMark opens a file that :save wrote.
const savedMark = "// Saved from a puzzlelab session."

func (s *Session) cmdSave(_ context.Context, arg string, c Client) error {
	arg, forced := cutForce(arg)
	if arg == "" {
		return errors.New("usage: :save [-f] FILE")
	}
	path := s.fileArgument(arg)
	book, cutShort, notUTF8 := s.asNotebook()
	if len(book.Cells) == 0 {
		return errors.New("there is nothing to save")
	}
	if why := s.whyNotReplace(path); why != "" && !forced {
		return fmt.Errorf("%s: %s; choose another name, or replace it with :save -f %s", path, why, arg)
	}
	if len(notUTF8) > 0 && !forced {
		return fmt.Errorf("%s: the text was not UTF-8, so some of its letters are lost; save it as UTF-8 and run it again after :reset, "+
			"or write it as it is with :save -f %s", notUTF8[0], arg)
	}
	book.Cells[0].Source = savedMark + "\n\n" + book.Cells[0].Source
	if err := book.WriteFile(path); err != nil {
		return err
	}
	if name, sum, ok := identify(path); ok {
		s.saved.Store(name, sum)
	}
	c.note("saved %s to %s", countCells(len(book.Cells)), path)
	if len(cutShort) > 0 {
		c.note("left out: the statements that did not finish in %s", strings.Join(cutShort, ", "))
	}
	return nil
}

func cutForce(arg string) (rest string, forced bool) {
	first, rest, _ := strings.Cut(arg, " ")
	if first == "-f" || first == "--force" {
		return strings.TrimSpace(rest), true
	}
	return arg, false
}

// whyNotReplace returns the reason not to write over a file, or "" if there is none.
func (s *Session) whyNotReplace(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return "" // there is nothing to lose
	}
	name, sum, _ := identify(path)
	switch written, ours := s.saved.Load(name); {
	case !ours:
		return "the file exists, and this session did not write it"
	case written != sum:
		return "the file has been changed since this session wrote it"
	}
	return ""
}

// identify returns the one name of a file however its path is spelt, and a hash
// of its content. It fails for what cannot be a saved notebook.
func identify(path string) (name string, sum [sha256.Size]byte, ok bool) {
	absolute, err1 := filepath.Abs(path)
	name, err2 := filepath.EvalSymlinks(absolute)
	info, err3 := os.Stat(path)
	if errors.Join(err1, err2, err3) != nil || !info.Mode().IsRegular() || info.Size() > notebook.MaxSize {
		return name, sum, false
	}
	data, err := os.ReadFile(path)
	return name, sha256.Sum256(data), err == nil
}

// asNotebook returns the cells that make up the state, with the places of those
// that lack statements, and of those that have lost letters.
func (s *Session) asNotebook() (book notebook.Notebook, cutShort, notUTF8 []string) {
	for _, r := range s.log.records() {
		code := r.Source
		if r.Silent {
			continue
		}
		if !r.Ended || r.Failure != "" {
			cutShort = append(cutShort, r.place())
		}
		if !r.Ended {
			continue
		}
		if r.Failure != "" {
			// Later cells may use what it declared before it failed.
			code, _ = source.Salvage(code, r.finished())
			code = trimLineEnds(code, r.Source)
		}
		if source.Scan(code).HasCode() {
			if r.Watch == wire.Trace { // later cells may use the recording
				code = ":trace " + code
			}
			book.Cells = append(book.Cells, notebook.Cell{Kind: notebook.Code, Source: strings.TrimSpace(code), File: r.Name, Line: r.Line})
			if r.NotUTF8 {
				notUTF8 = append(notUTF8, r.place())
			}
		}
	}
	return book, cutShort, notUTF8
}

// trimLineEnds drops the blanks that Salvage has put in place of the original.
func trimLineEnds(code, original string) string {
	lines := strings.Split(code, "\n")
	for i, was := range strings.Split(original, "\n") {
		if lines[i] != was {
			lines[i] = strings.TrimRight(lines[i], " ")
		}
	}
	return strings.Join(lines, "\n")
}
