package notebook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// In the Markdown form each fenced go block is a code cell, and the text
// between two of them is a prose cell. These spell what else there is.
const (
	ignoreWord = "ignore"        // ```go ignore is shown but not run
	rawInfo    = "text raw"      // the fence of a raw cell
	outputInfo = "text output"   // the fence of the output of the cell above
	divider    = "<!-- cell -->" // stands between two prose cells
)

// A fence is what stood around the backticks that opened a code block.
type fence struct {
	lead string // the marks of the lists and quotations that hold it
	info string // as written
}

// around puts a block within the fence's lists and quotations. Only the first
// block there starts with their bullets.
func (f fence) around(block string, first bool) string {
	margin := strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, f.lead)
	lines := strings.Split(block, "\n")
	for i, line := range lines {
		if lines[i] = margin + line; line == "" {
			lines[i] = strings.TrimRight(margin, " \t")
		} else if i == 0 && first {
			lines[i] = f.lead + line
		}
	}
	return strings.Join(lines, "\n")
}

// A block is a fenced code block or a divider.
type block struct {
	start, end int      // the offsets of its whole lines
	info       []string // the words after the opening fence, in lower case
	infoEnd    int      // the offset just after them
	fence      fence
	body       string
	closed     bool
	divider    bool
}

// kind returns the kind of cell that a block is, or Prose if it is part of one.
func (b block) kind() Kind {
	switch info := strings.Join(b.info, " "); {
	case info == rawInfo:
		return Raw
	case info == outputInfo:
		return outputKind
	case len(b.info) > 0 && (b.info[0] == "go" || b.info[0] == "golang") && !slices.Contains(b.info, ignoreWord):
		return Code
	}
	return Prose
}

// blocks finds the blocks of a text, at any depth of lists and quotations.
func blocks(source string) []block {
	src := []byte(source)
	lineEnd := func(at int) int {
		line, _, _ := strings.Cut(source[at:], "\n")
		return min(at+len(line)+1, len(source))
	}
	lineStart := func(at int) int { return strings.LastIndexByte(source[:at], '\n') + 1 }
	var found []block
	doc := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...)).Parse(text.NewReader(src))
	_ = ast.Walk(doc, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker returns no error
		switch node := node.(type) {
		case *ast.HTMLBlock:
			if !entering || node.Lines().Len() == 0 {
				break
			}
			if first := node.Lines().At(0); strings.TrimSpace(string(first.Value(src))) == divider {
				found = append(found, block{start: lineStart(first.Start), end: lineEnd(first.Start), divider: true})
			}
		case *ast.FencedCodeBlock:
			if !entering || node.Info == nil {
				break
			}
			info := node.Info.Segment
			b := block{start: lineStart(info.Start), end: lineEnd(info.Start), infoEnd: info.Stop, body: string(node.Lines().Value(src))}
			b.fence = fence{source[b.start : b.start+strings.IndexAny(source[b.start:], "`~")], string(info.Value(src))}
			b.info = strings.FieldsFunc(strings.ToLower(string(info.Value(src))), func(r rune) bool { return strings.ContainsRune(" \t{},.", r) })
			for range node.Lines().Len() {
				b.end = lineEnd(b.end)
			}
			after := strings.TrimLeft(source[b.end:lineEnd(b.end)], " \t>")
			if b.closed = strings.HasPrefix(after, "```") || strings.HasPrefix(after, "~~~"); b.closed {
				b.end = lineEnd(b.end)
			}
			found = append(found, b)
		}
		return ast.WalkContinue, nil
	})
	return found
}

// frontMatter returns the block of settings between two "---" lines that site
// generators put at the top of a file, or "".
func frontMatter(source string) string {
	rest, ok := strings.CutPrefix(source, "---\n")
	settings, _, closed := strings.Cut(rest+"\n", "\n---\n")
	first, _, _ := strings.Cut(settings, "\n")
	if !ok || !closed || !strings.Contains(first, ":") || strings.Contains(settings, "```") {
		return ""
	}
	return "---\n" + settings + "\n---"
}

// The parser's time grows with the square of the depth of lists and quotations.
const maxNesting = 1000

func checkNesting(file, source string) error {
	offset := 0
	for line := range strings.Lines(source) {
		marks := line[:len(line)-len(strings.TrimLeft(line, " \t>-+*.)0123456789"))]
		depth := strings.Count(marks, ">")
		for _, bullet := range []string{"-", "+", "*", ".", ")"} {
			depth += strings.Count(marks, bullet+" ") + strings.Count(marks, bullet+"\t")
		}
		if depth > maxNesting {
			return errorAt(file, source, offset, "lists and quotations are nested deeper than the limit of %d", maxNesting)
		}
		offset += len(line)
	}
	return nil
}

func parseMarkdown(file, source string) (*Notebook, error) {
	if err := checkNesting(file, source); err != nil {
		return nil, err
	}
	n := new(Notebook)
	done, line := 0, 1
	// advance consumes the text up to an offset.
	advance := func(to int) (passed string, from int) {
		passed, from = source[done:to], line
		done, line = to, line+strings.Count(passed, "\n")
		return passed, from
	}
	addText := func(kind Kind, to int) {
		if passed, from := advance(to); strings.TrimSpace(passed) != "" {
			n.Cells = append(n.Cells, newCell(kind, passed, file, from))
		}
	}
	addText(Raw, len(frontMatter(source)))
	var foreign *block
	for _, b := range blocks(source) {
		kind := b.kind()
		if b.start < done || kind == Prose && !b.divider {
			if foreign == nil && len(b.info) > 0 && slices.Contains([]string{"python", "py", "r", "julia"}, b.info[0]) {
				foreign = &b
			}
			continue
		}
		if !b.divider && !b.closed {
			return nil, errorAt(file, source, b.start, "code block is never closed")
		}
		addText(Prose, b.start)
		switch _, from := advance(b.end); {
		case kind == outputKind:
			n.addOutput(trimBlankLines(b.body))
		case !b.divider:
			c := newCell(kind, b.body, file, from+1)
			c.fence = b.fence
			n.Cells = append(n.Cells, c)
		}
	}
	addText(Prose, len(source))
	if foreign != nil && len(n.Code()) == 0 {
		return nil, errorAt(file, source, foreign.start, "not a Go notebook: its code is %s", foreign.info[0])
	}
	return n, nil
}

// fenced returns a code block whose fence is longer than any in its body.
func fenced(info, body string) string {
	longest, run := 2, 0
	for _, r := range body {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	ticks := strings.Repeat("`", longest+1)
	if body != "" {
		body += "\n"
	}
	return ticks + info + "\n" + body + ticks
}

// inert marks the blocks of a prose cell that would read back as cells.
func inert(prose string) string {
	var b strings.Builder
	done := 0
	for _, block := range blocks(prose) {
		if block.kind() != Prose {
			b.WriteString(prose[done:block.infoEnd] + " " + ignoreWord)
			done = block.infoEnd
		}
	}
	return b.String() + prose[done:]
}

func (n *Notebook) encodeMarkdown() ([]byte, error) {
	var parts []string
	for i, c := range n.Cells {
		switch source := trimBlankLines(c.Source); {
		case c.Kind == Code:
			info := c.fence.info
			if info == "" || strings.Contains(info, "`") { // which only a fence of tildes allows
				info = "go"
			}
			parts = append(parts, c.fence.around(fenced(info, source), true))
			if output := c.plainOutput(); output != "" {
				parts = append(parts, c.fence.around(fenced(outputInfo, output), false))
			}
		case c.Kind == Prose:
			if i > 0 && n.Cells[i-1].Kind == Prose {
				parts = append(parts, divider)
			}
			parts = append(parts, inert(source))
		case i == 0 && source != "" && source == frontMatter(source):
			parts = append(parts, source)
		default:
			parts = append(parts, fenced(rawInfo, source))
		}
	}
	encoded := strings.Join(parts, "\n\n") + "\n"
	back, err := parseMarkdown("as Markdown", encoded)
	if err != nil {
		return nil, fmt.Errorf("the notebook would not read back %w", err)
	}
	return []byte(encoded), n.verify(back, func(c *Cell) string { return trimBlankLines(c.Source) })
}
