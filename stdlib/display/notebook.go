package display

import (
	"encoding/base64"
	"html"
	"strings"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
)

// JupyterLab strips scripts, styles and inline SVG from a notebook that it does
// not trust. It keeps lists and an img whose source is data, so that is all we use.

func pictureHTML(p scene.Picture) string {
	return imgTag("image/svg+xml", render.SVG(p), render.Describe(p))
}

func imgTag(mime string, data []byte, alt string) string {
	return `<img src="data:` + mime + `;base64,` + base64.StdEncoding.EncodeToString(data) +
		`" alt="` + html.EscapeString(alt) + `" style="max-width:100%">`
}

// stepsHTML lists the captions of a film, which a looping picture gives no time to study.
func stepsHTML(film render.Film, open bool) string {
	var b strings.Builder
	if open {
		b.WriteString("<details open>")
	} else {
		b.WriteString("<details>")
	}
	b.WriteString("<summary>Steps</summary>")
	for _, line := range captions(film) {
		// Between two dollar signs, text would be typeset as mathematics, but not in pre.
		b.WriteString(`<pre style="margin:0;white-space:pre-wrap">` + html.EscapeString(line) + "</pre>")
	}
	return b.String() + "</details>"
}
