package connect4_test

import (
	"slices"

	"puzzlelab/puzzles/connect4"
)

// naive plays the game on a plain grid and shares no code with the package.
type naive struct {
	rules  connect4.Rules
	grid   [][]int // by column, from the bottom
	allow  func(n *naive, player, row, col int) bool
	win    func(n *naive, player, row, col int) bool
	failed map[string]bool
	path   []int
}

func newNaive(r connect4.Rules, b connect4.Board) *naive {
	n := &naive{rules: r, grid: make([][]int, r.Cols), win: (*naive).makesLine}
	for c := range n.grid {
		for row := 1; b.Cell(row, c+1) != connect4.Nobody; row++ {
			n.grid[c] = append(n.grid[c], int(b.Cell(row, c+1)))
		}
	}
	return n
}

func (n *naive) at(row, col int) int {
	if n.rules.Cylinder {
		col = ((col-1)%n.rules.Cols+n.rules.Cols)%n.rules.Cols + 1
	}
	if col < 1 || col > n.rules.Cols || row < 1 || row > len(n.grid[col-1]) {
		return 0
	}
	return n.grid[col-1][row-1]
}

// makesLine tries every window of Connect cells that holds the disc.
func (n *naive) makesLine(player, row, col int) bool {
	k := n.rules.Connect
	for _, d := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		if d[0] == 0 && k > n.rules.Cols {
			continue
		}
		for start := 1 - k; start <= 0; start++ {
			i := start
			for i < start+k && n.at(row+i*d[0], col+i*d[1]) == player {
				i++
			}
			if i == start+k {
				return true
			}
		}
	}
	return false
}

func (n *naive) key() string {
	var key []byte
	for _, column := range n.grid {
		for _, p := range column {
			key = append(key, byte(p))
		}
		key = append(key, 0)
	}
	return string(key)
}

// shortestWins returns the first most of the shortest wins, in order.
func (n *naive) shortestWins(first connect4.Player, most int) [][]int {
	room := n.rules.Rows * n.rules.Cols
	for _, column := range n.grid {
		room -= len(column)
	}
	if n.rules.MaxMoves > 0 {
		room = min(room, n.rules.MaxMoves)
	}
	var wins [][]int
	for depth := 1; depth <= room && wins == nil; depth++ {
		if (depth%2 == 1) == (first == n.rules.Winner) {
			n.failed = map[string]bool{}
			n.search(int(first), depth, most, &wins)
		}
	}
	return wins
}

func (n *naive) search(player, left, most int, wins *[][]int) {
	key, before := n.key(), len(*wins)
	if n.failed[key] {
		return
	}
	for col := 1; col <= n.rules.Cols && len(*wins) < most; col++ {
		row := len(n.grid[col-1]) + 1
		if row > n.rules.Rows || n.allow != nil && !n.allow(n, player, row, col) {
			continue
		}
		n.grid[col-1], n.path = append(n.grid[col-1], player), append(n.path, col)
		switch won := n.win(n, player, row, col); {
		case won && player == int(n.rules.Winner):
			*wins = append(*wins, slices.Clone(n.path))
		case !won && left > 1:
			n.search(3-player, left-1, most, wins)
		}
		n.grid[col-1], n.path = n.grid[col-1][:row-1], n.path[:len(n.path)-1]
	}
	n.failed[key] = len(*wins) == before
}

// plain is iterative deepening with a visited set, on the usual bitboard of the
// standard game. It is the yardstick for speed, so it is written to be quick.
func plain(b connect4.Board) string {
	var mover, filled uint64
	for col := range 7 {
		for row := range b.Height(col + 1) {
			filled |= 1 << (7*col + row)
			if b.Cell(row+1, col+1) == connect4.Player1 {
				mover |= 1 << (7*col + row)
			}
		}
	}
	seen := map[uint64]struct{}{}
	var search func(mover, filled uint64, left int) string
	search = func(mover, filled uint64, left int) string {
		if left > 1 {
			if _, ok := seen[mover+filled]; ok {
				return ""
			}
			seen[mover+filled] = struct{}{}
		}
		for col := range 7 {
			cell := (filled + 1<<(7*col)) & (63 << (7 * col))
			switch won := hasFour(mover | cell); {
			case cell == 0:
			case won && left == 1:
				return "1234567"[col : col+1]
			case !won && left > 1:
				if rest := search(filled^mover, filled|cell, left-1); rest != "" {
					return "1234567"[col:col+1] + rest
				}
			}
		}
		return ""
	}
	for depth := 1; depth <= 42-b.Discs(); depth += 2 {
		clear(seen)
		if moves := search(mover, filled, depth); moves != "" {
			return moves
		}
	}
	return "none"
}

func hasFour(discs uint64) bool {
	up, across, rising, falling := discs&(discs>>1), discs&(discs>>7), discs&(discs>>8), discs&(discs>>6)
	return up&(up>>2)|across&(across>>14)|rising&(rising>>16)|falling&(falling>>12) != 0
}
