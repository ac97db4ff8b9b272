package assist

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
)

const (
	// maxExplained is how many errors get more than their message. Later ones
	// mostly follow from the earlier.
	maxExplained = 10

	// contextWidth is how much of a long line is shown on each side of the caret.
	contextWidth = 60
)

// Explain reports the errors of a cell or a file: each message, then its line
// with a caret, then the nearest name or a hint. Errors call the source name
// and number its lines from firstLine. The scope is nil for a whole program.
// The text has no final newline.
func Explain(scope *check.Scope, name string, firstLine int, src string, errs check.Errors) string {
	return explainSource(mistake{scope: scope, src: src}, name, firstLine, errs)
}

// explainSource is [Explain], given what all the mistakes have in common.
func explainSource(m mistake, name string, firstLine int, errs check.Errors) string {
	return explain(errs, func(e check.Error) mistake {
		if e.Pos.Filename != name {
			return mistake{offset: -1}
		}
		m.offset, m.msg = offsetOf(m.src, e.Pos.Line-max(firstLine, 1)+1, e.Pos.Column), e.Msg
		return m
	})
}

// ExplainFiles is [Explain] for the files of a program. The function text returns
// the text of a file, or "" if it is not to be shown.
func ExplainFiles(text func(name string) string, errs check.Errors) string {
	return explain(errs, func(e check.Error) mistake {
		src := text(e.Pos.Filename)
		if src == "" || e.Pos.Column == 0 {
			return mistake{offset: -1}
		}
		return mistake{src: src, offset: offsetOf(src, e.Pos.Line, e.Pos.Column), msg: e.Msg}
	})
}

// explain shows the errors to which locate gives an offset in their lines.
func explain(errs check.Errors, locate func(check.Error) mistake) string {
	var lines []string
	for i, e := range errs {
		lines = append(lines, e.Error())
		if i >= maxExplained {
			continue
		}
		s := locate(e)
		if s.offset < 0 {
			continue
		}
		before, after := s.line()
		lines = append(lines, caret(before, after))
		if advice := s.advice(); advice != "" {
			lines = append(lines, "hint: "+printable(advice))
		}
	}
	return strings.Join(lines, "\n")
}

// offsetOf converts a line and a column, both from 1, or returns -1 if src has
// no such line.
func offsetOf(src string, line, column int) int {
	offset := 0
	for text := range strings.SplitSeq(src, "\n") {
		line--
		if line == 0 {
			return offset + min(max(column-1, 0), len(text))
		}
		offset += len(text) + 1
	}
	return -1
}

// caret shows a line, and under it a mark where its two halves meet.
func caret(before, after string) string {
	before, after = printable(strings.TrimLeft(before, " \t")), printable(strings.TrimRight(after, " \t\r"))
	if excess := runewidth.StringWidth(before) - contextWidth; excess > 0 {
		before = runewidth.TruncateLeft(before, excess, "...")
	}
	after = runewidth.Truncate(after, contextWidth, "...")
	return fmt.Sprintf("    %s%s\n    %*s^", before, after, runewidth.StringWidth(before), "")
}

// printable keeps source text from acting on the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
