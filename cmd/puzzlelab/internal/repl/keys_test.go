package repl

import (
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestKeysAreCutHoweverTheyArrive(t *testing.T) {
	want := []string{"a", "é", "\x1b[1;3D", "\x1bOA", "\x1bb", pasteStart + "x\r\t\x1b[Ay" + pasteEnd, "\t", "界", ctrlC}
	sent := []byte(strings.Join(want, ""))
	for size := 1; size <= len(sent); size++ {
		var got []string
		var queue []byte
		for piece := range slices.Chunk(sent, size) {
			var key string
			for key, queue = cutKey(append(queue, piece...)); key != ""; key, queue = cutKey(queue) {
				got = append(got, key)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("in pieces of %d: %q, want %q", size, got, want)
		}
	}
}

func TestTranslate(t *testing.T) {
	for key, want := range map[string]string{
		"x": "x", "\r\n": "\r", "\x1b[1;3D": "\x1bb", "\x1b[1;2A": "\x1b[A", "\x1bOB": "\x1b[B",
		"\x1b[3~": "\x1b[3~", "\x1b[3;5~": "", "\x1b[I": "", "\x1bx": "", "\x1b\r": newlineGlyph,
	} {
		if got := translate(key); got != want {
			t.Errorf("translate(%q) = %q, want %q", key, got, want)
		}
	}
}

func TestFlattenKeepsTheUsersOwnGlyphs(t *testing.T) {
	const text = "func f() {\n\tprint(\"↵ ⇥ ␀ \x00\x1b\u009b\")\n}"
	line := flatten(text)
	if strings.ContainsFunc(line, unicode.IsControl) || unflatten(line) != text {
		t.Errorf("flatten gives %q, which comes back as %q", line, unflatten(line))
	}
}

func TestColumns(t *testing.T) {
	words := strings.Fields("a bb c d e f g")
	if got, want := columns(words, 12, 5), "a   d   g\nbb  e\nc   f\n"; got != want {
		t.Errorf("columns = %q, want %q", got, want)
	}
	if got := columns(words, 8, 2); !strings.HasPrefix(got, "a   c\nbb  d\nand 3 more") {
		t.Errorf("a list too long for the screen is %q", got)
	}
}

func TestColumnsFilled(t *testing.T) {
	// Two wide characters fill a row of five columns.
	for text, want := range map[string]int{"abcdefg": 7, "界界": 4, "界界界": 7, "a界界界": 7, "界界界界界": 12, "e\u0301": 1} {
		if got := columnsFilled(text, 5); got != want {
			t.Errorf("%q fills %d columns, want %d", text, got, want)
		}
	}
}
