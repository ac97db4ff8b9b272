package kernel

import (
	"bytes"
	"fmt"
	"time"
	"unicode/utf8"
)

// A browser takes minutes over the millions of lines that an endless loop prints
// in seconds, and saves them all. So a cell's stream is sent whole only up to
// these sizes.
const (
	wholeLines = 25_000
	wholeBytes = 2 << 20
	wholeLine  = 64 << 10 // bytes in one line, which a browser lays out anew each time it grows
)

// After that, the end of what it has printed meanwhile is sent once in an interval.
// That doubles for as long as output is being left out, so that even a slow browser
// catches up.
const (
	tailInterval = time.Second
	maxDoublings = 5
	tailLines    = 50
	tailBytes    = 4 << 10
)

// A flood follows how much one stream of a cell has printed.
type flood struct {
	lines, bytes int // sent whole
	column       int // bytes since the last line end
	begun        bool

	tail                       []byte // held back
	droppedLines, droppedBytes int    // before the tail
}

// admit returns the start of text that may be sent at once, and keeps the rest.
func (f *flood) admit(text []byte) (now []byte) {
	n := 0
	for ; !f.begun && n < len(text); n++ {
		past := max(f.bytes-wholeBytes, f.column-wholeLine)
		f.begun = f.lines == wholeLines || past >= 0 && utf8.RuneStart(text[n]) || past >= utf8.UTFMax
		if f.begun {
			break
		}
		f.bytes++
		f.column++
		switch text[n] {
		case '\n':
			f.lines, f.column = f.lines+1, 0
		case '\r':
			f.column = 0
		}
	}
	f.tail = append(f.tail, text[n:]...)
	if len(f.tail) > 16*tailBytes {
		f.trim()
	}
	return text[:n]
}

// trim cuts the tail down to its limits, at the start of a line if there is one.
func (f *flood) trim() {
	newline := []byte("\n")
	rest := f.tail[max(len(f.tail)-tailBytes, 0):]
	if len(rest) < len(f.tail) {
		if _, after, _ := bytes.Cut(rest, newline); len(after) > 0 {
			rest = after
		}
		for len(rest) > 0 && !utf8.RuneStart(rest[0]) {
			rest = rest[1:]
		}
	}
	for extra := bytes.Count(rest, newline) - tailLines; extra > 0; extra-- {
		_, rest, _ = bytes.Cut(rest, newline)
	}
	dropped := f.tail[:len(f.tail)-len(rest)]
	f.droppedLines += bytes.Count(dropped, newline)
	f.droppedBytes += len(dropped)
	f.tail = append(f.tail[:0], rest...)
}

// release returns what has been held back, and a notice of what is missing before it.
func (f *flood) release() (notice, tail string) {
	f.trim()
	switch {
	case f.droppedLines > 1:
		notice = fmt.Sprintf("[%d lines are left out: too much output for a notebook]\n", f.droppedLines)
	case f.droppedBytes > 0:
		notice = fmt.Sprintf("[%d bytes are left out: too much output for a notebook]\n", f.droppedBytes)
	}
	tail = string(f.tail)
	f.tail, f.droppedLines, f.droppedBytes = nil, 0, 0
	return notice, tail
}
