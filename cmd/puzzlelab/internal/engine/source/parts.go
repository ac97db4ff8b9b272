package source

import (
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// A part is a statement or declaration at the top level of a cell.
type part struct {
	tokens     []Token // without comments or the final semicolon
	start, end int
}

func split(src string) []part {
	var parts []part
	var p part
	depth, inHeader := 0, false
	for t := range Tokens(src) {
		switch t.Kind {
		case token.COMMENT:
			continue
		case token.FOR, token.IF, token.SWITCH:
			inHeader = inHeader || depth == 0
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		case token.SEMICOLON:
			// A written semicolon may belong to a loop's or a condition's header.
			if depth > 0 || inHeader && t.Text == ";" && !p.isWholeBlock(src) {
				break
			}
			if len(p.tokens) > 0 {
				p.start, p.end = p.tokens[0].Offset, t.Offset
				if t.Text == ";" {
					p.end++
				}
				parts = append(parts, p)
			}
			p, inHeader = part{}, false
			continue
		}
		p.tokens = append(p.tokens, t)
	}
	return parts
}

// onlyDeclares reports whether the part declares something and runs nothing.
func (p part) onlyDeclares() bool {
	switch p.tokens[0].Kind {
	case token.IMPORT, token.TYPE, token.CONST:
		return true
	case token.FUNC:
		// A literal at the top level is there to be called, and init runs at once.
		return p.tokens[len(p.tokens)-1].Kind == token.RBRACE && p.tokens[1].Text != "init"
	}
	return false
}

// variables returns the names of the variables that the part declares or sets.
func (p part) variables() []string {
	if p.tokens[0].Kind != token.VAR {
		names, rest := identifiers(p.tokens)
		if len(rest) > 0 && (rest[0].Kind == token.DEFINE || rest[0].Kind == token.ASSIGN) {
			return names
		}
		return nil
	}
	return p.declaredNames()
}

// declaredNames returns the names after the part's keyword, or in the group that follows it.
func (p part) declaredNames() []string {
	if p.tokens[0].Kind == token.FUNC {
		names, _ := identifiers(p.tokens[1:]) // none for a method
		return names
	}
	names, _ := identifiers(p.tokens[1:])
	depth := 0
	for i, t := range p.tokens {
		switch t.Kind {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		}
		if i == 1 && t.Kind == token.LPAREN || depth == 1 && t.Kind == token.SEMICOLON && p.tokens[1].Kind == token.LPAREN {
			more, _ := identifiers(p.tokens[i+1:])
			names = append(names, more...)
		}
	}
	return names
}

// identifiers cuts a list of names, divided by commas, off the front of ts.
func identifiers(ts []Token) (names []string, rest []Token) {
	for len(ts) > 0 && ts[0].Kind == token.IDENT {
		if ts[0].Text != "_" {
			names = append(names, ts[0].Text)
		}
		ts = ts[1:]
		if len(ts) == 0 || ts[0].Kind != token.COMMA {
			break
		}
		ts = ts[1:]
	}
	return names, ts
}

// Salvage returns what can be repeated of a cell whose statements finished only
// up to an offset: its imports, constants, types and functions, and those
// statements. The rest is blanked, so everything keeps its place, and lost names
// the variables that the rest would have set.
func Salvage(src string, finished int) (kept string, lost []string) {
	out := []byte(src)
	for _, p := range split(src) {
		if !p.onlyDeclares() && p.end > finished {
			blank(out[p.start:p.end])
			lost = append(lost, p.variables()...)
		}
	}
	slices.Sort(lost)
	return string(out), slices.Compact(lost)
}

// Declared returns the names of the functions, types, constants and variables of a cell.
func Declared(src string) []string {
	var names []string
	for _, p := range split(src) {
		if !p.onlyDeclares() {
			names = append(names, p.variables()...)
		} else if p.tokens[0].Kind != token.IMPORT {
			names = append(names, p.declaredNames()...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// WithoutHeader blanks the "#!" line and the package clause of a whole program,
// which leaves a cell that declares it.
func WithoutHeader(src string) string {
	out := []byte(src)
	if strings.HasPrefix(src, "#!") {
		first, _, _ := strings.Cut(src, "\n")
		blank(out[:len(first)])
	}
	var clause []Token
	for t := range Tokens(string(out)) {
		if t.Kind != token.COMMENT {
			clause = append(clause, t)
			if len(clause) == 3 {
				break
			}
		}
	}
	if len(clause) == 3 && clause[0].Kind == token.PACKAGE && clause[1].Kind == token.IDENT && clause[2].Kind == token.SEMICOLON {
		blank(out[clause[0].Offset : clause[1].Offset+len(clause[1].Text)])
	}
	return string(out)
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

// isWholeBlock reports whether the part so far is a finished for, if or switch.
// Its last brace may instead close a literal in the header.
func (p part) isWholeBlock(src string) bool {
	last := p.tokens[len(p.tokens)-1]
	if last.Kind != token.RBRACE {
		return false
	}
	_, err := parser.ParseExpr("func() {" + src[p.tokens[0].Offset:last.Offset+1] + "}")
	return err == nil
}
