package recording

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"puzzlelab/puzzles/scene"
	"puzzlelab/stdlib/internal/peek"
	"puzzlelab/stdlib/structure"
)

// How much of a step's memory is shown.
const (
	mostFrames    = 8
	mostDrawings  = 2
	mostEntries   = 16  // of a map
	recentTouches = 200 // that decide which part of a long array is shown
)

// A detail says how much of an array is shown.
type detail struct {
	whole  int // elements, up to which all are
	window int // elements of a longer one
}

// A memory is a [structure.Memory] for the step that the shadow is at.
type memory struct {
	*Recording
	detail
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
	add := func(frame structure.Frame, variables []*variable, always bool) {
		for _, v := range variables {
			m.shown, frame.Vars = append(m.shown, v), append(frame.Vars, structure.Var{Name: v.name, Value: v.real()})
		}
		if len(frame.Vars) > 0 || always {
			frames = append(frames, frame)
		}
	}
	add(structure.Frame{Name: "globals"}, m.globalsAt(m.step), false)
	for k, s := range slices.Backward(stack) {
		variables := m.variablesOf(s)
		for _, result := range s.call.results {
			if k == 0 && s.returns {
				variables = append(variables, &variable{place: result, name: "returns"})
			}
		}
		isOutermost := s.call.caller == nil || s.call.caller.name == ""
		add(structure.Frame{Name: cmp.Or(s.call.name, "cell"), Running: k == 0}, variables, s.call.name != "" && (k == 0 || !isOutermost))
	}
	return frames, note
}

// variablesOf returns the rows of a call's box. What it has captured is shown once: by the
// call that declared it or, if that has returned, by its closure, to which an arrow leads.
func (m *memory) variablesOf(s step) []*variable {
	isCaptured := func(v *variable) bool { return v.captured }
	variables := slices.DeleteFunc(s.scope.list(), func(v *variable) bool { return v.captured && m.shows(v) })
	if s.call.closure == nil || !slices.ContainsFunc(variables, isCaptured) {
		return variables
	}
	return slices.Insert(slices.DeleteFunc(variables, isCaptured), 0, s.call.closure)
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
			grid.Title = v.name + " (" + peek.TypeName(v.typ) + ")"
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

func (m *memory) Rank(v reflect.Value) structure.Rank { return m.listRanks()[v.UnsafeAddr()] }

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
		if all <= mostEntries || len(shown) < 2*mostEntries && m.Mark(e.value.real()) != structure.Unmarked {
			shown = append(shown, peek.Entry{Key: e.key, Value: e.value.real()})
		}
	}
	return shown, all
}

// Shown gives a long array a window round the element last used, and the others
// that were used with it.
func (m *memory) Shown(slice reflect.Value, n int) []int {
	elements := m.target(slice)
	if slice.Cap() <= m.whole || slice.Len() <= m.whole && n <= m.whole+1 {
		return structure.Indexes(0, n)
	}
	window := m.window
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
			if elements.holds(t.place) && t.start() < elements.end() && len(used) < m.window {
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
