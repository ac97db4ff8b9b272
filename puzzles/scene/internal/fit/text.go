package fit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Inert writes every character that could steer a terminal, reorder text or
// break an XML file as a Go escape such as \x1b. Newlines and tabs stay.
func Inert(s string) string {
	s = strings.ReplaceAll(s, "\r\n", "\n")
	if utf8.ValidString(s) && !strings.ContainsFunc(s, active) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if active(r) || r == utf8.RuneError && size == 1 {
			quoted := strconv.QuoteToASCII(s[:size])
			b.WriteString(quoted[1 : len(quoted)-1])
		} else {
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

func active(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' && r != '\n' && r != '\t' || r == 0x7f
	}
	return r == 0xFFFE || r == 0xFFFF || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// Cut shortens s to at most n characters, ending it with dots if it was longer.
func Cut(s string, n int) string {
	if len(s) <= n {
		return s
	}
	count, keep := 0, 0
	for i := range s {
		if count == max(n-3, 0) {
			keep = i
		}
		count++
		if count > n {
			return s[:keep] + "..."
		}
	}
	return s
}

// IsNumber reports whether s is a number, which would be a wrong one if cut short.
func IsNumber(s string) bool {
	_, err := strconv.ParseFloat(s, 64)
	return err == nil
}

// Notes are sentences about what a picture leaves out.
type Notes []string

// Add adds a sentence, unless it is there already.
func (n *Notes) Add(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(*n, note) {
		*n = append(*n, note)
	}
}

// After returns the sentences of a picture's own note, and then these.
func (n Notes) After(note string) string {
	return strings.TrimSpace(note + " " + strings.Join(n, " "))
}

// Line returns s as one inert line of about n characters at most.
func Line(s string, n int) string {
	s = Inert(Cut(s, n))
	return strings.ReplaceAll(strings.ReplaceAll(s, "\n", " "), "\t", " ")
}

func lines(list []string, n int) []string {
	var clean []string
	for _, s := range list {
		clean = append(clean, Line(s, n))
	}
	return clean
}

// paragraphs is like Line, but keeps the first few line breaks.
func paragraphs(s string, n int) string {
	return strings.Join(lines(strings.SplitN(strings.TrimSpace(Inert(Cut(s, n))), "\n", 12), n), "\n")
}

// untab replaces each tab by spaces up to the next tab stop.
func untab(s string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(s, "\t")
		b.WriteString(before)
		if !found {
			return b.String()
		}
		b.WriteString(strings.Repeat(" ", 8-utf8.RuneCountInString(b.String())%8))
		s = after
	}
}

// Wrap breaks text into lines no wider than width, between words where it can.
func Wrap(text string, width float64, measure func(string) float64) []string {
	var wrapped []string
	for paragraph := range strings.Lines(text) {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && measure(line+" "+word) <= width {
				line += " " + word
				continue
			}
			if line != "" {
				wrapped = append(wrapped, line)
			}
			for line = word; measure(line) > width; {
				head := prefix(line, width, measure)
				if head == line {
					break
				}
				wrapped, line = append(wrapped, head), line[len(head):]
			}
		}
		wrapped = append(wrapped, line)
	}
	return wrapped
}

// prefix returns the longest start of s that fits, but at least one character.
func prefix(s string, width float64, measure func(string) float64) string {
	used := 0.0
	for i, r := range s {
		used += measure(string(r))
		if used > width && i > 0 {
			return s[:i]
		}
	}
	return s
}

// Shorten returns s, or if that is wider than width, its start and some dots.
func Shorten(s string, width float64, measure func(string) float64) string {
	if measure(s) <= width {
		return s
	}
	if room := width - measure("..."); room >= measure("nn") {
		return prefix(s, room, measure) + "..."
	}
	return prefix(s, width, measure)
}
