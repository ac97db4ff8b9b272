package structure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"puzzlelab/puzzles/scene"
)

// The columns that lists wrap to, in a terminal and on a phone.
const lineWidth, narrowWidth = 72, 38

const terminalWidth = 80

// Draw returns a picture of the snapshot. Every column must have a slot for each
// row, and every Ref must name an object and a part that are there.
//
// A first frame that has no name and only one nameless pointer is not drawn if
// it is plain where that points: to the top of a tree or the start of a list.
func (s Snapshot) Draw() scene.Picture {
	if len(s.Objects) == 0 {
		return scene.Picture{Caption: "There is nothing to draw."}
	}
	if s.startIsPlain() {
		gone := make([]bool, len(s.Objects))
		gone[0] = true
		s = s.without(gone)
	}
	diagram := (&drawing{Snapshot: s, room: lineWidth}).diagram()
	if _, cols := diagram.Size(); cols > narrowWidth {
		// A tree is turned only if it is too wide for a terminal, since it reads best from the top down.
		narrow := (&drawing{Snapshot: s, room: narrowWidth, sideways: cols > lineWidth}).diagram()
		if _, narrowCols := narrow.Size(); narrowCols < cols {
			diagram.Narrow = narrow
		}
	}
	return scene.Picture{Panels: []scene.Panel{diagram}, Legend: s.legend(), Note: strings.Join(s.Notes, " ")}
}

func (s Snapshot) startIsPlain() bool {
	frame := s.Objects[0]
	if frame.Kind != Variables || frame.Title != "" || !slices.Equal(frame.Rows, []string{""}) {
		return false
	}
	ref, from := frame.Columns[0].Slots[0].To, s.referrers()
	if ref == nil || ref.Part || ref.Cap > 0 || len(from[0]) > 0 {
		return false
	}
	return !slices.ContainsFunc(from[ref.Object], func(at position) bool { return at.object != 0 && s.slot(at).Role != Back })
}

func (s Snapshot) legend() []scene.Key {
	var marks [Written + 1]bool
	for i := range s.Objects {
		for _, slot := range s.slots(i) {
			marks[slot.Mark] = true
		}
	}
	var keys []scene.Key
	if marks[Read] {
		keys = append(keys, scene.Key{Mark: scene.Cell{Fill: readColor(), Text: "( )"}, Meaning: "read"})
	}
	if marks[Written] {
		keys = append(keys, scene.Key{Mark: scene.Cell{Fill: writtenColor(), Text: "[ ]"}, Meaning: "written"})
	}
	return keys
}

// A drawing is a snapshot on its way to being a diagram.
type drawing struct {
	Snapshot
	room     int               // the columns that lists wrap to
	sideways bool              // trees grow to the right
	mixed    bool              // tree nodes are of several types, so each needs its title
	from     [][]position      // the slots that refer to each object
	hangs    map[position]bool // the slots from which objects hang
	ranked   map[int][]int     // for a node that keeps its place, the nodes of its list in order
	shapes   []*shape
	notes    []string // on how to read it
}

func (d *drawing) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(d.notes, note) {
		d.notes = append(d.notes, note)
	}
}

// kind returns how an object is drawn in this drawing.
func (d *drawing) kind(object int) Kind {
	if kind := d.Objects[object].Kind; kind != TreeNode || !d.sideways {
		return kind
	}
	return Record
}

func (d *drawing) diagram() *scene.Diagram {
	d.from, d.hangs = d.referrers(), map[position]bool{}
	titles := map[string]bool{}
	for _, o := range d.Objects {
		if o.Kind == TreeNode {
			titles[o.Title] = true
		}
	}
	d.mixed = len(titles) > 1
	d.ranked = d.rankedLists()
	roots := d.hang()
	for i := range d.Objects {
		d.shapes = append(d.shapes, d.shape(i))
	}
	d.place(roots)

	var solids []rect
	for _, sh := range d.shapes {
		for _, r := range sh.solid {
			solids = append(solids, r.plus(sh.origin))
		}
	}
	wires := d.wires(newRouter(solids))
	all := block{taken: solids}.bounds()
	for _, w := range wires {
		for _, p := range w.Path {
			all = all.union(rect{point{p.Col, p.Row}, point{p.Col, p.Row}})
		}
	}
	out, shift := &scene.Diagram{Note: strings.Join(d.notes, " ")}, point{1, 1}.minus(all.from)
	for _, sh := range d.shapes {
		addTo(out, sh.Diagram, sh.origin.plus(shift))
	}
	addTo(out, scene.Diagram{Wires: wires}, shift)
	return out
}

// addTo adds the parts of one diagram to another, moved by a step.
func addTo(to *scene.Diagram, from scene.Diagram, by point) {
	move := func(p scene.Point) scene.Point { return point{p.Col, p.Row}.plus(by).scene() }
	for _, b := range from.Boxes {
		b.From, b.To = move(b.From), move(b.To)
		to.Boxes = append(to.Boxes, b)
	}
	for _, l := range from.Labels {
		l.At = move(l.At)
		to.Labels = append(to.Labels, l)
	}
	for _, b := range from.Bars {
		b.At = move(b.At)
		to.Bars = append(to.Bars, b)
	}
	for _, w := range from.Wires {
		for i, p := range w.Path {
			w.Path[i] = move(p)
		}
		to.Wires = append(to.Wires, w)
	}
}

// An arrow is a slot that refers to something, with the gates at its two ends.
type arrow struct {
	at        position
	exit      gate
	entrances []entrance
	goal      int
}

func (d *drawing) wires(r *router) []scene.Wire {
	arrows := d.arrows()
	for _, a := range arrows {
		r.reserve(a.exit.at.plus(a.exit.way), a.goal)
		if e := a.entrances[0]; len(a.entrances) == 1 {
			r.reserve(e.at.minus(e.way), a.goal)
		}
	}
	var wires []scene.Wire
	for _, a := range arrows {
		path := r.route(a.exit, a.entrances, a.goal)
		if path == nil {
			continue
		}
		w := scene.Wire{Color: scene.Blue}
		for _, p := range path {
			w.Path = append(w.Path, p.scene())
		}
		switch slot := d.slot(a.at); {
		case slot.Role == Back:
			w.Color = scene.Gray
		case slot.To.Cap > 0:
			w.Color = scene.Green
		case d.hangs[a.at] && a.exit.way == down && !slot.To.Part:
			w.Straight = path[len(path)-1] == a.entrances[0].at
		}
		wires = append(wires, w)
	}
	if len(wires) < len(arrows) {
		d.note("Only %d of the %d arrows have room, so a slot with none may not be nil.", len(wires), len(arrows))
	}
	return wires
}

// arrows returns the arrows in the order in which they choose their ways: first
// those from which objects hang, the outer ones of a fan before the inner.
func (d *drawing) arrows() []arrow {
	var arrows []arrow
	goals := map[any]int{}
	for i, sh := range d.shapes {
		for at, slot := range d.slots(i) {
			if slot.To == nil || slot.Role == Holds || d.isImplied(at) {
				continue
			}
			var goal any = *slot.To
			// A pointer back has a colour of its own, and a link of a ranked list a side.
			if slot.Role == Back || d.ranked[i] != nil {
				goal = at
			}
			goals[goal] = cmp.Or(goals[goal], len(goals)+1)
			exit := gate{sh.exits[at].at.plus(sh.origin), sh.exits[at].way}
			arrows = append(arrows, arrow{at, exit, d.entrances(at, exit), goals[goal]})
		}
	}
	length := func(a arrow) int {
		way := a.entrances[0].at.minus(a.exit.at)
		return max(way.x, -way.x) + max(way.y, -way.y)
	}
	slices.SortStableFunc(arrows, func(a, b arrow) int {
		switch {
		case d.hangs[a.at] && d.hangs[b.at]:
			return length(b) - length(a)
		case d.hangs[a.at]:
			return -1
		case d.hangs[b.at]:
			return 1
		}
		return length(a) - length(b)
	})
	return arrows
}

// entrances returns where the arrow of a slot may end, the best place first.
func (d *drawing) entrances(at position, exit gate) []entrance {
	slot := d.slot(at)
	ref := slot.To
	sh := d.shapes[ref.Object]
	if window, ok := sh.windows[at]; ok {
		return []entrance{{gate: gate{window.at.plus(sh.origin), window.way}}}
	}
	box := sh.body.plus(sh.origin)
	var list []entrance
	add := func(x, y int, way point, cost int) { list = append(list, entrance{gate{point{x, y}, way}, cost}) }
	switch kind := d.kind(ref.Object); {
	case ref.Part && kind == Array:
		box = sh.columns[d.column(ref.Object, ref.Index)].plus(sh.origin)
		add(box.middle(), box.from.y, down, 0)
		for x := box.from.x + 1; x < box.to.x; x++ {
			add(x, box.to.y, up, max(x-box.middle(), box.middle()-x)*2*columnCost)
		}
		return list
	case ref.Part && kind != TreeNode:
		add(box.from.x, box.from.y+1+ref.Row, right, 0)
		add(box.to.x, box.from.y+1+ref.Row, left, 0)
		return list
	case kind == Array && d.Objects[ref.Object].Rows[0] != "": // the names of its rows are in the way
		add(box.from.x, box.from.y, right, 0)
	case d.ranked[ref.Object] != nil && d.ranked[at.object] == nil: // its sides are for its neighbours
		add(box.middle(), box.to.y, up, 0)
		add(box.to.x-2, box.from.y, down, 0)
		if d.ranked[ref.Object][0] == ref.Object {
			add(box.from.x, box.from.y+1, right, 0)
		}
		return list
	}
	topCost, leftCost := sideCost, 0
	if d.hangs[at] && exit.way == down || d.kind(ref.Object) == TreeNode && !d.hangs[at] && slot.Role == Child {
		topCost, leftCost = 0, 2*sideCost
	}
	add(box.middle(), box.from.y, down, topCost)
	for y := box.from.y + 1; y < box.to.y; y++ {
		add(box.from.x, y, right, leftCost)
		if exit.way == left || slot.Role == Back {
			add(box.to.x, y, left, 0)
		} else {
			add(box.to.x, y, left, 2*sideCost)
		}
	}
	for x := box.from.x + 1; x < box.to.x; x++ {
		if x != box.middle() {
			add(x, box.from.y, down, topCost+sideCost)
		}
		add(x, box.to.y, up, 2*sideCost)
	}
	return list
}
