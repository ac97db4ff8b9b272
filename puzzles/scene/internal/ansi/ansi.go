// Package ansi draws pictures with characters: plain ASCII, or Unicode in the
// 256 colours that nearly every terminal has.
package ansi

import (
	"fmt"
	"strings"

	"github.com/mattn/go-runewidth"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/fit"
)

// A Screen says what there is to draw on.
type Screen struct {
	Width  int
	Height int // 0 if the output may scroll
	Color  bool

	mostRows int        // of a panel, if lines are scarce; otherwise 0
	notes    *fit.Notes // on what the panels had no room for
}

// proseWidth is the longest line of words that is comfortable to read.
const proseWidth = 80

// Draw returns the picture as lines of text, with no final newline.
func (s Screen) Draw(p scene.Picture) string {
	s.Width = max(s.Width, 20)
	limits := fit.Limits{Rows: 100, Cols: s.Width - 6, Lines: 500, Lanes: 40, Points: 20_000, DiagramCols: s.Width, Cramped: true}
	lines := s.lines(fit.Picture(p, limits))
	if s.Height > 0 && len(lines) > s.Height {
		lines = s.squeeze(p, limits)
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

// squeeze drops the legend and then rows of the panels until the picture is
// no taller than the screen, or as near as it can get.
func (s Screen) squeeze(p scene.Picture, limits fit.Limits) []string {
	p.Legend = nil
	for rows := s.Height; ; rows-- {
		limits.Rows, limits.Lines, limits.Lanes, s.mostRows = rows, rows, rows, rows
		if lines := s.lines(fit.Picture(p, limits)); len(lines) <= s.Height || rows <= 2 {
			return lines
		}
	}
}

func (s Screen) lines(p scene.Picture) []string {
	s.notes = new(fit.Notes)
	lines := s.prose(p.Title, pen{bold: true})
	for i, panel := range p.Panels {
		if i > 0 {
			lines = append(lines, "")
		}
		switch panel := panel.(type) {
		case *scene.Grid:
			lines = append(append(lines, s.prose(panel.Title, faint())...), s.grid(panel)...)
		case *scene.Timeline:
			lines = append(append(lines, s.prose(panel.Title, faint())...), s.timeline(panel)...)
		case *scene.Chart:
			lines = append(append(lines, s.chart(panel)...), s.legend(fit.SeriesKeys(panel))...)
		case *scene.Table:
			lines = append(lines, s.table(panel)...)
		case *scene.Text:
			lines = append(lines, panel.Lines...)
		case *scene.Diagram:
			lines = append(lines, s.diagram(panel)...)
		case *scene.Bitmap:
			lines = append(lines, s.bitmap(panel.Image)...)
		}
	}
	lines = append(lines, s.legend(p.Legend)...)
	lines = append(lines, s.prose(p.Caption, pen{})...)
	return append(lines, s.prose(s.notes.After(p.Note), faint())...)
}

func (s Screen) prose(text string, p pen) []string {
	lines := fit.Wrap(text, float64(s.Width), measure)
	for i, line := range lines {
		lines[i] = s.write(p, line)
	}
	return lines
}

func (s Screen) legend(keys []scene.Key) []string {
	var lines []string
	used := 0
	explained := make(map[string]bool)
	for _, k := range keys {
		// In plain text, two marks may have asked for the same characters.
		mark, _ := s.token(k.Mark)
		if !s.Color && k.Mark.Text != "" && explained[mark] {
			continue
		}
		explained[mark] = true
		text, w := s.key(k)
		if n := len(lines); n > 0 && used+3+w <= min(s.Width, proseWidth) {
			lines[n-1] += "   " + text
			used += 3 + w
		} else {
			lines, used = append(lines, text), w
		}
	}
	return lines
}

// key returns a mark with its meaning, and their width.
func (s Screen) key(k scene.Key) (string, int) {
	mark, p := s.token(k.Mark)
	switch {
	case k.Mark == scene.Cell{}:
		return s.write(faint(), k.Meaning), width(k.Meaning)
	case k.Mark.Marked && k.Mark.Shape == scene.NoShape:
		mark, p = "[ ]", pen{bold: true}
	case k.Mark.Marked:
		mark = "[" + mark + "]"
	}
	return s.write(p, mark) + " " + s.write(faint(), k.Meaning), width(mark) + 1 + width(k.Meaning)
}

// A pen is a way to write. A zero colour is the terminal's own.
type pen struct {
	color, ground        scene.Color
	bold, faint, reverse bool
}

func faint() pen { return pen{faint: true} }

// on returns a pen for writing on a background.
func on(ground scene.Color) pen { return pen{color: fit.Ink(ground), ground: ground} }

func (s Screen) write(p pen, text string) string {
	// The terminal's background is unknown, so black or white on it might vanish.
	if light := fit.Brightness(p.color); p.ground == 0 && (light < 60 || light > 240) {
		p.color = 0
	}
	if !s.Color || text == "" || p == (pen{}) {
		return text
	}
	var codes []string
	for _, c := range []struct {
		set  bool
		code string
	}{{p.bold, "1"}, {p.faint, "2"}, {p.reverse, "7"}, {p.color != 0, "38;5;" + xterm(p.color)}, {p.ground != 0, "48;5;" + xterm(p.ground)}} {
		if c.set {
			codes = append(codes, c.code)
		}
	}
	return "\x1b[" + strings.Join(codes, ";") + "m" + text + "\x1b[0m"
}

// xterm returns the number of the nearest colour in the cube or among the greys.
func xterm(c scene.Color) string {
	r, g, b := c.RGB()
	if max(r, g, b)-min(r, g, b) < 28 && g > 4 && g < 245 {
		return fmt.Sprint(232 + min((int(g)-3)/10, 23))
	}
	level := func(v uint8) int { // the cube's levels are 0, 95, 135, 175, 215 and 255
		if v < 48 {
			return 0
		}
		return max((int(v)-35)/40, 1)
	}
	return fmt.Sprint(16 + 36*level(r) + 6*level(g) + level(b))
}

// width ignores the locale, so that saved output is the same everywhere.
func width(s string) int {
	return (&runewidth.Condition{StrictEmojiNeutral: true}).StringWidth(s)
}

func measure(s string) float64 { return float64(width(s)) }

func shorten(s string, w int) string { return fit.Shorten(s, float64(w), measure) }

func widest(list []string) int {
	w := 0
	for _, s := range list {
		w = max(w, width(s))
	}
	return w
}

func spaces(n int) string             { return strings.Repeat(" ", max(n, 0)) }
func padLeft(s string, w int) string  { return spaces(w-width(s)) + s }
func padRight(s string, w int) string { return s + spaces(w-width(s)) }

// pick returns the first string for a colour terminal and the second for plain text.
func (s Screen) pick(fancy, plain string) string {
	if s.Color {
		return fancy
	}
	return plain
}

// A ruler is a line of labels at given columns, written from left to right.
type ruler struct {
	text    string
	dropped bool // a label had no room
}

// put writes a label from a column on, unless it would touch the one before.
func (r *ruler) put(col int, label string) {
	used := width(r.text)
	if used > 0 && col <= used {
		r.dropped = true
		return
	}
	r.text += spaces(col-used) + label
}
