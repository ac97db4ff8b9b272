package source

import (
	"go/scanner"
	"go/token"
	"iter"
	"strings"
)

// A Token is a token with its text and byte offset.
type Token struct {
	Kind   token.Token
	Text   string
	Offset int
}

// closed reports whether a string literal has its closing quote.
func (t Token) closed() bool {
	body, ok := strings.CutSuffix(t.Text[1:], t.Text[:1])
	escapes := len(body) - len(strings.TrimRight(body, `\`))
	return ok && (t.Text[0] == '`' || escapes%2 == 0)
}

// Tokens yields the tokens of src, with comments and implied semicolons.
func Tokens(src string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		file := token.NewFileSet().AddFile("", -1, len(src))
		var s scanner.Scanner
		s.Init(file, []byte(src), nil, scanner.ScanComments)
		for {
			pos, kind, text := s.Scan()
			if kind == token.EOF || !yield(Token{kind, text, file.Offset(pos)}) {
				return
			}
		}
	}
}
