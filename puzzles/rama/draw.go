package rama

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlelab/puzzles/internal/words"
	"puzzlelab/puzzles/scene"
)

// What a picture has room for.
const (
	viewSize   = 60   // rows, and columns
	drawnSteps = 3000 // of the body, and again of the trail behind it
	drawnFood  = 50   // items to come, and again items eaten
)

// Draw returns a picture of the board, the start and the food in its order.
func (w World) Draw() scene.Picture {
	if w.rows == 0 {
		return State{}.Draw()
	}
	g := &game{world: w, trail: trail{surface: surface{w.rows, w.cols, false}, runs: []run{{w.start, 0, North}}}}
	p := State{Length: 1, Head: w.start, Tail: w.start, game: g}.Draw()
	p.Title = ""
	p.Caption = fmt.Sprintf("A %d x %d board with %s and %s; the worm starts at %v.",
		w.rows, w.cols, words.Count(len(w.obstacles), "obstacle"), words.Count(len(w.moves), "move"), w.start)
	return p
}

// Draw returns a picture of the game so far.
func (w *Worm) Draw() scene.Picture { return w.State().Draw() }

// Draw returns a picture of the worm with its trail, the food and, if it has
// died, the fatal cell. Of a huge board it shows the part round the head.
func (s State) Draw() scene.Picture {
	if s.game == nil {
		return scene.Picture{Caption: "There is no game."}
	}
	d := newDrawing(s)
	d.board()
	d.paths()
	d.food()
	d.worm()
	if s.game.rules.Wrap {
		d.note("Opposite edges are joined.")
	}
	p := scene.Picture{
		Title:  fmt.Sprintf("Length %d, head %v, tail %v", s.Length, s.Head, s.Tail),
		Panels: []scene.Panel{d.grid},
		Legend: d.legend(),
		Note:   strings.Join(d.notes, " "),
	}
	switch {
	case s.Dead():
		p.Caption = fmt.Sprintf("The worm %v at %v, on move %d.", s.Ending, s.Fatal, s.Move)
	case s.Ending != Playing:
		p.Caption = fmt.Sprintf("The worm %v.", s.Ending)
	}
	return p
}

func obstacleMark() scene.Cell {
	return scene.Cell{Shape: scene.Square, Color: scene.Black.Mix(scene.Gray, 0.3)}
}
func bodyColor() scene.Color { return scene.Green.Mix(scene.White, 0.4) }
func headMark() scene.Cell {
	return scene.Cell{Shape: scene.East, Color: scene.Green.Mix(scene.Black, 0.25), Text: "H"}
}
func segmentMark() scene.Cell {
	return scene.Cell{Shape: scene.Dot, Color: scene.Green, Text: "o"}
}
func tailMark() scene.Cell { return scene.Cell{Shape: scene.Diamond, Color: scene.Green, Text: "T"} }
func foodMark(item int) scene.Cell {
	label := strconv.Itoa(item)
	return scene.Cell{Shape: scene.Disc, Color: scene.Orange.Mix(scene.Yellow, 0.35), Label: label, Text: "*" + label}
}
func eatenMark(item int) scene.Cell {
	return scene.Cell{Shape: scene.Disc, Color: scene.White, Label: strconv.Itoa(item), Text: "+"}
}
func fatalFill() scene.Color { return scene.Red.Mix(scene.White, 0.6) }

// A drawing is a state on its way to being a grid.
type drawing struct {
	State
	view  box // the cells that the grid shows
	grid  *scene.Grid
	notes []string
}

func newDrawing(s State) *drawing {
	d, w := &drawing{State: s}, s.game.world
	board := box{Cell{1, 1}, Cell{w.rows, w.cols}}
	// A trace knows how it ends, so its frames all leave room for the last step.
	end := s
	if s.game.tell != nil {
		end = s.game.tell.end
	}
	all := board.union(boxOf(s.Head, s.Head))
	near := box{Cell{-4, -4}, Cell{w.rows + 5, w.cols + 5}}
	for _, c := range []Cell{s.Tail, end.Head, end.Tail} {
		if near.meets(boxOf(c, c)) {
			all = all.union(boxOf(c, c))
		}
	}
	if end.Dead() && near.meets(boxOf(end.Fatal, end.Fatal)) {
		all = all.union(boxOf(end.Fatal, end.Fatal))
	}
	d.view.min.Row, d.view.max.Row = window(all.min.Row, all.max.Row, s.Head.Row)
	d.view.min.Col, d.view.max.Col = window(all.min.Col, all.max.Col, s.Head.Col)
	if d.view != all {
		d.note("Showing only the cells near the head; the board is %d x %d.", w.rows, w.cols)
	}
	d.grid = scene.NewGrid(d.view.max.Row-d.view.min.Row+1, d.view.max.Col-d.view.min.Col+1)
	d.grid.Focus = d.point(s.Head)
	return d
}

// window returns at most viewSize rows or columns of a range, round a focus. It
// moves in jumps, so that the board stays still in most frames.
func window(low, high, focus int) (first, last int) {
	if high-low < viewSize {
		return low, high
	}
	const size, jump = 40, 20
	first = min(max(focus-mod(focus-1, jump)-jump/2, low), high-size+1)
	return first, first + size - 1
}

func (d *drawing) note(format string, args ...any) {
	d.notes = append(d.notes, fmt.Sprintf(format, args...))
}

func (d *drawing) point(c Cell) scene.Point {
	return scene.Point{Row: c.Row - d.view.min.Row + 1, Col: c.Col - d.view.min.Col + 1}
}

func (d *drawing) shows(c Cell) bool { return d.view.meets(boxOf(c, c)) }

// cell returns the grid's cell for c, or a spare one if c is out of view.
func (d *drawing) cell(c Cell) *scene.Cell {
	if !d.shows(c) {
		return new(scene.Cell)
	}
	return &d.grid.Cells[c.Row-d.view.min.Row][c.Col-d.view.min.Col]
}

// put stands a mark on a cell. An obstacle under it stays visible as the ground.
func (d *drawing) put(c Cell, mark scene.Cell) {
	mark.Absent = !d.game.world.Contains(c)
	if !mark.Absent && d.game.world.IsObstacle(c) {
		mark.Fill, mark.OnWall = obstacleMark().Color, true
	}
	*d.cell(c) = mark
}

func (d *drawing) board() {
	w := d.game.world
	for r, row := range d.grid.Cells {
		d.grid.RowLabels[r] = strconv.Itoa(d.view.min.Row + r)
		for c := range row {
			if cell := (Cell{d.view.min.Row + r, d.view.min.Col + c}); !w.Contains(cell) {
				row[c].Absent = true
			} else if w.IsObstacle(cell) {
				row[c] = obstacleMark()
			}
		}
	}
	for c := range d.grid.ColLabels {
		d.grid.ColLabels[c] = strconv.Itoa(d.view.min.Col + c)
	}
}

// tailStep returns the step on which the head was where the tail is now.
func (d *drawing) tailStep() int { return min(max(d.Steps-d.Length+1, 0), d.Steps) }

func (d *drawing) paths() {
	tail := d.tailStep()
	d.path(scene.Dotted, scene.Gray, max(tail-drawnSteps, 0), tail)
	d.path(scene.Band, bodyColor(), max(d.Steps-drawnSteps, tail), d.Steps)
	for step := max(d.Steps-drawnSteps, tail); step < d.Steps; step++ {
		d.put(d.HeadAt(step), segmentMark())
	}
	if tail > drawnSteps || d.Steps-tail > drawnSteps {
		d.note("Only the latest %d cells of the body and of the trail are drawn.", drawnSteps)
	}
}

// path draws where the head was between two steps, breaking off where it wraps.
func (d *drawing) path(style scene.LinkStyle, color scene.Color, from, to int) {
	var points []scene.Point
	var before, way Cell
	for step := from; step <= to; step++ {
		c := d.HeadAt(step)
		next := Cell{c.Row - before.Row, c.Col - before.Col}
		switch n := len(points); {
		case n > 0 && max(next.Row+next.Col, -next.Row-next.Col) != 1:
			d.grid.Link(style, color, points...)
			points = nil
		case n > 1 && next == way:
			points = points[:n-1]
		}
		points, before, way = append(points, d.point(c)), c, next
	}
	d.grid.Link(style, color, points...)
}

// food numbers the items nearest in time. Of those to come on one cell the
// first is shown, and of those eaten there the last.
func (d *drawing) food() {
	g := d.game
	total := len(g.world.moves)
	if g.food != nil {
		total = len(g.food)
	}
	first, last := max(d.Eaten-drawnFood, 0)+1, min(d.Eaten+drawnFood, total)
	if first > 1 || last < total {
		d.note("Showing food %d to %d of %d.", first, last, total)
	}
	for item, planned := 1, g.world.start; item <= last; item++ {
		if g.food != nil {
			planned = g.food[item-1]
		} else {
			planned = g.trail.move(planned, g.world.moves[item-1].Dir, g.world.moves[item-1].Distance)
		}
		if item < first {
			continue
		}
		c, moved := g.foundAt[item-1]
		if !moved {
			c = planned
		}
		switch {
		case d.cell(c).Color == foodMark(item).Color:
		case !d.HasEaten(item):
			d.put(c, foodMark(item))
		case d.cell(c).Text == segmentMark().Text:
			d.put(c, scene.Cell{Label: strconv.Itoa(item), Text: segmentMark().Text})
		case !g.world.IsObstacle(c):
			d.put(c, eatenMark(item))
		}
	}
}

func (d *drawing) worm() {
	if d.Tail != d.Head {
		d.put(d.Tail, tailMark())
	}
	head := headMark()
	head.Shape = [...]scene.Shape{North: scene.North, South: scene.South, West: scene.West, East: scene.East}[d.facing()]
	if d.Dead() && d.Fatal == d.Head {
		head.Color = scene.Red
	} else if d.Dead() {
		d.put(d.Fatal, scene.Cell{Shape: scene.Cross, Color: scene.Red})
	}
	d.put(d.Head, head)
	if !d.Dead() {
		return
	}
	fatal := d.cell(d.Fatal)
	fatal.Marked = true
	if fatal.Fill == 0 {
		fatal.Fill = fatalFill()
	}
	if !d.shows(d.Fatal) {
		d.note("The fatal cell is out of view.")
	}
}

// facing returns the direction of the last step, or else of the first move.
func (d *drawing) facing() Direction {
	dirs := Directions()
	if i := slices.IndexFunc(dirs, func(dir Direction) bool { return d.HeadAt(d.Steps-1).Step(dir) == d.Head }); i >= 0 {
		return dirs[i]
	}
	for _, dir := range dirs { // across an edge that wraps
		if d.Steps > 0 && d.game.trail.move(d.HeadAt(d.Steps-1), dir, 1) == d.Head {
			return dir
		}
	}
	if moves := d.game.world.moves; len(moves) > 0 {
		return moves[0].Dir
	}
	return East
}

// legend explains what is in the picture, in the colours that it has there.
func (d *drawing) legend() []scene.Key {
	var keys []scene.Key
	add := func(there bool, mark scene.Cell, meaning string) {
		if there {
			keys = append(keys, scene.Key{Mark: mark, Meaning: meaning})
		}
	}
	has := func(match func(scene.Cell) bool) bool {
		return slices.ContainsFunc(d.grid.Cells, func(row []scene.Cell) bool { return slices.ContainsFunc(row, match) })
	}
	addIfDrawn := func(mark scene.Cell, meaning string) {
		add(has(func(c scene.Cell) bool { return c.Shape == mark.Shape && c.Color == mark.Color }), mark, meaning)
	}
	head := headMark()
	head.Color = d.cell(d.Head).Color
	add(true, head, "head")
	add(d.Steps-d.tailStep() > 1, scene.Cell{Shape: scene.Disc, Color: bodyColor()}, "body")
	addIfDrawn(tailMark(), "tail")
	add(d.trailShows(), scene.Cell{Shape: scene.Dot, Color: scene.Gray}, "trail")
	addIfDrawn(foodMark(1), "food")
	addIfDrawn(eatenMark(1), "eaten")
	add(has(func(c scene.Cell) bool { return c.OnWall || c == obstacleMark() }), obstacleMark(), "obstacle")
	add(d.Dead() && d.shows(d.Fatal), scene.Cell{Fill: d.cell(d.Fatal).Fill, Marked: true}, "fatal cell")
	return keys
}

// trailShows reports whether the trail passes a cell in view that the worm has left.
func (d *drawing) trailShows() bool {
	for step := max(d.tailStep()-drawnSteps, 0); step < d.tailStep(); step++ {
		c := d.HeadAt(step)
		if d.shows(c) && c != d.Head && c != d.Tail && d.cell(c).Text != segmentMark().Text {
			return true
		}
	}
	return false
}
