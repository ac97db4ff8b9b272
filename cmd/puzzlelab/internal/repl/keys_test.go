package repl

import (
	"slices"
	"strings"
	"testing"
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
	const text = "func f() {\n\tprint(\"↵ ⇥\")\n}"
	line := flatten(text)
	if strings.ContainsAny(line, "\n\t") || unflatten(line) != text {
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
