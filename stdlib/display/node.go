package display

import (
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
)

// A style is the ANSI code in which a kind of text is shown.
type style string

const (
	number  style = "36"
	quoted  style = "32"
	keyword style = "35"
	remark  style = "2"
)

func (s style) paint(text string, color bool) string {
	if !color || s == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// A node is a value as text: a word, or parts between brackets. On one line it
// reads much as fmt's %+v does.
type node struct {
	prefix string // a field's name, a key or &
	text   string // the word, or the opening bracket
	style  style
	parts  []*node
	end    string // the closing bracket
	pad    int    // spaces before it, to line up the columns of a matrix
}

func (n *node) flat(b *strings.Builder, color bool) {
	b.WriteString(strings.Repeat(" ", n.pad) + n.prefix + n.style.paint(n.text, color))
	for i, part := range n.parts {
		if i > 0 {
			b.WriteByte(' ')
		}
		part.flat(b, color)
	}
	b.WriteString(n.end)
}

// width returns the length of n on one line, which is huge if it has line breaks.
func (n *node) width() int {
	if strings.Contains(n.text, "\n") {
		return 1 << 20
	}
	w := n.pad + runewidth.StringWidth(n.prefix+n.text) + len(n.end) + max(len(n.parts)-1, 0)
	for _, part := range n.parts {
		w += part.width()
	}
	return w
}

func (n *node) brief(width int) string {
	var b strings.Builder
	n.flat(&b, false)
	return runewidth.Truncate(strings.NewReplacer("\n", " / ", "\t", " ").Replace(b.String()), max(width, 4), "...")
}

// layout returns n on as few lines of a width as keep its shape clear.
func (n *node) layout(width int, color bool) string {
	p := printer{width: min(max(width, 20), 100), color: color}
	p.print(n, 0)
	return p.String()
}

type printer struct {
	strings.Builder
	width int
	color bool
}

func (p *printer) newline(indent int) { p.WriteString("\n" + strings.Repeat(" ", indent)) }

// print writes n, starting on a line that is already indented.
func (p *printer) print(n *node, indent int) {
	if indent+n.width() <= p.width {
		n.flat(&p.Builder, p.color)
		return
	}
	under := indent + runewidth.StringWidth(n.prefix)
	if len(n.parts) == 0 {
		p.WriteString(n.prefix + n.style.paint(strings.ReplaceAll(n.text, "\n", "\n"+strings.Repeat(" ", under)), p.color) + n.end)
		return
	}
	p.WriteString(n.prefix + n.text)
	if n.text == "[" && !slices.ContainsFunc(n.parts, func(part *node) bool { return part.end != "" || part.width() > p.width/2 }) {
		p.fill(n.parts, under+1)
	} else {
		align(n.parts, p.width-indent-2)
		for i, part := range n.parts {
			// Values of several lines each, such as boards, need a gap to be told apart.
			if i > 0 && part.prefix == "" && strings.Contains(part.text, "\n") {
				p.newline(0)
			}
			p.newline(indent + 2)
			p.print(part, indent+2)
		}
		p.newline(indent)
	}
	p.WriteString(n.end)
}

// fill writes as many words on each line as fit.
func (p *printer) fill(words []*node, indent int) {
	column := indent
	for i, word := range words {
		switch {
		case i == 0:
		case column+word.width()+2 > p.width:
			p.newline(indent)
			column = indent
		default:
			p.WriteByte(' ')
			column++
		}
		word.flat(&p.Builder, p.color)
		column += word.width()
	}
}

// align pads the words in rows so that they stand in columns, if the rows then
// still fit in a width.
func align(rows []*node, width int) {
	var columns []int
	for _, row := range rows {
		if row.style != remark && (row.text != "[" || row.prefix != "") {
			return
		}
		for i, word := range row.parts {
			if word.end != "" {
				return
			}
			if i == len(columns) {
				columns = append(columns, 0)
			}
			columns[i] = max(columns[i], word.width())
		}
	}
	total := 1
	for _, w := range columns {
		total += w + 1
	}
	for _, row := range rows {
		for i := 0; i < len(row.parts) && total <= width; i++ {
			row.parts[i].pad = columns[i] - row.parts[i].width()
		}
	}
}
