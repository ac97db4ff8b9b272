package repl

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestPipedInputHoweverItWasSaved(t *testing.T) {
	const clean = "x := \"é\"\n// Why.\nfor {\n\n\tx = `\n:quit`\n}\n:load a{\n:time f(\n)\n"
	want := []string{`x := "é"`, "// Why.\nfor {\n\n\tx = `\n:quit`\n}", ":load a{", ":time f(\n)"}
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean": clean, "CRLF": crlf, "CR": strings.ReplaceAll(clean, "\n", "\r"), "UTF-16": utf16,
		"BOM": "\uFEFF" + clean, "Ctrl-Z": crlf + "\x1a", "no final newline": strings.TrimSpace(clean),
	} {
		s := newStream(strings.NewReader(text), nil, false)
		var got []string
		cell, err := s.readCell("")
		for ; err == nil; cell, err = s.readCell("") {
			got = append(got, cell)
		}
		if !errors.Is(err, io.EOF) || !slices.Equal(got, want) {
			t.Errorf("%s: read %q and %v, want %q", name, got, err, want)
		}
	}
}
