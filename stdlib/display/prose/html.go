package prose

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
	"puzzlelab/stdlib/display"
)

// FromHTML returns the words of some HTML as wrapped plain text, with its
// paragraphs, lists and tables, and no final newline.
func FromHTML(source string) string {
	document, err := html.Parse(strings.NewReader(source))
	if err != nil { // it is nested too deep to be read
		return display.Inert(source)
	}
	return htmlBlocks(document, maxWidth, "\n\n")
}

// blockTags start a line of their own.
var blockTags = strings.Fields(`address article aside blockquote body center dd details div dl dt figcaption figure
	footer form h1 h2 h3 h4 h5 h6 header hr html li main nav ol p pre section summary table ul`)

func tagOf(n *html.Node) string {
	if n.Type != html.ElementNode {
		return ""
	}
	return n.Data
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func htmlBlocks(parent *html.Node, width int, between string) string {
	var parts []string
	var words strings.Builder
	endParagraph := func() {
		parts = append(parts, strings.TrimSpace(wrap(display.Inert(words.String()), width)))
		words.Reset()
	}
	for n := range parent.ChildNodes() {
		if !slices.Contains(blockTags, tagOf(n)) {
			words.WriteString(htmlWords(n, false))
			continue
		}
		endParagraph()
		parts = append(parts, htmlBlock(n, width))
	}
	endParagraph()
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), between)
}

func htmlBlock(n *html.Node, width int) string {
	switch tagOf(n) {
	case "pre":
		return strings.TrimRight(ExpandTabs(display.Inert(htmlWords(n, true))), "\n")
	case "hr":
		return strings.Repeat("-", max(width, 3))
	case "table":
		return htmlTable(n)
	case "ul", "ol":
		var items []string
		for item := range n.ChildNodes() {
			mark := "- "
			if tagOf(n) == "ol" {
				mark = fmt.Sprint(len(items)+1, ". ")
			}
			if tagOf(item) != "" {
				items = append(items, indent(htmlBlocks(item, width-len(mark), "\n"), mark, strings.Repeat(" ", len(mark))))
			}
		}
		return strings.Join(items, "\n")
	}
	return htmlBlocks(n, width, "\n\n")
}

func htmlTable(table *html.Node) string {
	t := new(scene.Table)
	title := ""
	for part := range table.ChildNodes() {
		if tagOf(part) == "caption" {
			title = htmlWords(part, false)
			continue
		}
		for row := range part.ChildNodes() {
			var cells []string
			isHeader := t.Header == nil && t.Rows == nil
			for cell := range row.ChildNodes() {
				if tagOf(cell) != "" {
					cells, isHeader = append(cells, strings.Join(strings.Fields(htmlWords(cell, false)), " ")), isHeader && tagOf(cell) == "th"
				}
			}
			if isHeader {
				t.Header = cells
			} else if cells != nil {
				t.Rows = append(t.Rows, cells)
			}
		}
	}
	return render.Text(scene.Picture{Title: title, Panels: []scene.Panel{t}}, render.Screen{})
}

// htmlWords returns the text of a node. Unless it is verbatim, it has a newline
// only where the author forced one.
func htmlWords(n *html.Node, verbatim bool) string {
	if n.Type == html.TextNode && verbatim {
		return n.Data
	} else if n.Type == html.TextNode {
		return strings.ReplaceAll(n.Data, "\n", " ")
	}
	var b strings.Builder
	switch tagOf(n) {
	case "head", "script", "style", "template":
		return ""
	case "br":
		return "\n"
	case "img", "svg", "canvas", "video", "iframe":
		if alt := attribute(n, "alt"); alt != "" {
			return "[picture: " + alt + "]"
		}
		return "[picture]"
	case "sup":
		b.WriteString("^")
	}
	for child := range n.ChildNodes() {
		b.WriteString(htmlWords(child, verbatim))
	}
	if target := attribute(n, "href"); tagOf(n) == "a" && target != "" && target != b.String() {
		b.WriteString(" (" + target + ")")
	}
	if tag := tagOf(n); tag == "td" || tag == "th" || tag != "pre" && slices.Contains(blockTags, tag) {
		b.WriteString(" ")
	}
	return b.String()
}
