package notebook

import (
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
	noEvalWord = "noeval"        // so is ```go .noeval, which Jupytext knows too
	rawInfo    = "text raw"      // the fence of a raw cell
	outputInfo = "text output"   // the fence of the output of the cell above
	divider    = "<!-- cell -->" // stands between two prose cells
)

// A fence is what stood around the backticks that opened a code block.
type fence struct {
	lead    string // the marks of the lists and quotations that hold it
	info    string // as written
	options string // the lines of MyST's options that came first in the block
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
		switch {
		case line == "":
			lines[i] = strings.TrimRight(margin, " \t")
		case i == 0 && first:
			lines[i] = f.lead + line
		default:
			lines[i] = margin + line
		}
	}
	return strings.Join(lines, "\n")
}

// A block is a fenced code block, or a line that marks where cells begin or end.
type block struct {
	start, end int    // the offsets of its whole lines
	mark       string // the line, if it is such a one

	info    []string // the words after the opening fence, in lower case
	infoEnd int      // the offset just after them
	fence   fence
	body    string
	closed  bool
}

// language returns what a code block says that it holds, or "".
func (b block) language() string {
	info := b.info
	if len(info) > 0 && info[0] == mystCode {
		info = info[1:]
	}
	if len(info) == 0 {
		return ""
	}
	language, _, _ := strings.Cut(info[0], ":") // as in go:main.go
	return language
}

func (b block) is(directive string) bool { return len(b.info) > 0 && b.info[0] == directive }

// kind returns the kind of cell that a block is, or Prose if it is part of one.
// In a MyST notebook, only its own blocks are code.
func (b block) kind(myst bool) Kind {
	has := func(word string) bool { return slices.Contains(b.info, word) }
	switch info := strings.Join(b.info, " "); {
	case info == rawInfo || info == rawInfo+" tags=" || b.is(mystRaw):
		return Raw
	case info == outputInfo:
		return outputKind
	case !isGo(b.language()) || b.language() == "" && !b.is(mystCode):
		return Prose
	case has(string(Solution)):
		return Solution
	case has(string(Hint)):
		return Hint
	case has(ignoreWord) || has(noEvalWord) || myst && !b.is(mystCode):
		return Prose
	}
	return Code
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
	addMark := func(line text.Segment, prefix string) {
		if mark := strings.TrimSpace(string(line.Value(src))); strings.HasPrefix(mark, prefix) {
			found = append(found, block{start: lineStart(line.Start), end: lineEnd(line.Start), mark: mark})
		}
	}
	doc := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...)).Parse(text.NewReader(src))
	_ = ast.Walk(doc, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker returns no error
		if !entering || node.Type() != ast.TypeBlock {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.HTMLBlock:
			if node.Lines().Len() > 0 {
				addMark(node.Lines().At(0), "<!--")
			}
		case *ast.Paragraph:
			for i := range node.Lines().Len() {
				addMark(node.Lines().At(i), mystDivider)
			}
		case *ast.FencedCodeBlock:
			if node.Info == nil {
				if node.Lines().Len() > 0 { // it can only be prose, so its first line will do
					opening := lineStart(max(lineStart(node.Lines().At(0).Start)-1, 0))
					found = append(found, block{start: opening, end: lineEnd(opening)})
				}
				break
			}
			info := node.Info.Segment
			b := block{start: lineStart(info.Start), end: lineEnd(info.Start), infoEnd: info.Stop, body: string(node.Lines().Value(src))}
			b.fence = fence{lead: source[b.start : b.start+strings.IndexAny(source[b.start:], "`~")], info: string(info.Value(src))}
			b.info = infoWords(b.fence.info)
			for range node.Lines().Len() {
				b.end = lineEnd(b.end)
			}
			after := strings.TrimLeft(source[b.end:lineEnd(b.end)], " \t>")
			b.closed = strings.HasPrefix(after, "```") || strings.HasPrefix(after, "~~~")
			if b.closed {
				b.end = lineEnd(b.end)
			}
			found = append(found, b)
		}
		return ast.WalkContinue, nil
	})
	return found
}

// infoWords returns the words after a fence, without the values of options.
func infoWords(info string) []string {
	if strings.ContainsAny(info, `"'[`) {
		info = optionValue().ReplaceAllString(info, " ")
	}
	return strings.FieldsFunc(strings.ToLower(info), func(r rune) bool { return strings.ContainsRune(" \t{},.", r) })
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
