// Package source reads the outline of a cell from its tokens alone: whether it
// is finished, how to indent it, and where its statements end. It must cope
// with code that does not parse.
package source

import (
	"go/token"
	"strings"
)

// Lines follows an input as it grows a line at a time. The zero value is an
// empty input.
type Lines struct {
	open       []bracket
	text       string // "`" or "/*" while a raw string or a comment is open
	unfinished bool   // the last token needs another after it, as + and , do
	operator   bool   // the last token is a binary operator or a dot, so the next line is indented
	broken     bool   // no further line can make this valid
	code       bool   // there is more than comments and space
}

type bracket struct {
	closer token.Token
	indent int // of the line that opened it
}

// Scan returns the state after every line of src.
func Scan(src string) *Lines {
	var l Lines
	for line := range strings.SplitSeq(src, "\n") {
		l.Add(line)
	}
	return &l
}

// Add takes the next line, without its newline.
func (l *Lines) Add(line string) {
	indent := l.Indent(line)
	line, l.text = l.text+line, ""
	var before [2]token.Token // the line's last two; ILLEGAL at its start
	for t := range Tokens(line) {
		if t.Kind == token.COMMENT {
			if strings.HasPrefix(t.Text, "/*") && (len(t.Text) < 4 || !strings.HasSuffix(t.Text, "*/")) {
				l.text = "/*"
			}
			continue
		}
		l.code = true
		l.unfinished = t.Kind != token.SEMICOLON && t.Kind != token.ILLEGAL
		l.operator = t.Kind.Precedence() > token.LowestPrec || t.Kind == token.PERIOD
		afterName := before[1] == token.IDENT && (before[0] == token.ILLEGAL || before[0] == token.SEMICOLON)
		before = [2]token.Token{before[1], t.Kind}
		switch t.Kind {
		case token.COLON: // outside brackets, wait for more after a label but not after Python's "if x:"
			l.unfinished = afterName || len(l.open) > 0
		case token.LPAREN:
			l.open = append(l.open, bracket{token.RPAREN, indent})
		case token.LBRACK:
			l.open = append(l.open, bracket{token.RBRACK, indent})
		case token.LBRACE:
			l.open = append(l.open, bracket{token.RBRACE, indent})
		case token.RPAREN, token.RBRACK, token.RBRACE:
			indent = l.close(t.Kind, indent)
		case token.STRING:
			if t.Text[0] == '`' && !t.closed() {
				l.text = "`"
			} else if !t.closed() {
				l.dropBracketsOf(indent)
			}
		}
	}
}

// close matches a closing bracket, and returns the indent for those that the
// rest of its line opens. Brackets left open inside it are forgotten, so that a
// block with a typing mistake in it still ends at its last brace.
func (l *Lines) close(closer token.Token, indent int) int {
	for i := len(l.open) - 1; i >= 0; i-- {
		if b := l.open[i]; b.closer == closer {
			l.open = l.open[:i]
			return min(indent, b.indent)
		} else if b.closer == token.RBRACE {
			l.broken = l.broken || i == 0 && b.indent == indent
			return indent
		}
	}
	l.open = nil
	return indent
}

// dropBracketsOf forgets what the present line has opened: a string with no
// closing quote contains the brackets that would match.
func (l *Lines) dropBracketsOf(indent int) {
	for len(l.open) > 0 && l.open[len(l.open)-1].indent >= indent {
		l.open = l.open[:len(l.open)-1]
	}
}

// More reports whether the input needs another line.
func (l *Lines) More() bool {
	return l.text != "" || !l.broken && (len(l.open) > 0 || l.unfinished)
}

// Missing says what an unfinished input is waiting for.
func (l *Lines) Missing() string {
	switch {
	case l.text == "/*":
		return "*/"
	case l.text != "":
		return l.text
	case len(l.open) > 0:
		return l.open[len(l.open)-1].closer.String()
	}
	return "the rest of the statement"
}

// HasCode reports whether there is anything but comments and space.
func (l *Lines) HasCode() bool { return l.code }

// InText reports whether the next line starts inside a raw string or a comment,
// where its leading space is content.
func (l *Lines) InText() bool { return l.text != "" }

// Indent returns how many tabs belong before next, if it were the next line.
func (l *Lines) Indent(next string) int {
	if l.InText() {
		return 0
	}
	indent := 0
	if len(l.open) > 0 {
		indent = l.open[len(l.open)-1].indent + 1
	}
	for t := range Tokens(next) {
		switch t.Kind {
		case token.RPAREN, token.RBRACK, token.RBRACE, token.CASE, token.DEFAULT:
			return max(indent-1, 0)
		}
		break
	}
	if l.operator {
		indent++
	}
	return indent
}

// OpenString returns the offset of the contents of the string literal in which
// src ends. Import paths do not count.
func OpenString(src string) (start int, ok bool) {
	var last Token
	importing, depth := false, 0
	for t := range Tokens(src) {
		switch t.Kind {
		case token.IMPORT:
			importing = true
		case token.LPAREN:
			depth++
		case token.RPAREN:
			depth--
		case token.SEMICOLON:
			if t.Offset == len(src) {
				continue
			}
			importing = importing && depth > 0
		}
		last = t
	}
	return last.Offset + 1, last.Kind == token.STRING && !last.closed() && !importing
}

// EndsInText reports whether src ends inside a string literal or a comment.
func EndsInText(src string) bool {
	// If so, an added semicolon becomes part of that text, and is no token.
	for t := range Tokens(src + " ;") {
		if t.Kind == token.SEMICOLON && t.Offset == len(src)+1 {
			return false
		}
	}
	return true
}
