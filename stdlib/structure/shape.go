package structure

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
)

// A point is a column and a row of characters, or a step between two such.
type point struct{ x, y int }

func (p point) plus(q point) point  { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point { return point{p.x - q.x, p.y - q.y} }
func (p point) scene() scene.Point  { return scene.Point{Row: p.y, Col: p.x} }

var (
	up    = point{0, -1}
	down  = point{0, 1}
	left  = point{-1, 0}
	right = point{1, 0}
)

// A rect is the characters from one corner to another, both included.
type rect struct{ from, to point }

func (r rect) plus(p point) rect { return rect{r.from.plus(p), r.to.plus(p)} }
func (r rect) middle() int       { return (r.from.x + r.to.x) / 2 }

func (r rect) union(o rect) rect {
	return rect{point{min(r.from.x, o.from.x), min(r.from.y, o.from.y)}, point{max(r.to.x, o.to.x), max(r.to.y, o.to.y)}}
}

// A gate is a place on a border, with the direction in which an arrow leaves or arrives there.
type gate struct{ at, way point }

// A shape is an object as boxes and labels. Its points are relative to its origin.
type shape struct {
	scene.Diagram
	body    rect              // round its boxes
	solid   []rect            // all that arrows must keep clear of
	columns []rect            // the box of each column
	exits   map[position]gate // for each of its slots that has an arrow
	windows map[position]gate // for each slice that is a window on it
	origin  point
}

func width(s string) int { return (&runewidth.Condition{StrictEmojiNeutral: true}).StringWidth(s) }

func widest(list []string) int {
	w := 0
	for _, s := range list {
		w = max(w, width(clean(s)))
	}
	return w
}

// clean returns text as it will be drawn, so that it can be measured.
func clean(s string) string {
	return runewidth.Truncate(strings.NewReplacer("\n", " ", "\t", " ").Replace(render.Inert(s)), 150, more)
}

func (sh *shape) box(r rect, fill scene.Color) {
	if len(sh.Boxes) == 0 {
		sh.body = r
	}
	sh.Boxes = append(sh.Boxes, scene.Box{From: r.from.scene(), To: r.to.scene(), Fill: fill})
	sh.body, sh.solid = sh.body.union(r), append(sh.solid, r)
}

// name writes faint text from a point on.
func (sh *shape) name(at point, text string) {
	text = clean(text)
	if text != "" {
		sh.Labels = append(sh.Labels, scene.Label{At: at.scene(), Text: text, Faint: true})
		sh.solid = append(sh.solid, rect{at, at.plus(point{width(text) - 1, 0})})
	}
}

// value writes a slot in a row that is room wide, on the right, between two spaces.
func (sh *shape) value(at point, room int, slot Slot, faint bool) {
	text := clean(slot.Text)
	if text == "" && slot.Mark == Unmarked {
		return
	}
	label := scene.Label{At: at.plus(point{room - width(text), 0}).scene(), Text: " " + text + " ", Faint: text == "nil" || faint}
	switch slot.Mark {
	case Read:
		label.Fill, label.Plain = readColor(), "("+text+")"
	case Written:
		label.Fill, label.Plain = writtenColor(), "["+text+"]"
	}
	sh.Labels = append(sh.Labels, label)
}

func readColor() scene.Color    { return scene.Sky.Mix(scene.White, 0.6) }
func writtenColor() scene.Color { return scene.Orange }

func texts(slots []Slot) []string {
	var list []string
	for _, slot := range slots {
		list = append(list, slot.Text)
	}
	return list
}

func (d *drawing) shape(object int) *shape {
	sh := &shape{exits: map[position]gate{}, windows: map[position]gate{}}
	switch d.kind(object) {
	case Array:
		d.array(sh, object)
	case TreeNode:
		d.treeNode(sh, object)
	default:
		d.record(sh, object)
	}
	return sh
}

// record draws
//
//	+- Node -+
//	| Val  1 |
//	| Next   *
//	+--------+
func (d *drawing) record(sh *shape, object int) {
	o := d.Objects[object]
	slots := o.Columns[0].Slots
	names, title := widest(o.Rows), runewidth.Truncate(clean(o.Title), 30, more)
	if names > 0 {
		names++
	}
	values := max(widest(texts(slots)), width(title)-names, 1)
	if o.Rank != (Rank{}) || o.Kind == Variables && len(d.ranked) > 0 { // so that nothing moves when a pointer becomes nil
		values = max(values, len("nil"))
	}
	fill := scene.Color(0)
	switch {
	case o.running:
		fill = scene.Yellow.Mix(scene.White, 0.75)
	case o.Kind == Variables:
		fill = scene.Gray.Mix(scene.White, 0.88)
	}
	sh.box(rect{to: point{names + values + 3, max(len(slots), 1) + 1}}, fill)
	sh.columns = []rect{sh.body}
	sh.name(point{2, 0}, title)
	for at, slot := range d.slots(object) {
		y := at.row + 1
		sh.name(point{2, y}, o.Rows[at.row])
		sh.value(point{names + 1, y}, values, *slot, slot.Role == Holds)
		sh.exits[at] = gate{point{sh.body.to.x, y}, right}
		if d.leadsLeft(at) {
			sh.exits[at] = gate{point{0, y}, left}
		}
	}
}

// treeNode draws a small box, since a tree has many side by side. A lone value
// goes without its name, and so do two children; a note names them.
//
//	+---+
//	| 5 |
//	+*-*+
func (d *drawing) treeNode(sh *shape, object int) {
	o := d.Objects[object]
	var data, kids []position
	var names, values, keys []string
	for at, slot := range d.slots(object) {
		switch {
		case d.isImplied(at):
			if slot.To != nil {
				d.note("Where a box does not show its %s, that is the box above.", o.Rows[at.row])
			}
		case slot.Role != Child || slot.Text != "" && slot.Text != "nil" && slot.Text != more:
			data, names, values = append(data, at), append(names, o.Rows[at.row]), append(values, slot.Text)
		case slot.Role == Child:
			kids, keys = append(kids, at), append(keys, d.key(at))
		}
	}
	if len(data) == 1 && d.slot(data[0]).Role == Data && !d.mixed {
		d.note("Each %s shows its %s.", o.Title, names[0])
		names = []string{""}
	}
	if len(kids) == 2 && d.isBinary(object) {
		if strings.EqualFold(keys[0], "left") && strings.EqualFold(keys[1], "right") {
			d.note("A child that is nil has no arrow.")
		} else {
			d.note("The left arrow is %s and the right one %s; nil has none.", keys[0], keys[1])
		}
		keys = []string{"", ""}
	}
	indent, title := widest(names)+min(widest(names), 1), ""
	if d.mixed {
		title = runewidth.Truncate(clean(o.Title), 30, more)
	}
	pitch := widest(keys) + 1
	inner := max(indent+widest(values), len(kids)*pitch-1, width(title), 1)
	if pitch == 1 {
		inner = max(indent+widest(values), width(title), 1)
	}
	inner |= 1 // so that it has a middle
	rows := max(len(data)+min(pitch-1, 1), 1)
	sh.box(rect{to: point{inner + 3, rows + 1}}, 0)
	sh.columns = []rect{sh.body}
	sh.name(point{2, 0}, title)
	for i, at := range data {
		sh.name(point{2, i + 1}, names[i])
		room := inner - indent
		if indent == 0 {
			room = (inner + widest(values)) / 2
		}
		sh.value(point{indent + 1, i + 1}, room, *d.slot(at), false)
		sh.exits[at] = gate{point{sh.body.to.x, i + 1}, right}
	}
	for i, at := range kids {
		x := 1 + i*(inner+1)
		if pitch > 1 {
			start := 2 + (inner-len(kids)*pitch+1)/2 + i*pitch
			sh.name(point{start, rows}, keys[i])
			x = start + (width(clean(keys[i]))-1)/2
		}
		sh.exits[at] = gate{point{x, sh.body.to.y}, down}
		if mark := d.slot(at).Mark; mark != Unmarked {
			sh.value(point{x - 1, sh.body.to.y}, 1, Slot{Text: " ", Mark: mark}, false)
		}
		if d.slot(at).Text == more {
			sh.name(point{x, sh.body.to.y + 1}, ":")
		}
	}
}

// isImplied reports whether a slot of a tree's node points to the node that it
// hangs from, as a parent should, or is nil in a root. It then needs no arrow.
func (d *drawing) isImplied(at position) bool {
	slot := d.slot(at)
	if slot.Role != Back || d.kind(at.object) != TreeNode {
		return false
	}
	for _, from := range d.from[at.object] {
		if d.hangs[from] && d.slot(from).Role == Child {
			return slot.To != nil && *slot.To == Ref{Object: from.object}
		}
	}
	return slot.Text == "nil"
}

// key returns the few characters that tell a child from the others.
func (d *drawing) key(at position) string {
	if key := d.slot(at).Key; key != "" {
		if bare := strings.Trim(key, `'"`); strings.TrimSpace(bare) != "" {
			return bare
		}
		return key
	}
	return d.Objects[at.object].Rows[at.row]
}

// isBinary reports whether a node's children are two fields.
func (d *drawing) isBinary(object int) bool {
	n := 0
	for _, slot := range d.slots(object) {
		if slot.Key != "" {
			return false
		}
		if slot.Role == Child {
			n++
		}
	}
	return n == 2
}

// array draws a bar for each slice above the elements that it covers.
//
//	========.... a
//	+-0-+-1-+-2-+
//	| 7 | 8 | 0 | [3]int
//	+---+---+---+
func (d *drawing) array(sh *shape, object int) {
	o := d.Objects[object]
	windows := d.windows(object)
	top, x, next := len(windows), 0, 0
	bottom := top + max(len(o.Rows), 1) + 1
	least := 0 // so that the columns of a board are alike, and stay so
	for _, slot := range d.slots(object) {
		if len(o.Rows) > 1 {
			least = max(least, min(width(slot.Text), len("true")))
		}
	}
	for col, column := range o.Columns {
		if column.Index > next {
			sh.box(rect{point{x, top}, point{x + 4, bottom}}, 0)
			sh.name(point{x + 1, top + 1}, more)
			x += 4
		}
		next = column.Index + 1
		index, arrows := strconv.Itoa(column.Index), 0
		for row, slot := range column.Slots {
			if slot.To != nil {
				arrows++
				sh.exits[position{object, col, row}] = gate{point{x + 2*arrows, bottom}, down}
			}
		}
		inner := max(widest(texts(column.Slots)), len(index), 2*arrows-1, least)
		box := rect{point{x, top}, point{x + inner + 3, bottom}}
		sh.box(box, 0)
		sh.columns = append(sh.columns, box)
		sh.name(point{x + 2 + (inner-len(index)+1)/2, top}, index)
		for row, slot := range column.Slots {
			sh.value(point{x + 1, top + 1 + row}, inner, slot, slot.Text == "0" || slot.Text == ".")
		}
		x = box.to.x
	}
	for row, name := range o.Rows {
		sh.name(point{-1 - width(clean(name)), top + 1 + row}, name)
	}
	sh.name(point{x + 2, top + 1}, runewidth.Truncate(o.Title, 30, more))
	for y, same := range windows {
		ref := d.slot(same[0]).To
		start := sh.columns[d.column(object, ref.Index)].from.x
		end := func(n int) int {
			if n == 0 {
				return start
			}
			return sh.columns[d.column(object, ref.Index+n-1)].to.x
		}
		sh.Bars = append(sh.Bars, scene.Bar{At: point{start, y}.scene(), Solid: end(ref.Len) - start, Dotted: end(ref.Cap) - end(ref.Len), Color: scene.Green})
		sh.solid = append(sh.solid, rect{point{start, y}, point{end(ref.Cap), y}})
		var names []string
		for _, at := range same {
			sh.windows[at] = gate{point{start, y}, right}
			if name := d.Objects[at.object].Rows[at.row]; !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		sh.name(point{end(ref.Cap) + 1, y}, runewidth.Truncate(strings.Join(names, ", "), maxText, more))
		for col, column := range o.Columns { // its own indexes, where they are not the array's
			if own := column.Index - ref.Index; ref.Index > 0 && 0 <= own && own < ref.Len {
				index := strconv.Itoa(own)
				at := point{sh.columns[col].middle() - (len(index)+1)/2, y}
				sh.Labels = append(sh.Labels, scene.Label{At: at.scene(), Text: " " + index + " ", Plain: "=" + index + "=", Fill: scene.Green})
			}
		}
		if ref.Cap > ref.Len {
			d.note("A bar covers the elements of a slice, and its dots the spare capacity.")
		}
	}
}

// windows returns the slices on an array. Those that cover the same elements share a bar.
func (d *drawing) windows(object int) (bars [][]position) {
	for _, at := range d.from[object] {
		ref := *d.slot(at).To
		switch bar := slices.IndexFunc(bars, func(same []position) bool { return *d.slot(same[0]).To == ref }); {
		case ref.Cap == 0:
		case bar >= 0:
			bars[bar] = append(bars[bar], at)
		default:
			bars = append(bars, []position{at})
		}
	}
	return bars
}

// column returns which column of an array holds an element, or else the nearest before it.
func (d *drawing) column(object, index int) int {
	col, found := slices.BinarySearchFunc(d.Objects[object].Columns, index, func(c Column, index int) int { return c.Index - index })
	if found {
		return col
	}
	return max(col-1, 0)
}
