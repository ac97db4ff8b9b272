package assist

import (
	"fmt"
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// Slides, PDFs and word processors replace characters with others that look the
// same, and a second keyboard layout has letters that do.

// A lookalike is a kind of character, and what Go wants in place of each.
type lookalike struct{ kind, characters, plain string }

func lookalikes() []lookalike {
	return []lookalike{
		{"a dash", "‐‑‒–—―−", "-"},
		{"a curly quote", "“”„‟″«»", `"`},
		{"a curly quote", "‘’‚‛′´", "'"},
		{"a multiplication sign", "×∗·⋅", "*"},
		{"a division sign", "÷⁄∕", "/"},
		{"an ellipsis", "…", "..."},
		{"a mathematical sign", "≤⩽", "<="},
		{"a mathematical sign", "≥⩾", ">="},
		{"a mathematical sign", "≠", "!="},
		{"a mathematical sign", "≔", ":="},
		{"a mathematical sign", "∣¦", "|"},
		{"an accent", "ˆ", "^"},
		{"an accent", "˜∼", "~"},
		{"an arrow", "←", "<-"},
	}
}

// The Cyrillic and Greek letters that look Latin, and the Latin ones in order.
const (
	foreignLetters = "аеорсухіјѕАВЕКМНОРСТХІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ"
	latinLetters   = "aeopcyxijsABEKMHOPCTXIJSoABEZHIKMNOPTYX"
)

// plainOf returns what kind of look-alike c is, and what to type instead. The
// kind is "" for any other character.
func plainOf(c rune) (kind, plain string) {
	if c < utf8.RuneSelf {
		return "", string(c)
	}
	for _, l := range lookalikes() {
		if strings.ContainsRune(l.characters, c) {
			return l.kind, l.plain
		}
	}
	before, _, isForeign := strings.Cut(foreignLetters, string(c))
	switch plain := norm.NFKC.String(string(c)); {
	case isForeign:
		return "a letter of another alphabet", string(latinLetters[utf8.RuneCountInString(before)])
	case unicode.IsSpace(c):
		return "a special space", " "
	case unicode.Is(unicode.Cf, c):
		return "invisible", ""
	case unicode.Is(unicode.No, c) || !isASCII(plain): // x² is not x2
		return "", string(c)
	case len(plain) > 1:
		return "one character", plain
	default:
		return "a look-alike", plain
	}
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(c rune) bool { return c >= utf8.RuneSelf })
}

// plainText returns a text with each look-alike replaced.
func plainText(text string) string {
	var b strings.Builder
	for _, c := range text {
		_, plain := plainOf(c)
		b.WriteString(plain)
	}
	return b.String()
}

// lookalike returns advice on a character that has caused the error, or "".
func (s mistake) lookalike() string {
	_, after := s.line()
	switch {
	case strings.Contains(s.msg, "literal not terminated"):
		// Only a quote of the same sort can have been meant to end it.
		for _, c := range after {
			if kind, plain := plainOf(c); kind != "" && plain != "" && strings.HasPrefix(after, plain) {
				return describeLookalike(string(c))
			}
		}
	case strings.Contains(s.msg, "U+") || strings.Contains(s.msg, "curly quotation") || strings.Contains(s.msg, "byte order mark"):
		_, size := utf8.DecodeRuneInString(after)
		return describeLookalike(after[:size])
	case strings.Contains(s.msg, "undefined") || strings.HasPrefix(s.msg, "unknown field"):
		return s.lookalikeName()
	}
	return s.lookalikeKeyword()
}

// lookalikeName explains an unknown name that only seems to be a known one. The
// odd character may be in either.
func (s mistake) lookalikeName() string {
	start, end := wordAround(s.src, s.offset)
	word := s.src[start:end]
	plain := plainText(word)
	if plain != word && isASCII(plain) {
		return describeLookalike(word)
	}
	for _, name := range s.namesAt(start, end) {
		if name != word && !isASCII(name) && plainText(name) == plain {
			return "in the name that is declared, " + describeLookalike(name)
		}
	}
	return ""
}

// lookalikeKeyword explains a syntax error on a line with what only seems to be a keyword.
func (s mistake) lookalikeKeyword() string {
	before, after := s.line()
	for t := range source.Tokens(before + after) {
		if t.Kind == token.IDENT && token.IsKeyword(plainText(t.Text)) {
			return describeLookalike(t.Text)
		}
	}
	return ""
}

// describeLookalike names the first look-alike of a text, or returns "".
func describeLookalike(text string) string {
	for _, c := range text {
		switch kind, plain := plainOf(c); {
		case kind == "":
		case plain == "":
			return fmt.Sprintf("%U is %s: delete it", c, kind)
		case plain == " ":
			return fmt.Sprintf("%U is %s: type an ordinary space instead", c, kind)
		case plain == `"` || plain == "'":
			return fmt.Sprintf("%c (%U) is %s: use straight quotes, and type %s instead", c, c, kind, plain)
		default:
			return fmt.Sprintf("%c (%U) is %s: type %s instead", c, c, kind, plainText(text))
		}
	}
	return ""
}
