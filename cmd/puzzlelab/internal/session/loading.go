package session

// Where :load finds its file, and how a check of cells follows it.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/assist"
	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/cmd/puzzlelab/internal/gonb"
	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/cmd/puzzlelab/internal/paths"
)

type callingCellKey struct{}

// withCallingCell tells a command which cell it stands in, and on which line.
func withCallingCell(ctx context.Context, cell Cell, line int) context.Context {
	cell.Line = line
	return context.WithValue(ctx, callingCellKey{}, cell)
}

func callingCell(ctx context.Context) Cell {
	cell, _ := ctx.Value(callingCellKey{}).(Cell)
	return cell
}

// fileToLoad returns the file that :load's argument names in a cell: the one beside
// the cell's notebook, or else the one in the working folder dir.
func fileToLoad(arg string, cell Cell, dir string) string {
	path := unquoted(arg)
	if !filepath.IsAbs(path) && paths.Exists(cell.Name) {
		if beside := filepath.Join(filepath.Dir(cell.Name), path); paths.Exists(beside) {
			return beside
		}
	}
	return resolveIn(dir, path)
}

// Check returns the compile errors of a notebook's cells and of the files that
// they load. It runs nothing.
func Check(n *notebook.Notebook) error {
	c := checker{engine: engine.New(engine.Options{})}
	c.dir, _ = os.Getwd() // without one, paths stay as they are
	c.notebook(n)
	return errors.Join(c.errs...)
}

type checker struct {
	engine  *engine.Engine
	gonb    gonb.Translator
	dir     string
	loading []string // the chain of loads
	errs    []error
}

// notebook checks the code cells and, unless the notebook is being loaded, the solutions.
func (c *checker) notebook(n *notebook.Notebook) {
	runner := gonb.Runner{Undo: func(gonb.Cell) {}, Note: func(string) {}, Run: func(part gonb.Cell) bool {
		before := len(c.errs)
		c.cell(Cell{Source: part.Source, Name: part.Name, Line: max(part.Line, 1)})
		return errors.Join(c.errs[before:]...) == nil
	}}
	for _, cell := range n.Cells {
		if cell.Kind == notebook.Code || cell.Kind == notebook.Solution && len(c.loading) == 0 {
			err := c.gonb.Translate(gonb.Cell{Source: cell.Source, Name: cell.File, Line: cell.Line}, cell.ForGonb, runner)
			c.errs = append(c.errs, err)
		}
	}
}

func (c *checker) cell(cell Cell) {
	for {
		code, call, rest := cutCommand(cell)
		c.code(code)
		if call == nil {
			return
		}
		c.command(*call, Cell{Source: call.args, Name: cell.Name, Line: call.line})
		cell = rest
	}
}

func (c *checker) code(cell Cell) {
	c.errs = append(c.errs, c.engine.Check(engine.Cell{Name: cell.Name, Line: cell.Line, Source: source.WithoutHeader(cell.Source)}))
}

// command takes account of the commands that change what is declared. The cell
// holds the command's argument.
func (c *checker) command(call call, cell Cell) {
	switch {
	case call.name == shellCall:
		if _, err := assist.Type(c.engine.Scope(), call.args); err == nil {
			c.code(cell)
		}
	case call.name == "reset":
		c.engine = engine.New(engine.Options{})
		c.gonb.Reset()
	case takesCode(call.name) && call.name != "type":
		c.code(cell)
	case call.name != "" && strings.HasPrefix("load", call.name):
		if err := c.load(call.args, cell); err != nil {
			c.errs = append(c.errs, fmt.Errorf("%s:%d: %w", cell.Name, cell.Line, err))
		}
	}
}

func (c *checker) load(arg string, from Cell) error {
	if arg == "" {
		return errors.New("usage: :load FILE")
	}
	path := fileToLoad(arg, from, c.dir)
	if slices.Contains(c.loading, path) {
		return fmt.Errorf("%s: the file loads itself", path)
	}
	file, err := notebook.ReadFile(path)
	if err != nil {
		return err
	}
	if file.Notebook == nil {
		c.code(Cell{Source: string(file.Program), Name: path, Line: 1})
		return nil
	}
	c.loading = append(c.loading, path)
	c.notebook(file.Notebook)
	c.loading = c.loading[:len(c.loading)-1]
	return nil
}
