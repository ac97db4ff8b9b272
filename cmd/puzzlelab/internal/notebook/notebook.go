// Package notebook reads and writes lists of cells in three forms: Go source
// divided by "// %%" lines, Markdown with go code blocks, and Jupyter's .ipynb.
package notebook

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Form is one of the ways to store a notebook.
type Form int

// The forms, and the extensions that name them.
const (
	Go       Form = iota // .go
	Markdown             // .md
	Jupyter              // .ipynb
)

// FormOf returns the form that a file's extension names. For any other
// extension it returns Go and false: a script that starts with "#!" needs none.
func FormOf(name string) (form Form, named bool) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".md", ".markdown":
		return Markdown, true
	case ".ipynb":
		return Jupyter, true
	case ".go":
		return Go, true
	}
	return Go, false
}

// A Kind says what a cell holds. The first three values are those of an .ipynb file.
type Kind string

// The kinds of cell.
const (
	Code  Kind = "code"
	Prose Kind = "markdown"
	Raw   Kind = "raw" // neither run nor shown, such as front matter

	// These hold Go that is not run, and that a lesson shows only when asked.
	// Each belongs to the code cell before it.
	Solution Kind = "solution"
	Hint     Kind = "hint"
)

// A Cell is one piece of a notebook.
type Cell struct {
	Kind   Kind
	Source string

	// File and Line are the place of the first line of Source, as an error
	// should name it. Nobody reads an .ipynb by its lines, so there the third
	// code cell starts at line 1 of "name.ipynb[3]".
	File string
	Line int

	// ForGonb says that the notebook's kernel is gonb, which runs the main function
	// of each cell that has one.
	ForGonb bool

	Count   int // the execution count, or 0 if the cell has not run
	Outputs []Output

	tags   []string
	title  string // what followed "// %%"
	fence  fence  // how it stood in Markdown
	region bool   // in Markdown, it stood between two comments
	plain  bool   // in Markdown, it was prose with nothing around it
	kept   object // every field that the cell had in an .ipynb
}

// A Notebook is a list of cells.
type Notebook struct {
	Cells []Cell

	kept     object  // every field but the cells that the notebook had in an .ipynb
	notUTF8  error   // where the file had a letter that could not be read
	header   header  // of a text form
	warnings []error // about what may not have been read as it was meant
}

// CheckWritable returns an error if writing the notebook would lose letters,
// because its text was not UTF-8.
func (n *Notebook) CheckWritable() error {
	if n.notUTF8 != nil {
		return n.notUTF8
	}
	for i, c := range n.Cells {
		if !utf8.ValidString(c.Source) {
			return fmt.Errorf("cell %d is not UTF-8, so some of its letters cannot be written; save it as UTF-8", i+1)
		}
	}
	return nil
}

// Code returns the code cells, in order.
func (n *Notebook) Code() []*Cell {
	var code []*Cell
	for i := range n.Cells {
		if n.Cells[i].Kind == Code {
			code = append(code, &n.Cells[i])
		}
	}
	return code
}

// ClearOutputs makes every cell one that has not run.
func (n *Notebook) ClearOutputs() {
	for _, c := range n.Code() {
		c.Count, c.Outputs = 0, nil
	}
}

// KeepOutputs gives each code cell that has not run the outputs of the same
// cell in old, and returns how many cells got any.
func (n *Notebook) KeepOutputs(old *Notebook) (kept int) {
	bySource := map[string][]*Cell{}
	for _, c := range old.Code() {
		source := trimBlankLines(c.Source)
		bySource[source] = append(bySource[source], c)
	}
	for _, c := range n.Code() {
		source := trimBlankLines(c.Source)
		same := bySource[source]
		if len(same) == 0 {
			continue
		}
		bySource[source] = same[1:]
		if c.Count == 0 {
			c.Count, c.Outputs = same[0].Count, same[0].Outputs
			kept += min(len(c.Outputs), 1)
		}
	}
	return kept
}

// Encode returns the notebook in the given form. The two text forms keep only
// the plain text of outputs.
func (n *Notebook) Encode(form Form) ([]byte, error) {
	if err := n.CheckWritable(); err != nil {
		return nil, err
	}
	if form == Jupyter {
		return n.encodeJupyter()
	}
	if form == Markdown {
		return n.encodeMarkdown()
	}
	return n.encodeGo()
}

// adopt gives n what only an .ipynb can hold, from an older version of it: the
// metadata and unknown fields and, unless n has just run, the outputs of the
// cells that are unchanged.
func (n *Notebook) adopt(old *Notebook) {
	if n.kept != nil {
		return
	}
	n.kept = old.kept
	ran := slices.ContainsFunc(n.Cells, func(c Cell) bool { return c.Count > 0 })
	type content struct {
		kind   Kind
		source string
	}
	places := map[content][]int{}
	for j, c := range old.Cells {
		key := content{c.Kind, trimBlankLines(c.Source)}
		places[key] = append(places[key], j)
	}
	match := slices.Repeat([]int{-1}, len(n.Cells))
	taken := make([]bool, len(old.Cells))
	for i := range n.Cells {
		c := &n.Cells[i]
		key := content{c.Kind, c.Source}
		if free := places[key]; len(free) > 0 {
			j := free[0]
			match[i], taken[j], places[key] = j, true, free[1:]
			c.kept = old.Cells[j].kept
			if !ran {
				c.Count, c.Outputs = old.Cells[j].Count, old.Cells[j].Outputs
			}
		}
	}
	// An edited cell is known by the cell that it follows.
	next := 0
	for i := range n.Cells {
		switch c := &n.Cells[i]; {
		case match[i] >= 0:
			next = match[i] + 1
		case next < len(old.Cells) && !taken[next] && old.Cells[next].Kind == c.Kind:
			c.kept, taken[next], match[i] = old.Cells[next].kept, true, next
			next++
		}
	}
	// A text with no tags at all may have been written when it could not hold any.
	if !slices.ContainsFunc(n.Cells, func(c Cell) bool { return len(c.tags) > 0 }) {
		for i, j := range match {
			if j >= 0 {
				n.Cells[i].tags = old.Cells[j].tags
			}
		}
	}
}

// errorAt returns an error about the byte at an offset of a file's text.
func errorAt(file, text string, offset int, format string, args ...any) error {
	before := text[:min(max(offset, 0), len(text))]
	line := strings.Count(before, "\n") + 1
	col := len(before) - strings.LastIndexByte(before, '\n')
	return fmt.Errorf("%s:%d:%d: %s", file, line, col, fmt.Sprintf(format, args...))
}

// newCell returns a cell without the blank lines around its source, which
// starts on the given line.
func newCell(kind Kind, source, file string, line int) Cell {
	leading := source[:len(source)-len(strings.TrimLeft(source, " \t\n"))]
	return Cell{Kind: kind, Source: trimBlankLines(source), File: file, Line: line + strings.Count(leading, "\n")}
}

func trimBlankLines(s string) string {
	s = strings.TrimRight(s, " \t\n")
	leading := s[:len(s)-len(strings.TrimLeft(s, " \t\n"))]
	return s[strings.LastIndexByte(leading, '\n')+1:]
}

// addOutput gives the last cell the text that a text form stored after it.
func (n *Notebook) addOutput(text string) {
	if len(n.Cells) > 0 && n.Cells[len(n.Cells)-1].Kind == Code {
		last := &n.Cells[len(n.Cells)-1]
		last.Outputs = append(last.Outputs, Output{Type: Stream, Name: "stdout", Text: text + "\n"})
	}
}

// verify reports the first cell that makes the code of an encoded notebook
// read back differently, as an unclosed comment or code fence does.
func (n *Notebook) verify(back *Notebook, source func(*Cell) string) error {
	got := slices.DeleteFunc(back.Cells, func(c Cell) bool { return c.Kind == Prose || c.Kind == Raw })
	for i, c := range n.Cells {
		if c.Kind == Prose || c.Kind == Raw {
			continue
		}
		if len(got) == 0 || got[0].Kind != c.Kind || got[0].Source != source(&c) {
			return fmt.Errorf("%s:%d: cell %d or the text before it leaves a comment, string or code fence open, which this form cannot store", c.File, c.Line, i+1)
		}
		got = got[1:]
	}
	return nil
}
