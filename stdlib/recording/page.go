package recording

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"html"
	"strings"

	"puzzlelab/puzzles/scene/render"
)

// The page of a game holds a picture of each step, and so at most a thousand. That
// of a recording holds the changes, and its scripts draw the step that is asked for.
var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/memory.js
	memoryScript string
	//go:embed page/boxes.js
	boxesScript string
	//go:embed page/layout.js
	layoutScript string
	//go:embed page/panes.js
	panesScript string
	//go:embed page/controls.js
	controlsScript string
)

// Encode returns the recording as a file. A page has every step, and a GIF a sample
// of them. The other formats show step n, counted from 1, or the call tree if n is 0.
func (r *Recording) Encode(ctx context.Context, format render.Format, title string, n int) ([]byte, error) {
	switch {
	case n < 0 || n > len(r.steps):
		return nil, r.noStep(n)
	case format == render.FormatHTML:
		return r.page(ctx, title, n)
	case format == render.FormatGIF:
		film, err := render.Record(ctx, r.Trace(), render.MaxFrames)
		if err != nil {
			return nil, err
		}
		return film.Encode(ctx, format, title)
	case n == 0:
		return render.Still(r).Encode(ctx, format, title)
	}
	return render.Still(moment{r, n - 1}).Encode(ctx, format, title)
}

// page returns a web page that needs no other file, and opens at a step. If it would
// be larger than [render.MaxBytes], it ends early and says so.
func (r *Recording) page(ctx context.Context, title string, opening int) ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for steps := len(r.steps); ; {
		data, err := r.export(ctx, steps)
		if err != nil {
			return nil, err
		}
		data.Opening = opening
		var packed bytes.Buffer
		w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid
		if err := cmp.Or(json.NewEncoder(w).Encode(data), w.Close()); err != nil {
			return nil, err
		}
		file := strings.NewReplacer(
			"{{title}}", html.EscapeString(render.Inert(title)),
			"{{script}}", memoryScript+boxesScript+layoutScript+panesScript+controlsScript,
			"{{data}}", base64.StdEncoding.EncodeToString(packed.Bytes()),
		).Replace(pageHTML)
		if len(file) <= render.MaxBytes || steps == 0 {
			return []byte(file), nil
		}
		steps = int(0.9 * float64(steps) * render.MaxBytes / float64(len(file)))
	}
}
