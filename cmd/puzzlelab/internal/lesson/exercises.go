package lesson

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/cmd/puzzlelab/internal/notebook"
)

// An exercise is a step with the hints and solutions that follow it.
type exercise struct {
	first, last      int // the places of its first and last step among the cells
	hints, solutions []string
	checks           []string // the statements that test it
	hintsShown       int
}

// isStep reports whether the player shows and runs a cell.
func isStep(c notebook.Cell) bool { return c.Kind == notebook.Code && !c.HasTag(notebook.TagSkip) }

// exercisesOf returns the exercises of a lesson. In one that has no hint or
// solution at all, each step that calls lab.Stress is an exercise.
func exercisesOf(n *notebook.Notebook) []*exercise {
	var list []*exercise
	step := -1
	for i, c := range n.Cells {
		if isStep(c) {
			step = i
		}
		if c.Kind != notebook.Hint && c.Kind != notebook.Solution {
			continue
		}
		// A check may stand between the hints and the solution.
		if last := len(list) - 1; last < 0 || list[last].last != step && (c.Kind == notebook.Hint || list[last].solutions != nil) {
			list = append(list, &exercise{first: step})
		}
		e := list[len(list)-1]
		e.last = step
		if c.Kind == notebook.Hint {
			e.hints = append(e.hints, c.Source)
		} else {
			e.solutions = append(e.solutions, c.Source)
		}
	}
	checks := checksOf(n)
	if list == nil {
		for i, statements := range checks {
			if statements != nil {
				list = append(list, &exercise{first: i, last: i})
			}
		}
	}
	for i, e := range list {
		end := len(n.Cells)
		if i+1 < len(list) {
			end = list[i+1].first
		}
		// With none so far, its check is the next one before another exercise.
		for at := max(e.first, 0); at < end && (at <= e.last || e.checks == nil); at++ {
			if checks[at] != nil {
				e.checks, e.last = append(e.checks, checks[at]...), max(e.last, at)
			}
		}
	}
	return list
}

// checksOf returns, for each cell, the statements that call lab.Stress or
// lab.StressWith, directly or through functions of the lesson.
func checksOf(n *notebook.Notebook) [][]string {
	checks := make([][]string, len(n.Cells))
	checkers := []string{"lab.Stress", "lab.StressWith"}
	for i, c := range n.Cells {
		if !isStep(c) {
			continue
		}
		for _, s := range statementsOf(c.Source) {
			switch {
			case !slices.ContainsFunc(checkers, s.mentions):
			case s.declaresFunc():
				checkers = append(checkers, source.Declared(s.text)...)
			default:
				checks[i] = append(checks[i], s.alone())
			}
		}
	}
	return checks
}

// A statement is a statement or a declaration at the top of a cell.
type statement struct {
	text   string
	tokens []source.Token
}

func statementsOf(cell string) []statement {
	var list []statement
	var tokens []source.Token
	depth := 0
	for t := range source.Tokens(cell + "\n") {
		switch t.Kind {
		case token.COMMENT:
			continue
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		}
		if t.Kind != token.SEMICOLON || depth > 0 || inHeader(tokens) {
			tokens = append(tokens, t)
		} else if n := len(tokens); n > 0 {
			end := min(max(t.Offset, tokens[n-1].Offset), len(cell))
			list, tokens = append(list, statement{cell[tokens[0].Offset:end], tokens}), nil
		}
	}
	return list
}

// inHeader reports whether a semicolon after these tokens is one inside the
// header of an if, a for or a switch.
func inHeader(tokens []source.Token) bool {
	return len(tokens) > 0 && slices.Contains([]token.Token{token.IF, token.FOR, token.SWITCH}, tokens[0].Kind) &&
		tokens[len(tokens)-1].Kind != token.RBRACE
}

// mentions reports whether the statement has a name, such as check1 or lab.Stress.
func (s statement) mentions(name string) bool {
	for i, t := range s.tokens {
		text := t.Text
		if i >= 2 && s.tokens[i-1].Kind == token.PERIOD {
			text = s.tokens[i-2].Text + "." + text
		}
		if t.Kind == token.IDENT && text == name {
			return true
		}
	}
	return false
}

// declaresFunc reports whether the statement declares a function, or a variable that holds one.
func (s statement) declaresFunc() bool {
	assigned := slices.IndexFunc(s.tokens, func(t source.Token) bool { return t.Kind == token.DEFINE || t.Kind == token.ASSIGN })
	return s.tokens[0].Kind == token.FUNC || assigned >= 0 && assigned <= 2 && assigned+1 < len(s.tokens) && s.tokens[assigned+1].Kind == token.FUNC
}

// alone returns the statement in a form that compiles as the body of a function,
// where nothing may go unused.
func (s statement) alone() string {
	if e, err := parser.ParseExpr(s.text); err == nil {
		if _, isCall := e.(*ast.CallExpr); !isCall {
			return "_ = " + s.text
		}
	}
	text := s.text
	for _, name := range source.Declared(s.text) {
		text += "\n_ = " + name
	}
	return text
}

// summary returns a cell that says which exercises pass, or "" if there are none
// or the lesson says so itself.
func summary(n *notebook.Notebook, exercises []*exercise) string {
	for _, c := range n.Cells {
		if isStep(c) && slices.ContainsFunc(statementsOf(c.Source), func(s statement) bool { return s.mentions("lab.Exercises") }) {
			return ""
		}
	}
	if !slices.ContainsFunc(exercises, func(e *exercise) bool { return e.checks != nil }) {
		return ""
	}
	var checks []string
	for _, e := range exercises {
		checks = append(checks, "func() {\n"+strings.Join(e.checks, "\n")+"\n}")
	}
	return "lab.Exercises(" + strings.Join(checks, ", ") + ")"
}
