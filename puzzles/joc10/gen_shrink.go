package joc10

import (
	"slices"

	"puzzlelab/puzzles/internal/shrink"
)

// shrinkGame offers the game with fewer players, stages or rooms, and then with
// plainer codes.
func shrinkGame(input string) (edits []func() string) {
	g, err := Parse(input)
	if err != nil {
		return nil
	}
	// eachRow offers the game with every row changed, and padded to one length.
	eachRow := func(change func(row []int32) []int32) {
		edits = append(edits, func() string {
			rows, rooms := make([][]int32, g.Players()), 0
			for i, row := range g.rows {
				rows[i] = change(slices.Clone(row))
				rooms = max(rooms, len(rows[i]))
			}
			for i, row := range rows {
				rows[i] = append(row, make([]int32, rooms-len(row))...)
			}
			return Game{rows}.String()
		})
	}
	for from, to := range shrink.Runs(g.Players()) {
		edits = append(edits, func() string { return Game{shrink.Without(g.rows, from, to)}.String() })
	}
	// Starting late keeps a close finish close, which cutting rooms does not.
	res, _ := Simulate(g) // a valid game has a winner
	for stage := res.Stage; stage >= 1; stage /= 2 {
		eachRow(func(row []int32) []int32 { return routeFrom(row, stage) })
	}
	for from, to := range shrink.Runs(g.Rooms() - 1) {
		eachRow(func(row []int32) []int32 { return withoutRooms(row, from+1, to+1) })
	}
	if g.Players()*g.Rooms() > 400 {
		return edits
	}
	for player, row := range g.rows {
		for room, code := range row {
			plainer := []int32{contestTrap}
			if leadsOn(code) {
				plainer = append(plainer, contestTreasure)
				for penalty := range shrink.Below(int(code%10), 0) {
					plainer = append(plainer, exitCode(int(code/10), penalty))
				}
			}
			for _, code := range plainer {
				edits = append(edits, func() string {
					changed, _ := g.WithCode(player+1, room+1, int(code)) // the place and the code are valid
					return changed.String()
				})
			}
		}
	}
	return edits
}

func leadsOn(code int32) bool { return code != contestTreasure && code != contestTrap }

// routeFrom returns a row of only the rooms that a player is in from a stage on,
// in that order.
func routeFrom(row []int32, stage int) []int32 {
	room := int32(1)
	for skip := int32(stage - 1); leadsOn(row[room-1]); room = row[room-1] / 10 {
		if skip <= row[room-1]%10 {
			row[room-1] -= skip
			break
		}
		skip -= row[room-1]%10 + 1
	}
	var route []int32
	for number := map[int32]int{room: 1}; ; {
		code := row[room-1]
		if !leadsOn(code) {
			return append(route, code)
		}
		room = code / 10
		if known, ok := number[room]; ok {
			return append(route, exitCode(known, int(code%10)))
		}
		number[room] = len(number) + 1
		route = append(route, exitCode(number[room], int(code%10)))
	}
}

// withoutRooms returns a row without the rooms from+1 to to. A way into them
// leads straight to where it came out, or to what it met there.
func withoutRooms(row []int32, from, to int) []int32 {
	inside := func(code int32) bool { return leadsOn(code) && from < int(code/10) && int(code/10) <= to }
	kept := shrink.Without(row, from, to)
	for i, code := range kept {
		exit := code
		for hops := 0; inside(exit) && hops < to-from; hops++ {
			exit = row[exit/10-1]
		}
		switch room := int(exit / 10); {
		case !leadsOn(exit):
			kept[i] = exit
		case inside(exit): // a loop
			kept[i] = exitCode(i+1, int(code%10))
		case room > to:
			kept[i] = exitCode(room-(to-from), int(code%10))
		default:
			kept[i] = exitCode(room, int(code%10))
		}
	}
	return kept
}
