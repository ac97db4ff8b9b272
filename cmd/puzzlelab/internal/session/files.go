package session

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/stdlib/display"
)

// resolve returns where a path that the user typed leads.
func (s *Session) resolve(path string) string { return resolveIn(s.Dir(), path) }

func resolveIn(dir, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if here, _ := os.Getwd(); filepath.IsAbs(path) || here == dir {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// fileArgument returns the path that a command was given, with or without the
// quotes that Go or a dragged file puts around it.
func (s *Session) fileArgument(arg string) string { return s.resolve(unquoted(arg)) }

func unquoted(arg string) string {
	if path, err := strconv.Unquote(arg); err == nil {
		arg = path
	} else if n := len(arg) - 1; n > 0 && arg[0] == arg[n] && strings.Contains(`'"`, arg[:1]) {
		arg = arg[1:n]
	}
	return arg
}

func (s *Session) cmdLoad(ctx context.Context, arg string, c Client) error {
	path := fileToLoad(arg, callingCell(ctx), s.Dir())
	// Contexts carry the chain of loads, so that a file cannot load itself.
	type loading struct{ path string }
	if ctx.Value(loading{path}) != nil {
		return fmt.Errorf("%s: the file loads itself", path)
	}
	ctx = context.WithValue(ctx, loading{path}, true)
	file, err := notebook.ReadFile(path)
	if err != nil {
		return err
	}
	if file.Notebook == nil {
		return s.runTranslated(ctx, Cell{Source: string(file.Program), Name: path, Line: 1}, c).asError()
	}
	if warning := file.Notebook.Warning(); warning != nil {
		c.note("%s", display.Inert(warning.Error()))
	}
	ctx = context.WithValue(ctx, notUTF8Key{}, file.Notebook.CheckWritable() != nil)
	for _, cell := range file.Notebook.Code() {
		if ctx.Err() != nil {
			return fmt.Errorf("%s:%d: interrupted", cell.File, cell.Line)
		}
		if cell.HasTag(notebook.TagSkip) {
			continue
		}
		result := s.Run(ctx, Cell{Source: cell.Source, Name: cell.File, Line: cell.Line, Unlisted: true, ForGonb: cell.ForGonb}, c)
		mayGoOn := cell.HasTag(notebook.TagMayFail) && result.Err != nil && result.Err.Name != wire.Interrupt
		if err := result.asError(); err != nil && !mayGoOn {
			return err
		}
	}
	return nil
}

// notUTF8Key marks the context of cells that are loaded from a file in a code page.
type notUTF8Key struct{}

// checkLetters marks a cell that has letters which could not be read, and warns
// of them unless :load has.
func (r *record) checkLetters(ctx context.Context, c Client) {
	const unreadable = string(utf8.RuneError)
	if !utf8.ValidString(r.Source) {
		r.NotUTF8, r.Source = true, strings.ToValidUTF8(r.Source, unreadable)
		line := r.Line + strings.Count(r.Source[:strings.Index(r.Source, unreadable)], "\n")
		c.note("warning: %s:%d: the input is not UTF-8, so some of its letters cannot be read; save it as UTF-8", display.Inert(r.Name), line)
	}
	if ctx.Value(notUTF8Key{}) == true && strings.Contains(r.Source, unreadable) {
		r.NotUTF8 = true
	}
}

func countCells(n int) string {
	if n == 1 {
		return "1 cell"
	}
	return fmt.Sprint(n, " cells")
}
