package repl

import (
	"slices"
	"strings"

	"puzzlelab/stdlib/display"
)

// liner edits one line of printable characters, so glyphs stand in for newlines,
// tabs and the other control characters. Where the text holds those glyphs itself,
// and where a paste is to go, characters from the private use area stand in.
const (
	newlineGlyph = "↵"
	tabGlyph     = "⇥"
	pasteMark    = "\U0010fff0"
	indentation  = "    "
)

// glyphPairs lists each character that liner must not get, with its stand-in.
func glyphPairs() []string {
	const pictures, private = '␀', '\U0010ff00'
	pairs := []string{"\n", newlineGlyph, "\t", tabGlyph, newlineGlyph, "\U0010fff1", tabGlyph, "\U0010fff2"}
	for r := range rune(0xa0) {
		switch {
		case !isControl(r):
		case r < ' ':
			pairs = append(pairs, string(r), string(pictures+r), string(pictures+r), string(private+r))
		default:
			pairs = append(pairs, string(r), string(private+r))
		}
	}
	return pairs
}

var (
	flattener   = strings.NewReplacer(glyphPairs()...)
	unflattener = strings.NewReplacer(reversed(glyphPairs())...)
)

func reversed(pairs []string) []string {
	slices.Reverse(pairs)
	return pairs
}

// flatten returns text as one line for liner.
func flatten(text string) string { return flattener.Replace(text) }

// unflatten is the inverse of flatten.
func unflatten(line string) string { return unflattener.Replace(line) }

// isControl picks out the characters that liner would take for keys, apart from
// newline and tab.
func isControl(r rune) bool { return r < ' ' && r != '\n' && r != '\t' || r >= 0x7f && r <= 0x9f }

// withPlainLineEnds turns into a newline each character with which a word
// processor, a slide or a PDF ends a line.
func withPlainLineEnds(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n").Replace(text)
}

// shown returns code as the prompt prints it.
func shown(code string) string { return display.Inert(strings.ReplaceAll(code, "\t", indentation)) }
