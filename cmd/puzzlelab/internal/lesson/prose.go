package lesson

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"puzzlelab/stdlib/display"
)

// Longer lines than this are hard to read, however wide the terminal.
const maxWidth = 80

// A style is the pair of ANSI codes that turns a look on and off.
type style struct{ on, off string }

var (
	bold   = style{"1", "22"}
	faint  = style{"2", "22"}
	italic = style{"3", "23"}
	code   = style{"36", "39"}
)

// A styler applies styles if it is true.
type styler bool

func (color styler) apply(s style, text string) string {
	if !color || text == "" {
		return text
	}
	return "\x1b[" + s.on + "m" + text + "\x1b[" + s.off + "m"
}

// A page lays Markdown out for a terminal.
type page struct {
	styler
	source  []byte
	escapes *regexp.Regexp
}

// render returns Markdown as wrapped text with no final newline.
func render(markdown string, o display.Options) string {
	p := page{styler(o.Color), []byte(markdown), regexp.MustCompile("\x1b\\[[0-9]+m")}
	// Package goldmark itself would bring in an HTML renderer that slows every start.
	doc := parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	).Parse(text.NewReader(p.source))
	return p.blocks(doc, min(cmp.Or(o.Width, maxWidth), maxWidth), "\n\n")
}

func (p page) blocks(parent ast.Node, width int, between string) string {
	var parts []string
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if part := p.block(n, width); part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, between)
}

func (p page) block(node ast.Node, width int) string {
	switch n := node.(type) {
	case *ast.Heading:
		title := p.wrap(p.inlines(n), width)
		rule := "-"
		if n.Level == 1 {
			rule = "="
		}
		return p.apply(bold, title) + "\n" + strings.Repeat(rule, min(p.width(title), max(width, 0)))
	case *ast.Paragraph, *ast.TextBlock:
		if lines := p.verbatim(n); strings.HasPrefix(lines, "|") {
			return lines // a table reads best as its author lined it up
		}
		return p.wrap(p.inlines(n), width)
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		return indent(p.verbatim(n), "    ", "    ")
	case *ast.Blockquote:
		return indent(p.blocks(n, width-2, "\n\n"), "> ", "> ")
	case *ast.List:
		return p.list(n, width)
	case *ast.ThematicBreak:
		return strings.Repeat("-", max(width, 3))
	case *ast.HTMLBlock:
		if n.HTMLBlockType != ast.HTMLBlockType2 { // which is a comment
			return p.verbatim(n)
		}
	}
	return ""
}

func (p page) list(list *ast.List, width int) string {
	between := "\n\n"
	if list.IsTight {
		between = "\n"
	}
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		mark := "- "
		if list.IsOrdered() {
			mark = fmt.Sprint(list.Start+len(items), ". ")
		}
		items = append(items, indent(p.blocks(item, width-len(mark), between), mark, strings.Repeat(" ", len(mark))))
	}
	return strings.Join(items, between)
}

func (p page) verbatim(n ast.Node) string {
	return strings.TrimRight(expandTabs(display.Inert(string(n.Lines().Value(p.source)))), "\n")
}

// inlines returns the text of a block, with a newline only where the author
// forced one.
func (p page) inlines(parent ast.Node) string {
	var b strings.Builder
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		b.WriteString(p.inline(n))
	}
	return b.String()
}

func (p page) inline(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Text:
		value := n.Value(p.source)
		if !n.IsRaw() {
			value = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(value)))
		}
		words := display.Inert(strings.ReplaceAll(string(value), "\n", " "))
		if n.HardLineBreak() {
			return words + "\n"
		} else if n.SoftLineBreak() {
			return words + " "
		}
		return words
	case *ast.CodeSpan:
		if !p.styler {
			return "`" + p.inlines(n) + "`"
		}
		return p.apply(code, p.inlines(n))
	case *ast.Emphasis:
		if n.Level == 1 {
			return p.apply(italic, p.inlines(n))
		}
		return p.apply(bold, p.inlines(n))
	case *ast.Link:
		return p.inlines(n) + " (" + display.Inert(string(n.Destination)) + ")"
	case *ast.AutoLink:
		return display.Inert(string(n.URL(p.source)))
	case *ast.Image:
		return "[picture: " + p.inlines(n) + "]"
	case *ast.RawHTML:
		if tag := string(n.Segments.Value(p.source)); !strings.HasPrefix(tag, "<!--") {
			return display.Inert(tag) // more often Go, as in "a <b> c", than a tag
		}
	}
	return p.inlines(node)
}

func (p page) width(s string) int { return runewidth.StringWidth(p.escapes.ReplaceAllString(s, "")) }

func (p page) wrap(s string, width int) string {
	var lines []string
	for forced := range strings.SplitSeq(s, "\n") {
		line, used := "", 0
		for word := range strings.FieldsFuncSeq(forced, func(r rune) bool { return r == ' ' || r == '\t' }) {
			switch w := p.width(word); {
			case line == "":
				line, used = word, w
			case used+1+w <= width:
				line, used = line+" "+word, used+1+w
			default:
				lines, line, used = append(lines, line), word, w
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func indent(s, first, rest string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i], first = strings.TrimRight(first+line, " "), rest
	}
	return strings.Join(lines, "\n")
}

// expandTabs keeps code lined up behind a margin that moves the tab stops.
func expandTabs(s string) string { return strings.ReplaceAll(s, "\t", "    ") }
