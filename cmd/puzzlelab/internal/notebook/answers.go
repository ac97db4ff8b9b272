package notebook

import (
	"slices"
	"strings"
)

// Solutions and hints are Go that is neither run nor shown until a student asks.
// The text forms mark them:
//
//	```go solution          // %% [solution]
//
// Jupyter would run any code cell, so in an .ipynb each is a Markdown cell with
// the tag "solution" or "hint", whose code is folded away under a heading.

const (
	foldStart = "<details>\n<summary>"
	foldEnd   = "</details>"
)

// isAnswer reports whether cells of this kind are hidden from a student.
func (k Kind) isAnswer() bool { return k == Solution || k == Hint }

// folded returns a solution or a hint as Markdown that opens at a click.
func folded(kind Kind, code string) string {
	heading := strings.ToUpper(string(kind[:1])) + string(kind[1:])
	return foldStart + heading + "</summary>\n\n" + fenced("go", code) + "\n\n" + foldEnd
}

// unfold makes a solution or a hint of a prose cell that holds one and no more.
func (c *Cell) unfold() {
	text := trimBlankLines(c.Source)
	if c.Kind != Prose || !strings.HasPrefix(text, foldStart) && !strings.HasPrefix(text, "```go ") {
		return
	}
	found := blocks(text)
	if len(found) != 1 || !found[0].closed {
		return
	}
	b := found[0]
	code := trimBlankLines(b.body)
	for _, kind := range []Kind{Solution, Hint} {
		if text == folded(kind, code) || b.kind(false) == kind && b.start == 0 && b.end == len(text) {
			c.Kind, c.Source = kind, code
			c.Line += strings.Count(text[:b.start], "\n") + 1
			c.tags = slices.DeleteFunc(c.tags, func(tag string) bool { return tag == string(kind) })
			c.title, c.region = "", false
			return
		}
	}
}

// HideTagged makes a solution or a hint of each code cell that has that word as
// a tag. Otherwise such a cell is ordinary code, as it is to Jupyter.
func (n *Notebook) HideTagged() {
	for _, c := range n.Code() {
		for _, kind := range []Kind{Solution, Hint} {
			if c.HasTag(string(kind)) {
				c.Kind = kind
			}
		}
	}
}

// Drop takes out all solutions or all hints, and returns how many there were.
// That includes cells of any kind with that word as a tag, and blocks marked
// with it inside prose.
func (n *Notebook) Drop(kind Kind) (dropped int) {
	dropped = len(n.Cells)
	n.Cells = slices.DeleteFunc(n.Cells, func(c Cell) bool { return c.Kind == kind || c.HasTag(string(kind)) })
	dropped -= len(n.Cells)
	for i := range n.Cells {
		c := &n.Cells[i]
		if c.Kind != Prose {
			continue
		}
		for _, b := range slices.Backward(blocks(c.Source)) {
			if b.kind(false) == kind {
				c.Source = c.Source[:b.start] + c.Source[b.end:]
				dropped++
			}
		}
	}
	return dropped
}
