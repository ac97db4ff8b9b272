package joc10

import (
	"slices"

	"puzzlelab/puzzles/task"
)

// edgeCases returns a game for each fate, and for each way to miscount.
func edgeCases() []task.Test {
	const treasure = contestTreasure
	game := func(name string, rows ...[]int32) task.Test {
		return task.Test{Name: name, Input: Game{rows}.String()}
	}
	type row = []int32
	// crawl goes through every room in order, as slowly as can be.
	crawl := func(last int32) row {
		r := make(row, contestRooms)
		for i := range r {
			r[i] = exitCode(i+2, slowestRoom-1)
		}
		r[contestRooms-1] = last
		return r
	}
	sooner := crawl(treasure)
	sooner[contestRooms/2]--
	// through999 passes code 999, which is room 99 and no treasure.
	through999 := make(row, 100)
	through999[0], through999[98], through999[99] = 999, 1000, treasure
	return []task.Test{
		game("one-room", row{treasure}),
		game("no-penalty", row{30, treasure, 20}),
		game("penalties", row{39, treasure, 24}),
		game("last-player-wins", row{22, treasure}, row{23, treasure}, row{21, treasure}),
		game("later-tie", row{20, treasure}, row{21, treasure}, row{21, treasure}),
		game("fewer-rooms-lose", row{25, treasure, 0, 0}, row{20, 30, 40, treasure}),
		game("treasure-off-the-route", row{30, treasure, 41, treasure}, row{40, treasure, 0, 10}),
		game("trap-in-the-first-room", row{0, treasure}, row{20, treasure}),
		game("trap-and-win-in-stage-1", row{0}, row{treasure}, row{0}),
		game("trap-a-stage-early", row{21, 0}, row{22, treasure}),
		game("trap-in-the-winning-stage", row{22, 0}, row{22, treasure}, row{22, 0}),
		game("trap-a-stage-late", row{23, 0}, row{22, treasure}, row{23, 0}),
		game("trap-between-two-treasures", row{29, treasure}, row{25, 0}, row{21, treasure}),
		game("room-leads-to-itself", row{10, treasure}, row{25, treasure}, row{23, 22}),
		game("loop-of-rooms", row{20, 30, 20, treasure}, row{49, 0, 0, treasure}, row{20, 10, 0, 0}),
		game("code-999", through999),
		game("all-but-one-trapped", append(slices.Repeat([]row{{20, 0}}, contestPlayers-1), row{21, treasure})...),
		game("longest-game", crawl(contestTrap), crawl(treasure), crawl(exitCode(1, 0))),
		game("photo-finish", crawl(treasure), crawl(contestTrap), sooner),
		game("largest", append(slices.Repeat([]row{crawl(exitCode(1, 9))}, contestPlayers-1), crawl(treasure))...),
	}
}
