package repl

import (
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// complete answers Tab. It gives liner one candidate, the longest start that all
// matches share, and lists them itself: liner's list needs a second Tab, and its
// question about a long list takes Enter for its own.
func (e *editor) complete(line string, cursor int) (head string, candidates []string, tail string) {
	head, tail = string([]rune(line)[:cursor]), string([]rune(line)[cursor:])
	earlier := ""
	if len(e.draft.lines) > 0 {
		earlier = e.draft.joined() + "\n"
	}
	before := earlier + unflatten(head)
	inText := source.EndsInText(before)
	if strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]) == "" {
		if inText {
			return head, []string{tabGlyph}, tail
		}
		return head, []string{indentation}, tail
	}
	c := e.session.Complete(before+unflatten(tail), len(before))
	switch {
	case len(c.Matches) == 0 && inText && e.keys.waiting():
		return head, []string{tabGlyph}, tail // part of a paste
	case len(c.Matches) == 0 || c.Start < len(earlier):
		return head, nil, tail
	}
	word, shared := before[c.Start:], sharedStart(c.Matches)
	if len(shared) < len(word) {
		shared = word
	}
	if len(c.Matches) > 1 && shared == word {
		e.list(c.Matches, line, head)
	}
	return flatten(before[len(earlier):c.Start]), []string{flatten(shared)}, tail
}

func sharedStart(words []string) string {
	start := words[0]
	for _, w := range words[1:] {
		for !strings.HasPrefix(w, start) {
			_, size := utf8.DecodeLastRuneInString(start)
			start = start[:len(start)-size]
		}
	}
	return start
}

// list prints matches under the line, and leaves the cursor where liner expects
// it on a fresh copy of that line.
func (e *editor) list(matches []string, line, head string) {
	width, height := terminalSize()
	cursorRow := runewidth.StringWidth(e.prompt+head) / width
	lastRow := runewidth.StringWidth(e.prompt+line) / width
	text := strings.Repeat("\n", lastRow-cursorRow+1) + columns(matches, width, max(height-3, 5)) + strings.Repeat("\n", lastRow)
	if lastRow > cursorRow {
		text += fmt.Sprintf("\x1b[%dA", lastRow-cursorRow)
	}
	e.screen.put(os.Stdout, text)
}

// columns lays words out down and then across, in at most maxRows rows.
func columns(words []string, width, maxRows int) string {
	cell := 0
	for _, w := range words {
		cell = max(cell, runewidth.StringWidth(w)+2)
	}
	across := max(width/cell, 1)
	hidden := max(len(words)-across*maxRows, 0)
	words = words[:len(words)-hidden]
	rows := (len(words) + across - 1) / across
	var b strings.Builder
	for row := range rows {
		var line strings.Builder
		for i := row; i < len(words); i += rows {
			line.WriteString(runewidth.FillRight(words[i], cell))
		}
		b.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	if hidden > 0 {
		fmt.Fprintf(&b, "and %d more; type a letter to narrow them\n", hidden)
	}
	return b.String()
}
