package session

import (
	"context"
	"go/token"
	"path/filepath"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/cmd/puzzlelab/internal/gonb"
)

// runTranslated runs the ordinary cells that a cell stands for, which is only
// itself unless it was written for gonb.
func (s *Session) runTranslated(ctx context.Context, cell Cell, c Client) (result Result) {
	run := func(ctx context.Context, part gonb.Cell) Result {
		ordinary := cell
		ordinary.Source, ordinary.Name, ordinary.Line = part.Source, part.Name, part.Line
		return s.runParts(ctx, ordinary, c)
	}
	err := s.gonb.Translate(gonb.Cell{Source: cell.Source, Name: cell.Name, Line: cell.Line}, cell.ForGonb, gonb.Runner{
		Run: func(part gonb.Cell) bool {
			elapsed := result.Elapsed
			result = run(ctx, part)
			result.Elapsed += elapsed
			return result.Err == nil && !result.Quit
		},
		Undo: func(part gonb.Cell) { run(context.WithoutCancel(ctx), part) },
		Note: func(text string) { c.note("%s", text) },
	})
	if err != nil {
		return Result{Err: fail(c, err)}
	}
	if result.Err == nil && !cell.ForGonb && !cell.Silent {
		s.noteUncalledMain(cell, c)
	}
	return result
}

// noteUncalledMain says, once in a session, that declaring main does not run it.
func (s *Session) noteUncalledMain(cell Cell, c Client) {
	if s.toldOfMain {
		return
	}
	declared, hasPackage, before := false, false, token.ILLEGAL
	for t := range source.Tokens(cell.Source) {
		switch {
		case t.Kind != token.IDENT || t.Text != "main":
		case before == token.FUNC:
			declared = true
		case before == token.PACKAGE:
			hasPackage = true
		default:
			return // the cell uses it
		}
		before = t.Kind
	}
	if !declared {
		return
	}
	s.toldOfMain = true
	advice := "a cell only declares it, and main() runs it"
	if filepath.Ext(cell.Name) == ".go" && !hasPackage {
		advice += `; start the file with "package main" to make it a program`
	}
	c.note("%s: main was not called: %s", cell.Name, advice)
}
