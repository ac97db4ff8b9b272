package runner

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"os"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/cmd/puzzlelab/internal/notebook"
)

// solutionCells returns a notebook's Go cells without their checks and
// pictures, and a last cell that calls main.
func solutionCells(path string, n *notebook.Notebook) (cells []engine.Cell, call engine.Cell) {
	for _, c := range n.Code() {
		if text := strings.TrimSpace(c.Source); !strings.HasPrefix(text, ":") && !strings.HasPrefix(text, "!") {
			cells = append(cells, engine.Cell{Name: c.File, Line: c.Line, Source: withoutTrials(c.Source)})
		}
	}
	return cells, engine.Cell{Name: path, Line: 1, Source: "main()"}
}

// withoutTrials blanks the statements by which a student tries the code out:
// calls of main and of package lab, outside any function. They would only use up
// the input and the time.
func withoutTrials(src string) string {
	tokens := slices.DeleteFunc(slices.Collect(source.Tokens(src)), func(t source.Token) bool { return t.Kind == token.COMMENT })
	text, depth, first := []byte(src), 0, 0
	for i, t := range tokens {
		switch t.Kind {
		case token.LBRACE, token.LPAREN, token.LBRACK:
			depth++
		case token.RBRACE, token.RPAREN, token.RBRACK:
			depth--
		}
		if t.Kind != token.SEMICOLON || depth > 0 {
			continue
		}
		s := tokens[first:i]
		first = i + 1
		if len(s) < 3 || s[len(s)-1].Kind != token.RPAREN {
			continue
		}
		callsMain := s[0].Text == "main" && s[1].Kind == token.LPAREN
		callsLab := s[0].Text == "lab" && s[1].Kind == token.PERIOD && s[2].Text != "Must"
		for at := s[0].Offset; (callsMain || callsLab) && at <= s[len(s)-1].Offset; at++ {
			if text[at] != '\n' {
				text[at] = ' '
			}
		}
	}
	return string(text)
}

// CheckMain returns the errors of a notebook's cells if they leave it without a
// main function to call.
func CheckMain(path string, n *notebook.Notebook) error {
	cells, call := solutionCells(path, n)
	e := engine.New(engine.Options{})
	var errs []error
	for _, c := range cells {
		errs = append(errs, e.Check(c))
	}
	err := e.Check(call)
	if causes := errors.Join(errs...); err != nil && causes != nil {
		return causes
	}
	return err
}

// Main runs a notebook as a solution, in this process, and returns the exit
// status. The cells run first and what they print is dropped; one that fails is
// reported and passed over, as an experiment. Then main is called.
func Main(path string, n *notebook.Notebook) (int, error) {
	discard, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		return 0, err
	}
	cells, call := solutionCells(path, n)
	// A lesson's checks are often inside functions, and would run for every case.
	e := engine.New(engine.Options{Overrides: map[string]any{
		"puzzlelab/stdlib/lab.Stress":     func(_, _ any) bool { return true },
		"puzzlelab/stdlib/lab.StressWith": func(_, _, _ any) bool { return true },
	}})
	// The file behind os.Stdout is swapped, not the pointer, so that a writer
	// which a cell wraps around it reaches the real output later.
	stdout := *os.Stdout
	*os.Stdout = *discard
	var passedOver []error
	for _, c := range cells {
		passedOver = append(passedOver, e.Run(context.Background(), c).Err)
	}
	*os.Stdout = stdout
	err = e.Run(context.Background(), call).Err
	status := 0
	if failure, ok := errors.AsType[*rt.Failure](err); ok {
		status = failure.Code
		if failure.Kind == rt.Exit {
			err = nil
		}
	} else if err != nil {
		status = 1
	}
	// The failure of main comes first, since the judge quotes the first.
	if report := errors.Join(err, errors.Join(passedOver...)); report != nil {
		fmt.Fprintln(os.Stderr, report)
	}
	return status, nil
}
