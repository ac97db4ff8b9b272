package recording

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/mattn/go-runewidth"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
	"puzzlelab/stdlib/structure"
)

// How much the picture of a step shows.
const (
	linesAround = 2 // of the source, on each side
	outputLines = 3
	textWidth   = 78
)

// Step returns the picture of step n, counted from 1: the line that has just run,
// the calls in progress with their variables, what those lead to, and the output
// so far. It panics if there is no such step.
func (r *Recording) Step(n int) scene.Picture {
	if n < 1 || n > len(r.steps) {
		panic(r.noStep(n))
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	i, site := n-1, r.sites[r.steps[n-1].site]
	caption := site.String() + ": " + r.describe(i)
	p, drawings := r.drawMemory(i)
	width := r.sourceWidth(site.File)
	for _, panel := range p.Panels {
		keepLeft(panel.(*scene.Diagram), width)
	}
	p.Panels = slices.Concat([]scene.Panel{r.excerpt(site, width)}, p.Panels, drawings, r.outputPanel(i, width))
	p.Caption = caption
	if n == len(r.steps) {
		p.Note = strings.TrimSpace(p.Note + " " + r.notice)
	}
	return p
}

func (r *Recording) noStep(n int) error {
	return fmt.Errorf("there is no step %d: the recording has %s", n, counted(len(r.steps), "step"))
}

// drawMemory draws the calls in progress as one diagram, and the puzzles' values in
// them. If the diagram is too wide for a terminal, its narrow form shows less of each array.
func (r *Recording) drawMemory(i int) (p scene.Picture, drawings []scene.Panel) {
	var full *scene.Diagram
	for _, d := range []detail{{24, 12}, {12, 8}, {6, 4}} {
		m := &memory{Recording: r, detail: d, step: i, closures: map[unsafe.Pointer]*structure.Closure{}, focus: map[arrayKind][]int{}}
		frames, note := m.frames()
		if len(frames) == 0 {
			break
		}
		snapshot := structure.TakeFrom(m, frames...)
		if len(m.focus) > 0 { // now every row of a table knows which columns to show
			snapshot = structure.TakeFrom(m, frames...)
		}
		picture := snapshot.Draw()
		diagram := picture.Panels[0].(*scene.Diagram)
		if full == nil {
			p, full, drawings = picture, diagram, m.drawings()
			p.Note = strings.TrimSpace(p.Note + " " + note)
		}
		for _, form := range []*scene.Diagram{diagram, diagram.Narrow} {
			if form != nil && form != full && (full.Narrow == nil || columns(form) < columns(full.Narrow) || columns(form) <= textWidth) {
				full.Narrow = form
			}
			if form != nil && columns(form) <= textWidth {
				return p, drawings
			}
		}
	}
	return p, drawings
}

func columns(d *scene.Diagram) int {
	_, cols := d.Size()
	return cols
}

// keepLeft makes a diagram as wide as the source. Panels are centred, so it would
// else move whenever its width changes.
func keepLeft(d *scene.Diagram, width int) {
	if columns(d) < width {
		d.Labels = append(d.Labels, scene.Label{At: scene.Point{Row: 1, Col: width}, Text: " "})
	}
}

// numberWidth is the room before a line of the source.
const numberWidth = len("> 123  ")

// sourceWidth returns one width for all lines of a file.
func (r *Recording) sourceWidth(file string) (width int) {
	for s, text := range r.source {
		if s.File == file {
			width = max(width, runewidth.StringWidth(untab(text)))
		}
	}
	return min(max(width+numberWidth, 40), textWidth)
}

// excerpt draws the lines round a site. If its own line is too long, the rest of
// that takes the place of those below.
func (r *Recording) excerpt(site Site, width int) *scene.Diagram {
	d := new(scene.Diagram)
	add := func(text string, fill scene.Color) {
		if len(d.Labels) <= 2*linesAround {
			text = runewidth.FillRight(runewidth.Truncate(text, width, "..."), width)
			d.Labels = append(d.Labels, scene.Label{At: scene.Point{Row: len(d.Labels) + 1, Col: 1}, Text: text, Faint: true, Fill: fill})
		}
	}
	for line := site.Line - linesAround; line <= site.Line+linesAround; line++ {
		text, ok := r.source[Site{site.File, line}]
		switch {
		case line == site.Line:
			const indent = 8
			rest := fmt.Sprintf(">%4d  %s", line, untab(text))
			for len(d.Labels) < 2*linesAround && runewidth.StringWidth(rest) > width {
				start := runewidth.Truncate(rest, width, "")
				if space := strings.LastIndexByte(start, ' '); space > len(start)/2 {
					start = start[:space]
				}
				add(start, currentLineColor())
				rest = strings.Repeat(" ", numberWidth+indent) + strings.TrimSpace(rest[len(start):])
			}
			add(rest, currentLineColor())
		case ok:
			add(fmt.Sprintf(" %4d  %s", line, untab(text)), 0)
		default:
			add("", 0)
		}
	}
	return d
}

func currentLineColor() scene.Color { return scene.Yellow.Mix(scene.White, 0.5) }

func untab(line string) string { return render.Inert(strings.ReplaceAll(line, "\t", "  ")) }

// outputPanel draws the last lines that have been printed, with those of step i marked.
func (r *Recording) outputPanel(i, width int) []scene.Panel {
	_, _, end := r.ends(i + 1)
	if end == 0 {
		return nil
	}
	const enough = 4096
	split := func(text []byte) [][]byte {
		return bytes.Split(bytes.TrimSuffix(text[max(len(text)-enough, 0):], []byte("\n")), []byte("\n"))
	}
	title, lines, printed := "output", split(r.output[:end]), 0
	if len(lines) > outputLines {
		title, lines = "end of the output", lines[len(lines)-outputLines:]
	}
	if text := r.outputOf(i); len(text) > 0 {
		printed = len(split(text))
	}
	d := &scene.Diagram{
		Boxes:  []scene.Box{{From: scene.Point{Row: 1, Col: 1}, To: scene.Point{Row: len(lines) + 2, Col: width}}},
		Labels: []scene.Label{{At: scene.Point{Row: 1, Col: 3}, Text: title, Faint: true}},
	}
	for row, line := range lines {
		label := scene.Label{At: scene.Point{Row: row + 2, Col: 3}, Text: runewidth.Truncate(untab(string(line)), width-4, "...")}
		if row >= len(lines)-printed {
			label.Fill = scene.Orange
		}
		d.Labels = append(d.Labels, label)
	}
	return []scene.Panel{d}
}
