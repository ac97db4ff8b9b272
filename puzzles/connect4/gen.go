package connect4

import (
	"fmt"
	"math/rand/v2"

	"puzzlelab/puzzles/internal/shrink"
)

// promisedMoves is the longest answer in the contest's tests.
const promisedMoves = 7

// generate returns a board whose answer has as many moves as size allows.
// Answers have an odd length, since player 1 moves first and last.
func generate(random *rand.Rand, size int) string {
	if size == 0 {
		size = 1 + random.IntN(promisedMoves+1)
	}
	want := size - 1 + size%2
	// Long answers are too rare to be met by chance, so a board is changed a
	// disc at a time for as long as its answer gets no shorter.
	changes := 0
	if want >= promisedMoves {
		changes = 30 * want
	}
	for {
		b := scattered(random)
		length := answerLength(b)
		for range changes {
			if length == 0 || length >= want {
				break
			}
			col := 1 + random.IntN(b.Cols())
			next, err := b.With(1+random.IntN(b.Height(col)+1), col, Player(random.IntN(3)))
			if err != nil {
				continue
			}
			if n := answerLength(next); length <= n && n <= want {
				b, length = next, n
			}
		}
		if length == want {
			return b.String()
		}
	}
}

// scattered returns a board with no four. Half are as a game would leave them;
// on the others one player has more discs, which the statement allows.
func scattered(random *rand.Rand) Board {
	b := Empty()
	discs := random.IntN(b.Rows() * b.Cols())
	if random.IntN(2) == 0 {
		for range discs / 2 {
			b.addRound(random.IntN)
		}
		return b
	}
	share := 3 + random.IntN(6) // of player 2, in tenths
	for range discs {
		p, col := Player1, 1+random.IntN(b.Cols())
		if random.IntN(10) < share {
			p = Player2
		}
		if next, err := b.With(b.Height(col)+1, col, p); err == nil && next.Winner() == Nobody {
			b = next
		}
	}
	return b
}

// answerLength returns the number of moves in a board's answer, or 0 if it has none.
func answerLength(b Board) int {
	s, err := Solve(b)
	if err != nil {
		return 0
	}
	return len(s.Moves)
}

func validate(input string) (string, error) {
	b, err := Parse(input)
	if err != nil {
		return "", err
	}
	if n := answerLength(b); n == 0 || n > promisedMoves {
		return b.String(), fmt.Errorf("the statement promises a win within %d moves", promisedMoves)
	}
	return b.String(), nil
}

// shrinkBoard offers the board with fewer discs, or with its discs further left.
func shrinkBoard(input string) (edits []func() string) {
	b, err := Parse(input)
	if err != nil {
		return nil
	}
	// redraw gives each cell the disc that from returns for it.
	redraw := func(from func(row, col int) Player) {
		edits = append(edits, func() string {
			var text []byte
			for row := b.Rows(); row >= 1; row-- {
				for col := 1; col <= b.Cols(); col++ {
					text = append(text, '0'+byte(from(row, col)))
				}
				text = append(text, '\n')
			}
			return string(text[:len(text)-1])
		})
	}
	cut := func(firstCol, lastCol, firstRow, rows int) {
		redraw(func(row, col int) Player {
			if firstCol <= col && col <= lastCol && row >= firstRow {
				row += rows
			}
			return b.Cell(row, col)
		})
	}
	for from, to := range shrink.Runs(b.Cols()) {
		cut(from+1, to, 1, b.Rows())
	}
	for row := b.Rows(); row >= 1; row-- {
		cut(1, b.Cols(), row, 1)
	}
	redraw(func(row, col int) Player { return b.Cell(row, col+1) })
	for col := 1; col <= b.Cols(); col++ {
		for row := 1; row <= b.Height(col); row++ {
			cut(col, col, row, b.Rows())
			cut(col, col, row, 1)
		}
	}
	return edits
}
