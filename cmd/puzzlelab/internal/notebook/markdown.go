package notebook

import (
	"slices"
	"strings"
)

// Jupytext puts a cell between two comments when its text could be misread:
//
//	<!-- #region -->
//	Prose, whatever blocks it has.
//	<!-- #endregion -->
//
// In place of "region" it may say "markdown" or "md", or "raw" for a raw cell.

// regionOf returns the name and the options on a line that opens or closes a
// region. The name of a closing line starts with "end".
func regionOf(line string) (name, options string) {
	inside, opens := strings.CutPrefix(strings.TrimSpace(line), "<!--")
	inside, closes := strings.CutSuffix(inside, "-->")
	inside, marked := strings.CutPrefix(strings.TrimSpace(inside), "#")
	name, options, _ = strings.Cut(inside, " ")
	if !opens || !closes || !marked || !slices.Contains([]string{"region", "markdown", "md", "raw"}, strings.TrimPrefix(name, "end")) {
		return "", ""
	}
	return name, strings.TrimSpace(options)
}

// regionEnd returns the offsets around the line that closes a region, or false.
// Like Jupytext, it pays no heed to what the region holds.
func regionEnd(text, name string) (start, end int, ok bool) {
	for line := range strings.Lines(text) {
		if found, _ := regionOf(line); found == "end"+name {
			return start, start + len(line), true
		}
		start += len(line)
	}
	return 0, 0, false
}

// A markdownReader makes the cells of a Markdown text, from top to bottom.
type markdownReader struct {
	*Notebook
	file, source string
	done, line   int      // the offset and line up to which cells have been made
	nextTags     []string // for the prose that comes next
	unclosed     []string // the names of regions that no later line closes
	shown        *block   // the first code block that is only prose
	foreign      *block   // the first that another kind of notebook would run
}

func parseMarkdown(file, source string) (*Notebook, error) {
	if err := checkNesting(file, source); err != nil {
		return nil, err
	}
	r := &markdownReader{Notebook: new(Notebook), file: file, source: source, line: 1}
	if settings, _ := r.advance(len(frontMatter(source))); settings != "" {
		r.addFrontMatter(Markdown, settings, file, 1)
	}
	if err := r.readBlocks(); err != nil {
		return nil, err
	}
	r.addProse(len(source))
	switch {
	case len(r.Code()) > 0:
	case r.foreign != nil:
		return nil, errorAt(file, source, r.foreign.start, "not a Go notebook: its code is %s", r.foreign.language())
	case r.shown != nil:
		start := "```go"
		if r.header.myst {
			start = "```{code-cell} go"
		}
		r.warn(r.shown.start, "this code block is only shown, and the file has no cell to run; a cell starts with "+start)
	}
	return r.Notebook, checkLanguage(file, r.header.metadata)
}

// readBlocks reads up to the last block. The text of a region may leave a fence
// or an HTML block open, so regions are blanked out for the parser.
func (r *markdownReader) readBlocks() error {
	found := blocks(r.withEmptyRegions())
	myst := slices.ContainsFunc(found, func(b block) bool { return b.is(mystCode) })
	for _, b := range found {
		kind := b.kind(r.header.myst)
		switch {
		case b.start < r.done:
		case b.mark == divider, myst && (b.mark == mystDivider || strings.HasPrefix(b.mark, mystDivider+" ")):
			r.addProse(b.start)
			r.advance(b.end)
			r.nextTags = tagsIn(b.mark)
		case b.mark != "":
			r.addRegion(b)
		case kind == Prose:
			r.noteShown(b)
		case !b.closed:
			return errorAt(r.file, r.source, b.start, "code block is never closed")
		default:
			r.addBlock(b, kind)
		}
	}
	return nil
}

// withEmptyRegions returns the source with spaces for the text of each region.
// A line within a fenced block opens none.
func (r *markdownReader) withEmptyRegions() string {
	blanked := []byte(r.source)
	at, resume, fence := 0, 0, ""
	for line := range strings.Lines(r.source) {
		at += len(line)
		text := strings.TrimSpace(line)
		switch name, _ := regionOf(text); {
		case at <= resume:
		case fence != "":
			if strings.HasPrefix(text, fence) && strings.Trim(text, fence[:1]) == "" {
				fence = ""
			}
		case strings.HasPrefix(text, "```") && !strings.Contains(strings.TrimLeft(text, "`"), "`") || strings.HasPrefix(text, "~~~"):
			fence = text[:len(text)-len(strings.TrimLeft(text, text[:1]))]
		case name != "":
			start, end, _ := r.regionEnd(at, name)
			for i := range start {
				if blanked[at+i] != '\n' {
					blanked[at+i] = ' '
				}
			}
			resume = at + end
		}
	}
	r.unclosed = nil // the next search starts from the top again
	return string(blanked)
}

// regionEnd searches from an offset, but never twice in vain to the end of the text.
func (r *markdownReader) regionEnd(from int, name string) (start, end int, ok bool) {
	if slices.Contains(r.unclosed, name) {
		return 0, 0, false
	}
	start, end, ok = regionEnd(r.source[from:], name)
	if !ok {
		r.unclosed = append(r.unclosed, name)
	}
	return start, end, ok
}

// advance consumes the text up to an offset, and returns it with its first line.
func (r *markdownReader) advance(to int) (passed string, line int) {
	passed, line = r.source[r.done:to], r.line
	r.done, r.line = to, line+strings.Count(passed, "\n")
	return passed, line
}

func (r *markdownReader) warn(offset int, message string) {
	r.warnings = append(r.warnings, errorAt(r.file, r.source, offset, "%s", message))
}

func (r *markdownReader) addProse(to int) {
	if passed, line := r.advance(to); strings.TrimSpace(passed) != "" {
		c := newCell(Prose, passed, r.file, line)
		c.tags, c.plain = r.nextTags, true
		r.Cells = append(r.Cells, c)
	}
	r.nextTags = nil
}

func (r *markdownReader) noteShown(b block) {
	if r.shown == nil {
		r.shown = &b
	}
	if r.foreign == nil && (b.is(mystCode) && !isGo(b.language()) || slices.Contains([]string{"python", "py", "r", "julia"}, b.language())) {
		r.foreign = &b
	}
}

// addRegion adds the region that a line opens, if it opens one.
func (r *markdownReader) addRegion(b block) {
	name, options := regionOf(b.mark)
	if name == "" || strings.HasPrefix(name, "end") {
		return
	}
	warned := slices.Contains(r.unclosed, name)
	start, end, ok := r.regionEnd(b.end, name)
	if !ok {
		if !warned {
			r.warn(b.start, "no line <!-- #end"+name+" --> closes this region, so the go blocks after it are cells")
		}
		return
	}
	r.addProse(b.start)
	r.advance(b.end)
	kind := Prose
	if name == "raw" {
		kind = Raw
	}
	body, line := r.advance(b.end + start)
	c := newCell(kind, body, r.file, line)
	c.tags, c.region, c.fence.info = tagsIn(options), true, options
	r.Cells = append(r.Cells, c)
	r.advance(b.end + end)
}

func (r *markdownReader) addBlock(b block, kind Kind) {
	r.addProse(b.start)
	_, line := r.advance(b.end)
	if kind == outputKind {
		r.addOutput(trimBlankLines(b.body))
		return
	}
	tags := tagsIn(b.fence.info)
	if b.is(mystCode) || b.is(mystRaw) {
		b.fence.options, b.body, tags = cutOptions(b.body)
	}
	c := newCell(kind, b.body, r.file, line+1+strings.Count(b.fence.options, "\n"))
	c.fence, c.tags = b.fence, tags
	r.Cells = append(r.Cells, c)
}
