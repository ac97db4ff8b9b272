package rama

import "sort"

// A trail is every cell that the head has been in, kept as straight runs so
// that a long move costs as little as a short one. Time is counted in steps:
// the head is on the start at time 0.
//
// A trail only grows, so an earlier state of the game can go on reading it.
type trail struct {
	surface
	runs []run
	// boxes[l][i] holds all cells of the i-th group of fan^(l+1) runs. A worm's
	// neighbouring runs lie close together, so a search for a bite can pass over
	// most of a long body in a few large groups.
	boxes [][]box
}

const (
	fanBits = 2
	fan     = 1 << fanBits
)

// A run lasts until the time of the next, and the last one until now.
type run struct {
	from Cell
	time int // when the head was on from
	dir  Direction
}

type box struct{ min, max Cell }

func boxOf(a, b Cell) box {
	return box{Cell{min(a.Row, b.Row), min(a.Col, b.Col)}, Cell{max(a.Row, b.Row), max(a.Col, b.Col)}}
}

func (b box) union(c box) box { return box{boxOf(b.min, c.min).min, boxOf(b.max, c.max).max} }

func (b box) meets(c box) bool {
	return b.min.Row <= c.max.Row && c.min.Row <= b.max.Row && b.min.Col <= c.max.Col && c.min.Col <= b.max.Col
}

// face notes that the head goes on from a cell in a direction.
func (t *trail) face(from Cell, time int, dir Direction) {
	if t.runs[len(t.runs)-1].dir != dir {
		t.runs = append(t.runs, run{from, time, dir})
	}
}

// at returns where the head was at a time that is not in the future.
func (t *trail) at(time int) Cell {
	r := t.runs[sort.Search(len(t.runs), func(i int) bool { return t.runs[i].time > time })-1]
	return t.move(r.from, r.dir, time-r.time)
}

// runBox returns the box of a run that is not the last.
func (t *trail) runBox(i int) box {
	r := t.runs[i]
	steps := t.runs[i+1].time - r.time
	if t.wrap && steps > t.toEdge(r.from, r.dir) {
		back := r.dir.back()
		return boxOf(r.from.shift(back, t.toEdge(r.from, back)), r.from.shift(r.dir, t.toEdge(r.from, r.dir)))
	}
	return boxOf(r.from, t.runs[i+1].from)
}

// group adds the boxes of the groups of runs that have become complete.
func (t *trail) group() {
	for level, parts := 0, len(t.runs)-1; parts >= fan; level, parts = level+1, parts/fan {
		if level == len(t.boxes) {
			t.boxes = append(t.boxes, nil)
		}
		if len(t.boxes[level]) == parts/fan {
			return
		}
		part := t.runBox
		if level > 0 {
			part = func(i int) box { return t.boxes[level-1][i] }
		}
		for i := len(t.boxes[level]) * fan; i+fan <= parts; i += fan {
			b := part(i)
			for j := 1; j < fan; j++ {
				b = b.union(part(i + j))
			}
			t.boxes[level] = append(t.boxes[level], b)
		}
	}
}

// A ray is some steps in a line that do not cross an edge of the board.
type ray struct {
	first Cell // the cell that the first step enters
	dir   Direction
	steps int
	now   int // the time before the first step
	reach int // to enter a cell fewer steps than this after the last visit is a bite
}

// beforeBite returns how many steps of the ray can be made without a bite.
func (t *trail) beforeBite(y ray) int {
	t.group()
	i := len(t.runs) - 1
	y.steps = t.beforeRun(y, t.runs[i], y.now)
	area := boxOf(y.first, y.first.shift(y.dir, y.steps-1))
	// Runs that ended by this time are behind the tail.
	stale := y.now + 1 - y.reach
	for i > 0 && y.steps > 0 && t.runs[i].time > stale {
		if skip := t.apart(i, area); skip > 0 {
			i -= skip
			continue
		}
		i--
		if t.runBox(i).meets(area) {
			y.steps = t.beforeRun(y, t.runs[i], t.runs[i+1].time)
		}
	}
	return y.steps
}

// apart returns the size of the largest group of runs that ends just before
// run i and stays clear of area, or 0.
func (t *trail) apart(i int, area box) int {
	size := 0
	for level := 0; i%fan == 0; level++ {
		i /= fan
		if t.boxes[level][i-1].meets(area) {
			break
		}
		size = fan << (level * fanBits)
	}
	return size
}

// beforeRun is beforeBite for one run, which lasted until the time end.
//
// Along a stretch that the ray shares with the run, the time since the last
// visit stays the same (when chasing) or grows (when meeting). So a bite comes
// at the beginning of such a stretch or not at all: at the ray's first cell, or
// level with one of the run's two ends.
func (t *trail) beforeRun(y ray, r run, end int) int {
	atFrom, _ := y.first.offset(y.dir, r.from)
	atEnd, _ := y.first.offset(y.dir, t.move(r.from, r.dir, end-r.time))
	for _, step := range [...]int{0, atFrom, atEnd} {
		if step < 0 || step >= y.steps {
			continue
		}
		visit, ok := t.lastVisit(r, end, y.first.shift(y.dir, step))
		if ok && y.now+1+step-visit < y.reach {
			y.steps = step
		}
	}
	return y.steps
}

// lastVisit returns when a run that lasted until end was last in a cell.
func (t *trail) lastVisit(r run, end int, c Cell) (time int, ok bool) {
	ahead, inLine := r.from.offset(r.dir, c)
	time = r.time + ahead
	if inLine && t.wrap {
		time = end - mod(end-time, t.lap(r.dir))
	}
	return time, inLine && r.time <= time && time <= end
}
