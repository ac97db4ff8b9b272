package coop

import "sync"

// A frame is the empty board.
type frame[C cells] struct {
	cols   int
	column [MaxSize]C
	bottom C // the lowest row
	all    C
}

// A position is the state of a search.
type position[C cells] struct {
	filled C
	helper C // the helper's discs
	barred C // cells that would give the helper a line
}

// A goal is a line that the winner may make.
type goal[C cells] struct {
	line   C
	tops   C // the line's highest cell in each of its columns; one of them is played last
	needed C // the line and all the cells under it
}

// setUp lays out the frame and returns the game's position.
func (f *frame[C]) setUp(g *Game) (p position[C]) {
	f.cols = g.Cols
	word, shift := 0, 0
	for c := range g.Cols {
		if shift+g.Rows+1 > 64 {
			word, shift = word+1, 0
		}
		f.column[c][word] = (1<<g.Rows - 1) << shift
		f.bottom[word] |= 1 << shift
		f.all[word] |= f.column[c][word]
		p.helper[word] |= uint64(g.Helper[c]) << shift
		p.filled[word] |= uint64(g.Helper[c]|g.Winner[c]) << shift
		shift += g.Rows + 1
	}
	return p
}

// standardLines spares the usual board a third of the time of an easy search.
var standardLines = sync.OnceValue(func() []goal[[1]uint64] {
	g := &Game{Rows: 6, Cols: 7, Connect: 4, Winner: new([MaxSize]uint16), Helper: new([MaxSize]uint16)}
	var f frame[[1]uint64]
	f.setUp(g)
	return f.lines(g, nil)
})

// lines appends to goals every line of the empty board.
func (f *frame[C]) lines(g *Game, goals []goal[C]) []goal[C] {
	last := g.Connect - 1
	for _, d := range [...]struct{ right, up, firstRow int }{{0, 1, 0}, {1, 0, 0}, {1, 1, 0}, {1, -1, last}} {
		places := g.Rows - last*d.up*d.up // how many heights the line can stand at
		starts := g.Cols - last*d.right
		if g.Cylinder && (d.up != 0 || starts > 0) {
			starts = g.Cols
		}
		for start := 0; start < starts && places > 0; start++ {
			var line, tops, feet C
			for i, c := 0, start; i <= last; i++ {
				foot := both(f.column[c], f.bottom)
				cell := foot
				for w := range len(cell) {
					cell[w] <<= (d.firstRow + i*d.up) & 63
				}
				// A line can pass through a column more than once.
				if d.up > 0 || empty(both(feet, foot)) {
					tops = union(without(tops, f.column[c]), cell)
				}
				line, feet = union(line, cell), union(feet, foot)
				c += d.right
				if c == g.Cols {
					c = 0
				}
			}
			for range places {
				goals = append(goals, goal[C]{line, tops, difference(raised(tops), feet)})
				line, tops = raised(line), raised(tops)
			}
		}
	}
	return goals
}

// share appends to goals the lines that hold no disc of the helper, and to risks
// those that hold none of the winner.
func (p *position[C]) share(lines, goals []goal[C], risks []C) ([]goal[C], []C) {
	helper, winner := p.helper, without(p.filled, p.helper)
	for _, g := range lines {
		if empty(both(g.line, winner)) {
			risks = append(risks, g.line)
		}
		if empty(both(g.line, helper)) {
			goals = append(goals, g)
		}
	}
	return goals, risks
}

// bar adds to p.barred the last cell of each line that the helper has all but
// made, and appends to open the lines that are still a danger beyond those.
func (p *position[C]) bar(risks, open []C) []C {
	helper, shut, barred := p.helper, union(p.filled, p.barred), p.barred
	for _, line := range risks {
		switch rest := without(line, helper); {
		case !empty(both(rest, shut)):
		case rest == first(rest):
			barred = union(barred, rest)
		default:
			open = append(open, line)
		}
	}
	p.barred = barred
	return open
}
