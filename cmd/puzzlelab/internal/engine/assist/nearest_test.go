package assist

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"Print", "Printf", "Println", "board", "x", "len", "größe"}
	for word, want := range map[string]string{
		"println": "Println",
		"Pritnln": "Println",
		"Printl":  "Print",
		"borad":   "board",
		"boards":  "board",
		"lne":     "len",
		"große":   "größe",
		"X":       "x",
		"y":       "",
		"board":   "",
		"solver":  "",
		"":        "",
	} {
		if got := Nearest(word, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
