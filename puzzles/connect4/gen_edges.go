package connect4

import (
	"strings"

	"puzzlelab/puzzles/task"
)

// edgeCases returns a board for each thing that a solution can get wrong.
func edgeCases() []task.Test {
	tests := []task.Test{
		// Each direction, in the corners where a loop over the lines ends too soon.
		{Name: "row-bottom-left", Input: "0000000 0000000 0000000 0000000 0000000 1110000"},
		{Name: "column-bottom-left", Input: "0000000 0000000 0000000 1000000 1000000 1200000"},
		{Name: "column-top-right", Input: "0000000 0000001 0000001 0000001 0002202 2121102"},
		{Name: "rising-bottom-left", Input: "0000000 0000000 0001000 0012000 0012000 1121100"},
		{Name: "falling-top-left", Input: "0200000 1100000 1210001 2111001 1121012 2112011"},
		{Name: "falling-bottom-right", Input: "0000000 0000000 0000000 0000100 0000210 0001221"},
		{Name: "rising-top-right", Input: "0000001 0000012 0200112 0200222 2100211 1120211"},
		{Name: "row-top-right", Input: "0001011 0001021 0202022 0201221 0121211 2211222"},

		{Name: "two-wins-at-once", Input: "0000000 0000000 0000000 0000000 0000000 0011100"},
		{Name: "gap-makes-five", Input: "0000000 0000000 0000000 0000000 0000000 0110110"},
		{Name: "shortest-before-smallest", Input: "0000000 0000000 0000000 0000001 1000001 1000001"},
		{Name: "rows-do-not-wrap", Input: "0000000 0000000 0000000 0000000 0000000 1010001"},
		{Name: "rows-do-not-run-on", Input: "0000000 0000000 0000000 0000000 1000001 1200112"},
		{Name: "columns-do-not-run-on", Input: "0000000 1000000 1000000 2200000 1100000 2120000"},
		{Name: "player-2-must-not-win", Input: "0000000 0000000 0000000 1000000 1000000 2022000"},
		{Name: "player-1-moves-first", Input: "0000000 0000000 0000000 0000000 0001000 0001100"},
		{Name: "full-column", Input: "2000000 2000000 1000000 1000000 2000200 1020110"},
		{Name: "column-fills-up", Input: "0000000 2000000 1000000 2000000 1000000 2000001"},
		{Name: "last-free-cell", Input: "1110212 2211221 1122112 2211221 1122112 2211221"},
		{Name: "detour-round-player-2", Input: "0000000 0000000 0000000 0000000 0001100 0022200"},
		{Name: "most-moves-lose", Input: "0000000 0000000 0000000 2022000 2022000 2022201"},
		{Name: "seven-moves-crowded", Input: "2000000 2200000 1200000 2202220 2101222 2221222"},
		{Name: "line-ends-in-column-1", Input: "0000000 0000000 0000000 2000000 2000000 2000000"},
		{Name: "no-eighth-column", Input: "0000000 0000000 0000000 0000000 0000000 0002001"},
		{Name: "empty-board", Input: Empty().String()},
	}
	for i := range tests {
		tests[i].Input = strings.ReplaceAll(tests[i].Input, " ", "\n")
	}
	return tests
}
