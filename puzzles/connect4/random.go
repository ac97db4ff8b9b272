package connect4

import (
	"fmt"
	"math/rand/v2"
)

// Sample returns one of the statement's three boards, counting from 1. Their
// answers are 4, 677 and 131. It panics if there is no such sample.
func Sample(n int) Board {
	samples := [...]string{
		"0000000 0200201 0100101 0110201 0220102 0112101",
		"0000000 2000000 1000000 2012000 2021100 2121220",
		"0000000 0000000 1000000 1010021 2022021 2112212",
	}
	if n < 1 || n > len(samples) {
		panic(fmt.Sprintf("connect4: there is no sample %d: choose from 1 to %d", n, len(samples)))
	}
	b, err := Parse(samples[n-1])
	if err != nil {
		panic(err)
	}
	return b
}

// Random returns a standard board from a game of random moves, anywhere from
// empty to nearly full, with no winner and with player 1 to move. The same seed
// always gives the same board. Player 1 may have no way to win on it.
func Random(seed int) Board { return Standard().random(seed) }

// Random is like the function [Random], for a board of these rules. It does not
// call the hooks.
func (r Rules) Random(seed int) (Board, error) {
	if err := r.Validate(); err != nil {
		return Board{}, err
	}
	return r.random(seed), nil
}

func (r Rules) random(seed int) Board {
	// PCG's own output is fixed for ever; that of rand.Rand's methods need not be.
	source := rand.NewPCG(uint64(seed), 4)
	below := func(n int) int { return int(source.Uint64() % uint64(n)) }
	b := Board{shape: r.shape(), second: r.First == Player2}
	for range below((r.Rows*r.Cols + 1) / 2) {
		if !b.addRound(below) {
			break
		}
	}
	return b
}

// addRound makes a quiet move for each player, or for neither if one has none.
func (b *Board) addRound(below func(n int) int) bool {
	next := *b
	for range 2 {
		if !next.addQuietly(below) {
			return false
		}
	}
	*b = next
	return true
}

// addQuietly makes a random move that makes no line, and reports whether there was one.
func (b *Board) addQuietly(below func(n int) int) bool {
	var untried [MaxSize]int
	for c := range untried {
		untried[c] = c
	}
	for n := b.Cols(); n > 0; n-- {
		i := below(n)
		m := Move{Player: b.Turn(), Row: b.height(untried[i]) + 1, Col: untried[i] + 1}
		if after := *b; m.Row <= b.Rows() && !after.add(m) {
			*b = after
			return true
		}
		untried[i] = untried[n-1]
	}
	return false
}
