package assist

import (
	"go/token"
	"slices"
	"strings"
	"unicode"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// wordAround returns the bounds of the name, perhaps empty, that touches offset.
func wordAround(src string, offset int) (start, end int) {
	return len(strings.TrimRightFunc(src[:offset], inName)), len(src) - len(strings.TrimLeftFunc(src[offset:], inName))
}

// An ending describes where unfinished source stops.
type ending struct {
	last     source.Token
	inImport bool
	closers  string // what would finish the open brackets, headers and cases
}

func endingOf(src string) ending {
	var e ending
	var open []string // the closer of each open construct, innermost last
	push := func(closer string) { open = append(open, closer) }
	pop := func(closer string) {
		if n := len(open); n > 0 && open[n-1] == closer {
			open = open[:n-1]
		}
	}
	for t := range source.Tokens(src) {
		switch t.Kind {
		case token.IMPORT:
			e.inImport = true
		case token.IF, token.FOR, token.SWITCH:
			push("{}")
		case token.CASE:
			push(":")
		case token.COLON:
			pop(":")
		case token.LPAREN:
			push(")")
		case token.LBRACK:
			push("]")
		case token.LBRACE:
			pop("{}")
			push("}")
		case token.RPAREN, token.RBRACK, token.RBRACE:
			pop(t.Kind.String())
		case token.SEMICOLON:
			if t.Offset == len(src) {
				continue // added by the scanner
			}
			e.inImport = e.inImport && len(open) > 0
		}
		e.last = t
	}
	slices.Reverse(open)
	e.closers = strings.Join(open, "")
	return e
}
