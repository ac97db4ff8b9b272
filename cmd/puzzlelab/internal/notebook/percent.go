package notebook

import (
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The Go form is the "percent" format that Jupytext and many editors know:
//
//	// %% [markdown]
//	// Some prose.
//
//	// %% an optional title
//	x := 1

// outputKind tags the comments that hold a cell's output.
const outputKind Kind = "output"

// outputMark opens them. To Jupytext, a section that is not raw would be code.
const outputMark = "[output] [raw]"

// marker reports whether a line starts a cell, and returns what follows "%%".
func marker(line string) (rest string, ok bool) {
	rest, isComment := strings.CutPrefix(line, "//")
	rest, ok = strings.CutPrefix(strings.TrimLeft(rest, " \t"), "%%")
	if !isComment || !ok {
		return "", false
	}
	// A comment such as "// %%d prints %d" is about something else.
	return strings.TrimSpace(rest), rest == "" || strings.ContainsAny(rest[:1], " \t\n[%")
}

// markers yields the offset of each line that starts a cell. A line inside a
// raw string or a block comment does not, unless that is never closed: a
// mistake in one cell must not take the later ones with it.
func markers(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		lastCommentEnd := strings.LastIndex(text, "*/")
		for i := 0; i < len(text); i++ {
			rest := text[i:]
			switch {
			case strings.HasPrefix(rest, "//"):
				line, _, _ := strings.Cut(rest, "\n")
				if _, ok := marker(line); ok && (i == 0 || text[i-1] == '\n') && !yield(i) {
					return
				}
				i += len(line)
			case strings.HasPrefix(rest, "/*") && lastCommentEnd >= i+2:
				i += 2 + strings.Index(rest[2:], "*/") + 1
			case rest[0] == '`':
				i += strings.IndexByte(rest[1:], '`') + 1
			case rest[0] == '"' || rest[0] == '\'':
				for i++; i < len(text) && text[i] != rest[0] && text[i] != '\n'; i++ {
					if text[i] == '\\' && !strings.HasPrefix(text[i+1:], "\n") {
						i++
					}
				}
			}
		}
	}
}

func parseGo(file, text string) (*Notebook, error) {
	n := new(Notebook)
	start, line := n.addGoHeader(file, text)
	var jupytext *escapes
	text = text[start:]
	if n.header.byJupytext() {
		jupytext = newEscapes()
		text = jupytext.unindentMarkers(text)
	}
	start = 0
	for at := range markers(text) {
		n.addSection(file, text[start:at], line)
		line += strings.Count(text[start:at], "\n")
		start = at
	}
	n.addSection(file, text[start:], line)
	if jupytext != nil {
		for _, c := range n.Code() {
			jupytext.undo(c)
		}
	}
	return n, checkLanguage(file, n.header.metadata)
}

// addGoHeader reads the settings between two "// ---" lines at the top, if there
// are any. It returns the offset and the line at which the cells begin.
func (n *Notebook) addGoHeader(file, text string) (offset, line int) {
	var before, comments strings.Builder
	for line := range strings.Lines(text) {
		if comments.Len() == 0 && (onlyDirectives(line) || strings.TrimSpace(line) == codingLine) {
			before.WriteString(line)
			continue
		}
		if !strings.HasPrefix(line, "//") {
			break
		}
		comments.WriteString(line)
	}
	settings := frontMatter(uncomment(comments.String()))
	// A banner that starts a script is a comment.
	if settings == "" || yaml.Unmarshal([]byte(settings), new(map[string]yaml.Node)) != nil {
		return 0, 1
	}
	first, count := strings.Count(before.String(), "\n")+1, strings.Count(settings, "\n")+1
	n.addFrontMatter(Go, settings, file, first)
	taken := strings.SplitAfterN(comments.String(), "\n", count+1)[:count]
	return before.Len() + len(strings.Join(taken, "")), first + count
}

// addSection adds the cell that runs from one marker to the next.
func (n *Notebook) addSection(file, section string, line int) {
	head, body, _ := strings.Cut(section, "\n")
	title, marked := marker(head)
	if !marked {
		if !onlyDirectives(section) {
			n.Cells = append(n.Cells, newCell(Code, section, file, line))
		}
		return
	}
	kind, title := cutKind(title)
	if kind != Code && !kind.isAnswer() {
		body = uncomment(body)
	}
	c := newCell(kind, body, file, line+1)
	c.title, c.tags = title, tagsIn(title)
	if kind == outputKind {
		n.addOutput(c.Source)
	} else {
		n.Cells = append(n.Cells, c)
	}
}

// onlyDirectives reports whether the text before the first marker is there
// only for the shell or the go command.
func onlyDirectives(text string) bool {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "//go:build") && !strings.HasPrefix(line, hiddenShebang) {
			return false
		}
	}
	return true
}

func cutKind(title string) (Kind, string) {
	for _, tag := range []struct {
		text string
		kind Kind
	}{{outputMark, outputKind}, {"[markdown]", Prose}, {"[md]", Prose}, {"[raw]", Raw}, {"[output]", outputKind}, {"[solution]", Solution}, {"[hint]", Hint}} {
		if before, after, ok := strings.Cut(title, tag.text); ok {
			return tag.kind, strings.TrimSpace(before + after)
		}
	}
	return Code, title
}

func uncomment(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, "//"); ok {
			line = strings.TrimPrefix(rest, " ")
		}
		if rest, ok := strings.CutPrefix(line, `\`); ok && needsEscape(rest) {
			line = rest
		}
		b.WriteString(line)
	}
	return b.String()
}

// needsEscape reports whether a line of prose, made a comment, would read as a
// marker or as an escaped one.
func needsEscape(line string) bool {
	return strings.HasPrefix(strings.TrimLeft(line, "\\ \t"), "%%")
}

func comment(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		switch {
		case line == "":
			lines[i] = "//"
		case needsEscape(line):
			lines[i] = `// \` + line
		default:
			lines[i] = "// " + line
		}
	}
	return strings.Join(lines, "\n")
}

// goSource returns a code cell's source with any marker in it indented, so
// that it stays one cell.
func goSource(c *Cell) string {
	source := trimBlankLines(c.Source)
	var b strings.Builder
	start := 0
	for at := range markers(source) {
		b.WriteString(source[start:at] + " ")
		start = at
	}
	return b.String() + source[start:]
}

// goHead returns what follows "// %%" for a cell: its title, its kind and its
// options, in the order that Jupytext reads.
func goHead(c *Cell) string {
	head := withTags(c.title, c.tags)
	if c.Kind == Code {
		return head
	}
	options := len(head)
	if at := strings.IndexAny(head, "={"); at >= 0 {
		options = strings.LastIndexByte(head[:at], ' ') + 1
	}
	return strings.TrimSpace(strings.TrimSpace(head[:options]) + " [" + string(c.Kind) + "] " + head[options:])
}

func (n *Notebook) encodeGo() ([]byte, error) {
	var sections []string
	add := func(head, body string) {
		sections = append(sections, trimBlankLines(strings.TrimSpace("// %% "+head)+"\n"+body)+"\n")
	}
	h, cells := n.headerFor(Go), n.Cells
	if h.text != "" {
		var settings string
		settings, cells = n.cutFrontMatter(h)
		sections = append(sections, comment(settings)+"\n")
	}
	escape := func(code string) string { return code }
	if h.byJupytext() {
		escape = newEscapes().apply
	}
	for _, c := range cells {
		switch c.Kind {
		case Code:
			add(goHead(&c), escape(goSource(&c)))
		case Solution, Hint:
			add(goHead(&c), goSource(&c))
		default:
			add(goHead(&c), comment(trimBlankLines(c.Source)))
		}
		if text := c.plainOutput(); text != "" {
			add(outputMark, comment(text))
		}
	}
	text := strings.Join(sections, "\n")
	back, err := parseGo("as Go", text)
	if err != nil {
		return nil, err
	}
	return []byte(text), n.verify(back, goSource)
}
