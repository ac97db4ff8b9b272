package lab

import "puzzlelab/stdlib/display/prose"

// HTML is text that a notebook shows as HTML. A terminal shows its words without
// the tags. Give it to Show, or leave it as the last expression of a cell:
//
//	lab.HTML("<b>677</b> wins")
//
// The text goes into the notebook as it is, so escape whatever should stay text,
// as template.HTMLEscapeString does.
type HTML string

// Markup returns the text and its media type, for a notebook.
func (h HTML) Markup() (source, mediaType string) { return string(h), "text/html" }

// String returns the words without the tags.
func (h HTML) String() string { return prose.FromHTML(string(h)) }

// Markdown is text that a notebook formats, with its tables and formulas. A
// terminal shows it as plain text. Give it to Show, or leave it as the last
// expression of a cell:
//
//	lab.Markdown(fmt.Sprintf("Player 1 wins in **%d** moves", n))
type Markdown string

// Markup returns the text and its media type, for a notebook.
func (m Markdown) Markup() (source, mediaType string) { return string(m), "text/markdown" }

// String returns the text without its marks, wrapped to 80 columns.
func (m Markdown) String() string { return prose.Render(string(m), prose.Options{}) }
