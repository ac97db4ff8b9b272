//go:build ignore

// The contest task solved from scratch, by iterative deepening on a plain
// array, and compared with the package on the samples and on random boards.
package main

import (
	"fmt"
	"os"
	"strconv"

	"puzzlelab/puzzles/connect4"
)

// A game has a border of empty cells all round, so that walking along a line
// always stops by itself. Row 1 is at the bottom.
type game struct {
	cell   [8][9]int
	height [8]int
}

// run counts the discs like the one at (row, col) that follow it in a direction.
func (g *game) run(row, col, up, right int) int {
	n := 0
	for r, c := row+up, col+right; g.cell[r][c] == g.cell[row][col]; r, c = r+up, c+right {
		n++
	}
	return n
}

func (g *game) makesFour(row, col int) bool {
	for _, d := range [4][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		if 1+g.run(row, col, d[0], d[1])+g.run(row, col, -d[0], -d[1]) >= 4 {
			return true
		}
	}
	return false
}

// search returns the smallest win for player 1 within left moves, or "".
func (g *game) search(player, left int) string {
	for col := 1; col <= 7; col++ {
		row := g.height[col] + 1
		if row > 6 {
			continue
		}
		g.cell[row][col], g.height[col] = player, row
		won, rest := g.makesFour(row, col), ""
		if !won && left > 1 {
			rest = g.search(3-player, left-1)
		}
		g.cell[row][col], g.height[col] = 0, row-1
		if won && player == 1 || rest != "" {
			return strconv.Itoa(col) + rest
		}
	}
	return ""
}

// solve looks as far as the contest needs: 7 moves.
func solve(b connect4.Board) string {
	var g game
	for col := 1; col <= 7; col++ {
		g.height[col] = b.Height(col)
		for row := 1; row <= 6; row++ {
			g.cell[row][col] = int(b.Cell(row, col))
		}
	}
	for limit := 1; limit <= 7; limit += 2 {
		if moves := g.search(1, limit); moves != "" {
			return moves
		}
	}
	return "none"
}

func main() {
	boards := []connect4.Board{connect4.Sample(1), connect4.Sample(2), connect4.Sample(3)}
	for seed := 1; seed <= 30; seed++ {
		boards = append(boards, connect4.Random(seed))
	}
	contest := connect4.Standard()
	contest.MaxMoves = 7
	for _, b := range boards {
		want, _ := contest.Solve(b) // with ErrNoWin, it prints as "none"
		if got := solve(b); got != want.String() {
			fmt.Printf("%v\nThe script says %s, but the package says %v.\n", b, got, want)
			os.Exit(1)
		}
	}
	fmt.Println("The script and the package agree on", len(boards), "boards.")
}
