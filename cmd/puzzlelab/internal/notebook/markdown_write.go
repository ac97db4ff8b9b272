package notebook

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

func (n *Notebook) encodeMarkdown() ([]byte, error) {
	h := n.headerFor(Markdown)
	settings, cells := n.cutFrontMatter(h)
	var parts []string
	if settings != "" {
		parts = append(parts, settings)
	}
	afterProse := false // the last part is prose that nothing closes
	for _, c := range cells {
		source := trimBlankLines(c.Source)
		bare := c.Kind == Prose && (h.myst && c.plain || !c.needsRegion())
		switch {
		case bare && h.myst && len(c.tags) > 0:
			parts = append(parts, mystDivider+` {"tags": `+strings.TrimPrefix(withTags("", c.tags), "tags=")+"}")
		case bare && h.myst && afterProse:
			parts = append(parts, mystDivider)
		case bare && afterProse:
			parts = append(parts, divider)
		}
		afterProse = bare
		switch {
		case bare:
			parts = append(parts, withNoEval(source))
		case c.Kind == Prose:
			parts = append(parts, inRegion(&c, "region", "markdown", "md"))
		case c.Kind == Raw && (c.region || c.fence.info == ""):
			parts = append(parts, cmp.Or(inRegion(&c, "raw"), fenced(withTags(rawInfo, c.tags), source)))
		default:
			parts = append(parts, c.markdownBlocks()...)
		}
	}
	encoded := strings.Join(parts, "\n\n") + "\n"
	if slices.Contains(parts, "") {
		return nil, errors.New("a cell has every line that can close a region, such as <!-- #endregion -->, which this form cannot store")
	}
	back, err := parseMarkdown("as Markdown", encoded)
	if err != nil {
		return nil, fmt.Errorf("the notebook would not read back %w", err)
	}
	return []byte(encoded), n.verify(back, func(c *Cell) string { return trimBlankLines(c.Source) })
}

// needsRegion reports whether a prose cell must stand between two comments: to
// carry its tags, or because we or Jupytext could take part of it for a cell.
func (c *Cell) needsRegion() bool {
	if c.region || len(c.tags) > 0 || trimBlankLines(c.Source) == "" {
		return true
	}
	// What was read as plain prose reads so again.
	return !c.plain && (strings.Contains(c.Source, "```") || strings.Contains(c.Source, "~~~") || strings.Contains(c.Source, "<!--"))
}

// inRegion returns a cell between the comments of the first region that its text
// does not close, or "".
func inRegion(c *Cell, names ...string) string {
	source := trimBlankLines(c.Source)
	for _, name := range names {
		if _, _, closes := regionEnd(source, name); !closes {
			return strings.TrimSpace("<!-- #"+name+" "+withTags(c.fence.info, c.tags)) + " -->\n" + source + "\n<!-- #end" + name + " -->"
		}
	}
	return ""
}

// withNoEval tells Jupytext too that the ignored blocks of a text are not code.
func withNoEval(prose string) string {
	var marked strings.Builder
	done := 0
	for _, b := range blocks(prose) {
		if b.language() == "go" && slices.Contains(b.info, ignoreWord) && !slices.Contains(b.info, noEvalWord) {
			marked.WriteString(prose[done:b.infoEnd] + " ." + noEvalWord)
			done = b.infoEnd
		}
	}
	return marked.String() + prose[done:]
}

// markdownBlocks returns a cell as a fenced block, and its output as another.
func (c *Cell) markdownBlocks() []string {
	info, source := c.fence.info, trimBlankLines(c.Source)
	if info == "" || strings.Contains(info, "`") { // which only a fence of tildes allows
		info = "go"
		if c.Kind.isAnswer() {
			info += " " + string(c.Kind)
		}
	}
	if c.fence.options == "" {
		info = withTags(info, c.tags)
	} else {
		source = c.fence.options + "\n" + source
	}
	parts := []string{c.fence.around(fenced(info, source), true)}
	output := c.plainOutput()
	if output == "" {
		return parts
	}
	if c.fence.lead == "" && strings.Contains(output, "```") {
		// Jupytext knows no fence longer than three around text, and would find
		// cells inside. It does not look into a block that is indented.
		return append(parts, fence{lead: " "}.around(fenced(outputInfo, output), false))
	}
	return append(parts, c.fence.around(fenced(outputInfo, output), false))
}

// fenced returns a code block whose fence is longer than any in its body.
func fenced(info, body string) string {
	longest, run := 2, 0
	for _, r := range body {
		run++
		if r != '`' {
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
