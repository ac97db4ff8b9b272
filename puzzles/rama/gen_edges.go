package rama

import (
	"fmt"
	"strings"

	"puzzlelab/puzzles/task"
)

// edgeCases returns a world for each ending, and for each question that the
// statement leaves open.
func edgeCases() []task.Test {
	// world has one obstacle, and a route such as "E2 S1".
	world := func(name string, rows, cols int, start, obstacle Cell, route string) task.Test {
		s := sketch{rows: rows, cols: cols, start: start, obstacles: []Cell{obstacle}}
		for word := range strings.FieldsSeq(route) {
			m := Move{Dir: North + Direction(strings.IndexByte("NSWE", word[0]))}
			if _, err := fmt.Sscan(word[1:], &m.Distance); err != nil {
				panic(err)
			}
			s.moves = append(s.moves, m)
		}
		return task.Test{Name: name, Input: s.String()}
	}
	return []task.Test{
		world("one-move", 1, 4, Cell{1, 1}, Cell{1, 4}, "E2"),
		world("all-directions", 5, 6, Cell{1, 2}, Cell{3, 3}, "S3 E3 N2 W2"),
		world("along-the-border", 3, 5, Cell{1, 1}, Cell{2, 2}, "E4 S2 W4 N1"),
		world("off-north", 4, 3, Cell{2, 1}, Cell{4, 3}, "E1 N2"),
		world("off-south", 3, 5, Cell{1, 1}, Cell{1, 5}, "E2 S3"),
		world("off-west", 3, 4, Cell{1, 2}, Cell{3, 4}, "S1 W2"),
		world("off-east", 5, 3, Cell{1, 1}, Cell{5, 1}, "S2 E3"),
		world("off-in-mid-move", 3, 3, Cell{1, 1}, Cell{3, 3}, "S1 E7 W6"),
		world("off-and-back", 3, 3, Cell{2, 1}, Cell{3, 3}, "N3 E1 S3"),
		world("obstacle-on-food", 3, 4, Cell{1, 1}, Cell{3, 3}, "E2 S2"),
		world("obstacle-in-mid-move", 4, 5, Cell{1, 1}, Cell{2, 3}, "S1 E4 S2"),
		world("obstacle-before-the-edge", 2, 4, Cell{1, 1}, Cell{1, 2}, "E6"),
		world("start-on-obstacle", 2, 3, Cell{1, 2}, Cell{1, 2}, "S1 E1"),
		world("one-cell", 1, 1, Cell{1, 1}, Cell{1, 1}, "N1"),
		world("bite-in-mid-move", 5, 5, Cell{3, 1}, Cell{5, 5}, "E1 E1 E1 N1 W1 S3 E1"),
		world("bite-on-food", 3, 3, Cell{1, 1}, Cell{3, 3}, "E1 S1 W1 N1 E2"),
		world("tail-leaves-in-time", 4, 4, Cell{3, 1}, Cell{4, 4}, "E1 S1 W1 N3"),
		world("crosses-old-trail", 5, 5, Cell{3, 1}, Cell{5, 5}, "E4 N2 W2 S4"),
		world("turns-back-at-length-2", 1, 5, Cell{1, 1}, Cell{1, 5}, "E3 W2"),
		world("turns-back-eating", 1, 4, Cell{1, 1}, Cell{1, 4}, "E2 W1 W1"),
		world("turns-back-at-length-3", 1, 6, Cell{1, 1}, Cell{1, 6}, "E2 E2 W3"),
		world("turns-back-twice", 3, 2, Cell{2, 2}, Cell{1, 1}, "S1 N2 S2"),
		world("follows-tail-then-bites", 4, 4, Cell{3, 1}, Cell{4, 4}, "E1 S1 W1 N2 E1 S1 W1 N1"),
		world("bites-where-the-tail-was", 5, 5, Cell{3, 2}, Cell{5, 5}, "E1 S1 W1 N2 W1 S1 E3"),
		world("crosses-later-food", 3, 6, Cell{1, 1}, Cell{3, 6}, "E5 S1 W4 N1"),
		world("distance-0", 2, 5, Cell{1, 1}, Cell{2, 1}, "E3 S0 E1"),
		world("distance-0-at-the-start", 2, 2, Cell{1, 1}, Cell{2, 2}, "N0 E1"),
		world("distance-0-after-one-move", 3, 2, Cell{1, 1}, Cell{1, 2}, "S2 W0"),
		world("distance-0-after-the-end", 1, 2, Cell{1, 2}, Cell{1, 1}, "W1 N0"),
		world("distance-0-twice", 2, 7, Cell{1, 7}, Cell{2, 1}, "W2 W4 W0 N0"),
		world("distance-0-round-a-corner", 3, 4, Cell{1, 1}, Cell{3, 3}, "S2 E1 N1 E2 W0 W0"),
		world("distance-0-then-uncoils", 3, 6, Cell{1, 1}, Cell{2, 2}, "N0 N0 E5 S2"),
		world("distance-0-then-dies", 1, 2, Cell{1, 2}, Cell{1, 1}, "E0 N1"),
		world("distance-0-then-crosses", 3, 3, Cell{3, 1}, Cell{1, 3}, "N2 E1 S1 S1 N0 W1"),
		world("distance-0-then-bites", 3, 4, Cell{1, 4}, Cell{2, 2}, "W2 W1 S1 S1 E1 E2 N2 W1 W0 W1 S1"),
		world("distance-0-tail-on-body", 3, 3, Cell{1, 3}, Cell{2, 1}, "W2 E2 W0 S2 W1 N2 W1"),
		world("distance-0-tail-on-head", 3, 3, Cell{2, 3}, Cell{3, 1}, "W2 E2 W0 S1 W1 N2"),
		world("distance-0-then-returns", 4, 4, Cell{4, 4}, Cell{3, 1}, "N2 S2 N0 W2 N1 E1 N1 W2 N1 E2 E1 S1 S1"),
		world("off-south-of-the-largest", contestSide, contestSide, Cell{1, contestSide}, Cell{1, 1}, "S99"),
		world("off-east-of-the-largest", contestSide, contestSide, Cell{contestSide, 1}, Cell{1, 1}, "E99"),
		world("long-trail", contestSide, contestSide, Cell{1, 1}, Cell{2, 2}, strings.Repeat("E48 S48 W48 N48 ", 45)),
		world("fills-the-board", contestSide, contestSide, Cell{1, 1}, Cell{contestSide, contestSide},
			strings.Repeat(strings.Repeat("E1 ", 48)+"S1 "+strings.Repeat("W1 ", 48)+"S1 ", 24)+strings.Repeat("E1 ", 47)),
	}
}
