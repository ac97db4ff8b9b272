package session

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/notebook"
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
	for _, cell := range file.Notebook.Code() {
		if ctx.Err() != nil {
			return fmt.Errorf("%s:%d: interrupted", cell.File, cell.Line)
		}
		if err := s.Run(ctx, Cell{Source: cell.Source, Name: cell.File, Line: cell.Line, Unlisted: true, ForGonb: cell.ForGonb}, c).asError(); err != nil {
			return err
		}
	}
	return nil
}

func countCells(n int) string {
	if n == 1 {
		return "1 cell"
	}
	return fmt.Sprint(n, " cells")
}
