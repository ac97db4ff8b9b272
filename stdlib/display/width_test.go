package display

import "testing"

func TestScreenLines(t *testing.T) {
	for text, want := range map[string]int{
		"":                      1,
		"12345\n123456":         3,
		"\x1b[31m12345\x1b[39m": 1,
		"世界世界世":                 3, // a wide letter does not start in the last column
		"a\tb":                  2,
	} {
		if got := screenLines(text, 5); got != want {
			t.Errorf("%q takes %d lines, want %d", text, got, want)
		}
	}
}
