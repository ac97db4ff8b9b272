package prose

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"

	"puzzlelab/stdlib/display"
)

// gap is what stands between two columns of a table.
const gap = "  "

// table lines up the cells of a Markdown table, and wraps them to fit. Lines
// that only look like a table are returned as they are.
func (p page) table(markdown string, width int) string {
	source := strings.Split(markdown, "\n")
	if len(source) < 3 || strings.Trim(source[1], "|-: ") != "" {
		return markdown
	}
	var rows [][]string
	for _, line := range slices.Delete(source, 1, 2) {
		if row := p.cells(line); strings.Join(row, "") != "" || rows == nil {
			rows = append(rows, row)
		}
	}
	if len(rows) == 1 { // only the heading is left of a table of pictures
		return ""
	}
	widths := columnWidths(rows, width)
	var rules []string
	for _, w := range widths {
		rules = append(rules, strings.Repeat("-", w))
	}
	var lines []string
	for _, row := range slices.Insert(rows, 1, rules) {
		lines = append(lines, rowLines(row, widths)...)
	}
	return strings.Join(lines, "\n")
}

// cells returns the text of each cell in a line of a table.
func (p page) cells(line string) []string {
	const bar = "\x00" // stands for \| while the line is split; verbatim leaves no NUL
	line = strings.TrimSpace(strings.ReplaceAll(line, `\|`, bar))
	cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
	for i, cell := range cells {
		p.source = []byte(strings.TrimSpace(strings.ReplaceAll(cell, bar, "|")))
		cells[i] = p.inlines(p.parse(util.Prioritized(parser.NewParagraphParser(), 0)))
	}
	return cells
}

// columnWidths narrows the widest columns until the table fits, but leaves each
// room for its longest word.
func columnWidths(rows [][]string, width int) []int {
	var widths, least []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths, least = append(widths, 0), append(least, 0)
			}
			widths[i] = max(widths[i], display.Width(cell))
			for word := range strings.SplitSeq(wrap(cell, 0), "\n") {
				least[i] = max(least[i], display.Width(word))
			}
		}
	}
	for limit := width; ; limit-- {
		total := len(gap) * (len(widths) - 1)
		for i := range widths {
			widths[i] = max(min(widths[i], limit), least[i])
			total += widths[i]
		}
		if total <= width || limit <= 0 {
			return widths
		}
	}
}

// rowLines returns the lines of one row, as many as its tallest cell needs.
func rowLines(row []string, widths []int) []string {
	var lines []string
	start := 0
	for i, cell := range row {
		for n, text := range strings.Split(wrap(cell, widths[i]), "\n") {
			if n == len(lines) {
				lines = append(lines, "")
			}
			if text != "" {
				lines[n] += strings.Repeat(" ", max(start-display.Width(lines[n]), 0)) + text
			}
		}
		start += widths[i] + len(gap)
	}
	return lines
}
