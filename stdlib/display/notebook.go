package display

import (
	"html"
	"strings"

	"puzzlelab/puzzles/scene/render"
)

// A notebook gets each picture as a PNG and in no other form, because every tool
// draws that and most prefer another if it is there. The HTML export turns an img
// within HTML into text, and the PDF export fails on SVG unless Inkscape is installed.

// stepList lists the captions of a film, which a picture gives no time to study. A
// short list scrolls within a few lines. It returns nil if there is no caption.
func stepList(film render.Film, short bool) *Bundle {
	text := strings.Join(captions(film), "\n")
	if text == "" {
		return nil
	}
	style := "white-space:pre-wrap;word-break:normal;margin:0"
	if short {
		style += ";max-height:8em;overflow:auto"
	}
	// Of all tags, pre alone passes every sanitiser and keeps text between two
	// dollar signs from being typeset as mathematics.
	return &Bundle{Text: text, HTML: `<pre style="` + style + `">` + html.EscapeString(text) + "</pre>"}
}

// Parts returns a bundle as the outputs of a notebook, each of which shows in only
// one form: its steps, if it has any, and then the rest.
func (b Bundle) Parts() []Bundle {
	steps := b.Steps
	b.Steps = nil
	if steps == nil {
		return []Bundle{b}
	}
	return []Bundle{*steps, b}
}
