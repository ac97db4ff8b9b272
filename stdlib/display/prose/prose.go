// Package prose lays Markdown out for a terminal. Lessons and the built-in
// manual are shown through it.
package prose

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"puzzlelab/stdlib/display"
)

// Longer lines than this are hard to read, however wide the terminal.
const maxWidth = 80

// A Style is the pair of ANSI codes that turns a look on and off.
type Style struct{ on, off string }

// The styles that text can have.
var (
	Bold   = Style{"1", "22"}
	Faint  = Style{"2", "22"}
	Italic = Style{"3", "23"}
	Code   = Style{"36", "39"}
)

// Paint returns text in the style, or as it is if color is false.
func (s Style) Paint(text string, color bool) string {
	if !color || text == "" {
		return text
	}
	return "\x1b[" + s.on + "m" + text + "\x1b[" + s.off + "m"
}

// Options say how to lay a text out.
type Options struct {
	display.Options
	// Link returns what to show for a link. By default that is "text (target)".
	Link func(text, target string) string
	// NoPictures leaves out the "[picture: ...]" that stands for an image.
	NoPictures bool
}

// A page is a text that is being laid out.
type page struct {
	Options
	source []byte
}

// Render returns Markdown as wrapped text with no final newline.
func Render(markdown string, o Options) string {
	p := page{o, []byte(markdown)}
	return p.blocks(p.parse(parser.DefaultBlockParsers()...), min(cmp.Or(o.Width, maxWidth), maxWidth), "\n\n")
}

// parse does without package goldmark itself and its extensions, which would
// bring in an HTML renderer that slows every start.
func (p page) parse(blocks ...util.PrioritizedValue) ast.Node {
	return parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	).Parse(text.NewReader(p.source))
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
		title := wrap(p.inlines(n), width)
		rule := "-"
		if n.Level == 1 {
			rule = "="
		}
		return Bold.Paint(title, p.Color) + "\n" + strings.Repeat(rule, min(display.Width(title), max(width, 0)))
	case *ast.Paragraph, *ast.TextBlock:
		if lines := p.verbatim(n); strings.HasPrefix(lines, "|") {
			return p.table(lines, width)
		}
		return wrap(p.inlines(n), width)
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
	return strings.TrimRight(ExpandTabs(display.Inert(string(n.Lines().Value(p.source)))), "\n")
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
		if !p.Color {
			return "`" + p.inlines(n) + "`"
		}
		return Code.Paint(p.inlines(n), p.Color)
	case *ast.Emphasis:
		if n.Level == 1 {
			return Italic.Paint(p.inlines(n), p.Color)
		}
		return Bold.Paint(p.inlines(n), p.Color)
	case *ast.Link:
		target := display.Inert(string(n.Destination))
		if p.Link != nil {
			return p.Link(p.inlines(n), target)
		}
		return p.inlines(n) + " (" + target + ")"
	case *ast.AutoLink:
		return display.Inert(string(n.URL(p.source)))
	case *ast.Image:
		if p.NoPictures {
			return ""
		}
		return "[picture: " + p.inlines(n) + "]"
	case *ast.RawHTML:
		if tag := string(n.Segments.Value(p.source)); !strings.HasPrefix(tag, "<!--") {
			return display.Inert(tag) // more often Go, as in "a <b> c", than a tag
		}
	}
	return p.inlines(node)
}

// wrap breaks lines only at spaces. ansi.Wordwrap also breaks at every hyphen,
// which would split --keep-going and -18.
func wrap(s string, width int) string {
	var lines []string
	for forced := range strings.SplitSeq(s, "\n") {
		line, used := "", 0
		for word := range strings.FieldsFuncSeq(forced, func(r rune) bool { return r == ' ' || r == '\t' }) {
			switch w := display.Width(word); {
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

// ExpandTabs keeps code lined up behind a margin that moves the tab stops.
func ExpandTabs(s string) string { return strings.ReplaceAll(s, "\t", "    ") }
