package repl

import (
	"strings"

	"puzzlelab/stdlib/display"
)

// liner edits one line of printable characters, so glyphs stand in for newlines
// and tabs. Where the text holds those glyphs itself, and where a paste is to
// go, characters from the private use area stand in.
const (
	newlineGlyph = "↵"
	tabGlyph     = "⇥"
	pasteMark    = "\U0010fff0"
	indentation  = "    "
)

func glyphPairs() []string {
	return []string{"\n", newlineGlyph, "\t", tabGlyph, newlineGlyph, "\U0010fff1", tabGlyph, "\U0010fff2"}
}

// flatten returns text as one line for liner.
func flatten(text string) string {
	return strings.NewReplacer(glyphPairs()...).Replace(withoutControls(text))
}

// unflatten is the inverse of flatten.
func unflatten(line string) string {
	pairs := glyphPairs()
	for i := 0; i < len(pairs); i += 2 {
		pairs[i], pairs[i+1] = pairs[i+1], pairs[i]
	}
	return strings.NewReplacer(pairs...).Replace(line)
}

// withoutControls drops the characters that liner would take for keys.
func withoutControls(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' || r >= 0x7f && r <= 0x9f {
			return -1
		}
		return r
	}, text)
}

// shown returns code as the prompt prints it.
func shown(code string) string { return display.Inert(strings.ReplaceAll(code, "\t", indentation)) }
