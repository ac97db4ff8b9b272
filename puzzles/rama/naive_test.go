package rama_test

import (
	"slices"

	"puzzlelab/puzzles/rama"
)

// A naive game follows the documentation of Rules to the letter: it takes
// every step, and keeps the whole trail as a list of cells.
type naive struct {
	r rama.Rules
	w rama.World
	snapshot
	food   []rama.Cell
	ending rama.Ending
	fatal  rama.Cell

	meetings int
	cutOff   bool
}

type snapshot struct {
	trail   []rama.Cell
	length  int
	eaten   []bool
	heading rama.Direction
}

// An outcome is what the two implementations must agree on.
type outcome struct {
	Length, Steps int
	Head, Tail    rama.Cell
	Fatal         rama.Cell
	Ending        rama.Ending
	Body          []rama.Cell
	Eaten         []bool
}

func outcomeOf(s rama.State) outcome {
	eaten := make([]bool, len(s.Food()))
	for i := range eaten {
		eaten[i] = s.HasEaten(i + 1)
	}
	return outcome{s.Length, s.Steps, s.Head, s.Tail, s.Fatal, s.Ending, s.Body(), eaten}
}

func (n *naive) outcome() outcome {
	body := slices.Clone(n.last(n.length))
	slices.Reverse(body)
	return outcome{n.length, len(n.trail) - 1, body[0], body[len(body)-1], n.fatal, n.ending, body, n.eaten}
}

func (n *naive) head() rama.Cell            { return n.trail[len(n.trail)-1] }
func (n *naive) last(count int) []rama.Cell { return n.trail[max(0, len(n.trail)-count):] }

func (n *naive) save() snapshot {
	s := n.snapshot
	s.eaten = slices.Clone(s.eaten)
	return s
}

func (n *naive) state() rama.State {
	return rama.State{Length: n.length, Head: n.head(), Tail: n.last(n.length)[0], Steps: len(n.trail) - 1}
}

func (n *naive) next(c rama.Cell, d rama.Direction) rama.Cell {
	c.Row += [...]int{0, -1, 1, 0, 0}[d]
	c.Col += [...]int{0, 0, 0, -1, 1}[d]
	if n.r.Wrap {
		c.Row = (c.Row+n.w.Rows()-1)%n.w.Rows() + 1
		c.Col = (c.Col+n.w.Cols()-1)%n.w.Cols() + 1
	}
	return c
}

// turned[d] is where a worm that faces d faces after turning left, right, back.
var turned = [...][3]rama.Direction{
	rama.North: {rama.West, rama.East, rama.South},
	rama.South: {rama.East, rama.West, rama.North},
	rama.West:  {rama.South, rama.North, rama.East},
	rama.East:  {rama.North, rama.South, rama.West},
}

func (n *naive) effectAt(c rama.Cell) rama.Effect {
	if !slices.Contains(n.w.Obstacles(), c) {
		return rama.Pass
	}
	if n.r.Obstacle == nil {
		return rama.Kill
	}
	n.meetings++
	if n.meetings > n.r.MaxSteps {
		n.cutOff = true
		return rama.Halt
	}
	return n.r.Obstacle(n.state(), c)
}

func (n *naive) grow(item int) {
	gain := 1
	if n.r.Growth != nil {
		gain = n.r.Growth(n.state(), item+1)
	}
	n.length = max(1, n.length+gain)
}

func (n *naive) die(why rama.Ending, at rama.Cell, step, move snapshot) {
	n.ending, n.fatal = why, at
	n.snapshot = [...]snapshot{rama.OnFatalCell: n.snapshot, rama.BeforeFatalStep: step, rama.BeforeFatalMove: move}[n.r.Stop]
}

func (n *naive) goesOn() bool {
	if n.ending == rama.Playing && !n.cutOff && !slices.Contains(n.eaten, false) {
		n.ending = rama.AteAll
	}
	return n.ending == rama.Playing && !n.cutOff
}

func playNaively(r rama.Rules, w rama.World) *naive {
	n := &naive{r: r, w: w}
	n.snapshot = snapshot{trail: []rama.Cell{w.Start()}, length: r.FirstLength, eaten: make([]bool, len(w.Moves()))}
	at := w.Start()
	for _, m := range w.Moves() {
		for range m.Distance {
			at = n.next(at, m.Dir)
		}
		n.food = append(n.food, at)
	}
	if !r.SafeStart && n.effectAt(w.Start()) == rama.Kill {
		n.die(rama.HitObstacle, w.Start(), n.snapshot, n.snapshot)
	}
	for item, m := range w.Moves() {
		if n.goesOn() {
			n.play(item, m)
		}
	}
	if n.goesOn() {
		n.ending = rama.OutOfMoves
	}
	return n
}

func (n *naive) play(own int, m rama.Move) {
	r, beforeMove := n.r, n.save()
	if r.GrowFirst && !n.eaten[own] {
		n.grow(own)
	}
	eat := func(item int) {
		if !n.eaten[item] && (item != own || !r.GrowFirst) {
			n.grow(item)
		}
		n.eaten[item] = true
	}
	if m.Distance == 0 {
		effect := rama.Pass
		if r.JumpObstacles {
			effect = n.effectAt(n.head())
		}
		switch effect {
		case rama.Kill:
			n.die(rama.HitObstacle, n.head(), n.snapshot, beforeMove)
		case rama.Pass:
			eat(own)
		}
	}
	dir := m.Dir
	reversing := turned[dir][2] == n.heading
	for left := m.Distance; left > 0 && n.goesOn(); {
		before, c := n.save(), n.next(n.head(), dir)
		effect := rama.Pass
		if left == 1 || !r.JumpObstacles {
			effect = n.effectAt(c)
		}
		if effect == rama.Halt {
			return
		}
		if effect >= rama.TurnLeft {
			dir = turned[dir][effect-rama.TurnLeft]
			reversing = turned[dir][2] == n.heading
			continue
		}
		oldBody := n.last(n.length)
		n.trail, n.heading = append(n.trail, c), dir
		left--
		if c.Row > n.w.Rows() || c.Col > n.w.Cols() || !r.OpenNorthWest && (c.Row < 1 || c.Col < 1) {
			n.die(rama.LeftBoard, c, before, beforeMove)
			return
		}
		if effect == rama.Kill {
			n.die(rama.HitObstacle, c, before, beforeMove)
			return
		}
		for item, f := range n.food {
			if r.EatEarly && f == c {
				eat(item)
			}
		}
		if left == 0 {
			eat(own)
		}
		body := n.last(n.length)
		bite := slices.Contains(body[:len(body)-1], c) || r.HeadFirst && slices.Contains(oldBody, c)
		spared := r.CrossSelf || r.SafeReverse && reversing || r.SafeFood && !slices.Equal(before.eaten, n.eaten)
		if bite && !spared {
			n.die(rama.BitItself, c, before, beforeMove)
		}
	}
}
