package joc10

import "puzzlelab/puzzles/internal/input"

// A tally is the outcome of a game whose rows have not been kept.
type tally struct {
	Result     // without Players, and with only the first few Winners
	tied   int // how many Winners there are in all
}

// stream plays a game under the standard rules while it is read. Its memory
// depends on the number of rooms, and not on the number of players.
func stream(in *input.Reader) (tally, error) {
	rules := Standard()
	w := walker{rules: &rules}
	t := tally{Result: Result{Stage: endless}}
	// Whether a trap counts is known only at the end. No walk lasts more than ten
	// stages a room, which bounds the size of this.
	trappedIn := map[int]int{}
	err := rules.readRows(in, func(player int, row []int32) {
		end, _ := w.walk(player, row, t.Stage) // readRows has checked every code.
		switch {
		case end.Stage > t.Stage:
		case end.Fate == Trapped:
			trappedIn[end.Stage]++
		case end.Fate == Won:
			if end.Stage < t.Stage {
				t = tally{Result: Result{Winner: player, Room: end.Room, Stage: end.Stage}}
			}
			t.tied++
			if t.tied <= named {
				t.Winners = append(t.Winners, player)
			}
		}
	})
	for stage, players := range trappedIn {
		if stage <= t.Stage {
			t.Eliminated += players
		}
	}
	return t, err
}
