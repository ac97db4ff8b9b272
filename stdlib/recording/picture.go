package recording

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/mattn/go-runewidth"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
	"puzzlelab/stdlib/internal/peek"
	"puzzlelab/stdlib/structure"
)

// How much the picture of a step shows.
const (
	linesAround   = 2 // of the source, on each side
	outputLines   = 4
	mostFrames    = 6
	mostDrawings  = 2
	mostElements  = 16  // of an array or a map, past which only a window is shown
	window        = 8   // elements
	recentTouches = 200 // that decide where the window is
	textWidth     = 76
)

// Step returns the picture of step n, counted from 1: the line that has just run,
// the calls in progress with their variables, what those lead to, and the output
// so far. It panics if there is no such step.
func (r *Recording) Step(n int) scene.Picture {
	if n < 1 || n > len(r.steps) {
		panic(fmt.Errorf("there is no step %d: the recording has %s", n, counted(len(r.steps), "step")))
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	i, site := n-1, r.sites[r.steps[n-1].site]
	caption := strings.TrimSpace(site.String() + "  " + r.describe(i))
	m := &memory{Recording: r, step: i, closures: map[unsafe.Pointer]*structure.Closure{}, focus: map[arrayKind][]int{}}
	frames, note := m.frames()
	var p scene.Picture
	if len(frames) > 0 {
		snapshot := structure.TakeFrom(m, frames...)
		if len(m.focus) > 0 { // now every row of a table knows which columns to show
			snapshot = structure.TakeFrom(m, frames...)
		}
		p = snapshot.Draw()
	}
	p.Panels = slices.Concat([]scene.Panel{r.excerpt(site)}, p.Panels, m.drawings(), r.outputPanel(i))
	p.Caption, p.Note = caption, strings.TrimSpace(p.Note+" "+note)
	if n == len(r.steps) {
		p.Note = strings.TrimSpace(p.Note + " " + cmp.Or(r.notice, r.failure))
	}
	return p
}

// excerpt draws the lines round a site, all of one width so that they do not move
// from step to step.
func (r *Recording) excerpt(site Site) *scene.Diagram {
	width := 0
	for s, text := range r.source {
		if s.File == site.File {
			width = max(width, runewidth.StringWidth(untab(text)))
		}
	}
	width = min(width+7, textWidth)
	d := new(scene.Diagram)
	for line := site.Line - linesAround; line <= site.Line+linesAround; line++ {
		label := scene.Label{At: scene.Point{Row: len(d.Labels) + 1, Col: 1}, Faint: true}
		if text, ok := r.source[Site{site.File, line}]; ok {
			label.Text = fmt.Sprintf(" %4d  %s", line, untab(text))
		}
		label.Text = runewidth.FillRight(runewidth.Truncate(label.Text, width, "..."), width)
		if line == site.Line {
			label.Text, label.Fill = ">"+label.Text[1:], scene.Yellow.Mix(scene.White, 0.5)
		}
		d.Labels = append(d.Labels, label)
	}
	return d
}

func untab(line string) string { return render.Inert(strings.ReplaceAll(line, "\t", "  ")) }

func (r *Recording) outputPanel(i int) []scene.Panel {
	_, _, end := r.ends(i + 1)
	if end == 0 {
		return nil
	}
	const enough = 4096
	lines := bytes.Split(bytes.TrimSuffix(r.output[max(end-enough, 0):end], []byte("\n")), []byte("\n"))
	title := "output"
	if len(lines) > outputLines {
		title, lines = "end of the output", lines[len(lines)-outputLines:]
	}
	d := &scene.Diagram{Labels: []scene.Label{{At: scene.Point{Row: 1, Col: 3}, Text: title, Faint: true}}}
	width := 24
	for row, line := range lines {
		text := runewidth.Truncate(untab(string(line)), textWidth-4, "...")
		d.Labels = append(d.Labels, scene.Label{At: scene.Point{Row: row + 2, Col: 3}, Text: text})
		width = max(width, runewidth.StringWidth(text))
	}
	d.Boxes = []scene.Box{{From: scene.Point{Row: 1, Col: 1}, To: scene.Point{Row: len(lines) + 2, Col: width + 4}}}
	return []scene.Panel{d}
}

// A memory is a [structure.Memory] for the step that the shadow is at.
type memory struct {
	*Recording
	step     int
	shown    []*variable
	closures map[unsafe.Pointer]*structure.Closure
	focus    map[arrayKind][]int // the elements last used
}

// An arrayKind is what the rows of a table have in common.
type arrayKind struct {
	element *layout
	length  int
}

// frames returns the globals and the calls in progress, outermost first.
func (m *memory) frames() (frames []structure.Frame, note string) {
	var stack []step
	for s := m.steps[m.step]; ; s = m.steps[s.call.from] {
		stack = append(stack, s)
		if s.call.caller == nil {
			break
		}
	}
	if hidden := len(stack) - mostFrames; hidden > 0 {
		stack = slices.Delete(stack, mostFrames-1, len(stack)-1)
		note = fmt.Sprintf("Not shown: %s between the first and the next.", counted(hidden, "call"))
	}
	add := func(name string, variables []*variable, always bool) {
		frame := structure.Frame{Name: name}
		for _, v := range variables {
			if !v.captured || !m.shows(v) {
				m.shown, frame.Vars = append(m.shown, v), append(frame.Vars, structure.Var{Name: v.name, Value: v.real()})
			}
		}
		if len(frame.Vars) > 0 || always {
			frames = append(frames, frame)
		}
	}
	add("globals", m.globalsAt(m.step), false)
	for k, s := range slices.Backward(stack) {
		variables := s.scope.list()
		for _, result := range s.call.results {
			if k == 0 && s.returns {
				variables = append(variables, &variable{place: result, name: "returns"})
			}
		}
		add(cmp.Or(s.call.name, "cell"), variables, s.call.name != "")
	}
	return frames, note
}

func (m *memory) shows(v *variable) bool {
	return slices.ContainsFunc(m.shown, func(shown *variable) bool { return shown.place == v.place })
}

// drawings returns the pictures of the innermost variables that are a puzzle's values.
func (m *memory) drawings() (panels []scene.Panel) {
	var done []place
	for _, v := range slices.Backward(m.shown) {
		p := v.place
		if p.kind == reflect.Pointer && p.elem.drawn {
			p = m.target(m.load(p).real())
		}
		if !p.drawn || p.count == 0 || slices.Contains(done, p) || len(done) == mostDrawings {
			continue
		}
		done = append(done, p)
		picture := drawing(m.clone(view{place: p}, nil))
		if len(picture.Panels) == 0 {
			continue
		}
		panel := picture.Panels[0]
		if grid, ok := panel.(*scene.Grid); ok {
			grid.Title = v.name
		}
		panels = append(panels, panel)
	}
	return panels
}

// isTracked reports whether a value is one of the run's, not a copy made for the picture.
func (m *memory) isTracked(p place) bool {
	_, found := m.regionOf(p.start())
	return found
}

func (m *memory) Load(v reflect.Value) reflect.Value {
	p := m.layouts.placeOf(v)
	if p.whole {
		return m.clone(view{p, !m.isTracked(p)}, nil)
	}
	return m.read(view{p, !m.isTracked(p)}).real()
}

func (m *memory) Hides(t reflect.Type) bool { return m.layouts.of(t).opaque || m.layouts.of(t).drawn }

func (m *memory) Mark(v reflect.Value) structure.Mark {
	p, s, mark := m.layouts.placeOf(v), m.steps[m.step], structure.Unmarked
	if s.returns && slices.ContainsFunc(s.call.results, p.overlaps) {
		return structure.Written
	}
	for _, t := range m.touchesOf(m.step) {
		if !t.overlaps(p) && t.place != p {
			continue
		}
		if t.wrote {
			return structure.Written
		}
		mark = structure.Read
	}
	return mark
}

func (m *memory) Closure(v reflect.Value) *structure.Closure {
	fn := pointerIn(m.layouts.placeOf(m.Load(v)))
	c := m.Recording.closures[fn]
	if c == nil || m.closures[fn] != nil {
		return m.closures[fn]
	}
	shown := &structure.Closure{Name: m.funcName(fn)}
	for _, captured := range c.captured {
		switch {
		case captured.p == v.Addr().UnsafePointer(): // it calls itself
		case m.shows(captured):
			shown.Shared = append(shown.Shared, captured.name)
		default:
			shown.Own = append(shown.Own, structure.Var{Name: captured.name, Value: captured.real()})
		}
	}
	m.closures[fn] = shown
	return shown
}

func (m *memory) Entries(v reflect.Value) (shown []peek.Entry, all int) {
	tracked := m.maps[v.UnsafePointer()]
	if tracked == nil {
		return nil, 0
	}
	for _, e := range tracked.inOrder() {
		if !m.has(e) {
			continue
		}
		all++
		if all <= mostElements || len(shown) < 2*mostElements && m.Mark(e.value.real()) != structure.Unmarked {
			shown = append(shown, peek.Entry{Key: e.key, Value: e.value.real()})
		}
	}
	return shown, all
}

// Shown gives a long array a window round the element last used, and the others
// that were used with it.
func (m *memory) Shown(slice reflect.Value, n int) []int {
	elements := m.target(slice)
	if slice.Cap() <= mostElements || slice.Len() <= mostElements && n <= mostElements+1 {
		return structure.Indexes(0, n)
	}
	kind := arrayKind{elements.layout, elements.count}
	m.focus[kind] = append(m.focus[kind], m.lastUsed(elements)...)
	used, first := m.focus[kind], 0
	if len(used) > 0 {
		// The window moves by half its width at a time, and not at every step.
		first = max(min(slices.Max(used)/(window/2)*(window/2)-window/2, elements.count-window), 0)
	}
	shown := append(structure.Indexes(first, min(first+window, elements.count)), used...)
	slices.Sort(shown)
	return slices.Compact(shown)
}

// lastUsed returns the indexes that were used by the latest statement to use
// any element that holds no slice, or to use this array.
func (m *memory) lastUsed(elements place) (used []int) {
	left := recentTouches
	for i := m.step; i >= 0 && left > 0; i, left = i-1, left-1 {
		found := false
		for _, t := range m.touchesOf(i) {
			left--
			if elements.holds(t.place) && t.start() < elements.end() && len(used) < window {
				used = append(used, int((t.start()-elements.start())/elements.size))
			}
			found = found || t.layout == elements.layout && !m.isVariable(t.place, i)
		}
		if found || len(used) > 0 {
			break
		}
	}
	return used
}

func (m *memory) isVariable(p place, step int) bool {
	is := func(v *variable) bool { return v.place == p }
	return slices.ContainsFunc(m.steps[step].scope.list(), is) || slices.ContainsFunc(m.shown, is)
}
