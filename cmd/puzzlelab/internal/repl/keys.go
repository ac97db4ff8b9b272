package repl

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// What terminals send and are sent.
const (
	ctrlC         = "\x03"
	ctrlD         = "\x04"
	ctrlE         = "\x05"
	ctrlZ         = "\x1a"
	ctrlBackslash = "\x1c"
	escape        = "\x1b"
	backspace     = "\x7f"
	insertKey     = "\x1b[2~" // liner does nothing for it but redraw
	pasteStart    = "\x1b[200~"
	pasteEnd      = "\x1b[201~"
	pasteOn       = "\x1b[?2004h"
	pasteOff      = "\x1b[?2004l"
)

// cutKey cuts the first key, or a whole paste, off what the terminal has sent.
// It returns an empty key if the rest of one is still to come.
func cutKey(sent []byte) (key string, rest []byte) {
	n := 0
	switch {
	case len(sent) == 0:
	case bytes.HasPrefix(sent, []byte(pasteStart)):
		if end := bytes.Index(sent, []byte(pasteEnd)); end >= 0 {
			n = end + len(pasteEnd)
		}
	case bytes.HasPrefix(sent, []byte(escape+"[")):
		if end := bytes.IndexFunc(sent[2:], func(r rune) bool { return r < ' ' || r >= '@' }); end >= 0 {
			n = end + 3
		}
	case bytes.HasPrefix(sent, []byte(escape+"O")):
		if len(sent) >= 3 {
			n = 3
		}
	case sent[0] == escape[0]:
		if len(sent) >= 2 {
			n = 2
			if sent[1] == escape[0] {
				n = 1
			}
		}
	case bytes.HasPrefix(sent, []byte("\r\n")):
		n = 2
	case utf8.FullRune(sent):
		_, n = utf8.DecodeRune(sent)
	}
	return string(sent[:n]), sent[n:]
}

// pasted returns the text of a key that is a paste, with plain line ends.
func pasted(key string) (text string, ok bool) {
	text, ok = strings.CutPrefix(key, pasteStart)
	return withPlainLineEnds(strings.TrimSuffix(text, pasteEnd)), ok
}

// isText reports whether a key is one printable character.
func isText(key string) bool {
	r, size := utf8.DecodeRuneInString(key)
	return size == len(key) && r >= ' ' && !isControl(r)
}

// translate returns a key as liner knows it, or nothing for one that liner
// would insert as text such as "[1;3D".
func translate(key string) string {
	switch key {
	case "\r", "\n", "\r\n", "\u0085", "\u2028", "\u2029":
		return "\r"
	case escape + "\r", escape + "\n":
		return newlineGlyph // Alt-Enter breaks the line without running it
	case "\x1b[1;3D", "\x1b[1;5D", "\x1b[1;9D":
		return "\x1bb"
	case "\x1b[1;3C", "\x1b[1;5C", "\x1b[1;9C":
		return "\x1bf"
	case "\x1bb", "\x1bd", "\x1bf", "\x1by", escape + backspace, "\x1bOc", "\x1bOd":
		return key
	}
	if isText(key) {
		return flatten(key)
	}
	if !strings.HasPrefix(key, escape) {
		return key
	}
	switch last := key[len(key)-1:]; {
	case len(key) > 2 && strings.Contains("ABCDFH", last):
		return escape + "[" + last // with any modifier, and in either cursor mode
	case len(key) == 4 && last == "~":
		return key
	}
	return ""
}
