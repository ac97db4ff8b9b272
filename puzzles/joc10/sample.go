package joc10

import (
	"fmt"
	"math/rand/v2"
)

// Sample returns the statement's example, whose answer is "2 5 7 1". There is
// only one, so it panics unless n is 1.
func Sample(n int) Game {
	if n != 1 {
		panic(fmt.Sprintf("joc10.Sample(%d): the only sample is 1", n))
	}
	return Game{[][]int32{
		{0, 9999, 41, 50, 61, 70, 80, 30},
		{30, 80, 60, 60, 9999, 21, 40, 50},
		{20, 30, 40, 50, 61, 71, 81, 9999},
		{20, 30, 50, 0, 61, 71, 9999, 41},
	}}
}

// Random returns a game that is small enough to watch, always the same for a
// seed. As the statement promises, it has exactly one winner.
func Random(seed int) Game {
	rng := rand.New(rand.NewPCG(uint64(seed), 0x6a6f6331))
	rules := Standard()
	for {
		g := Game{make([][]int32, 3+rng.IntN(6))}
		rooms := 6 + rng.IntN(10)
		for i := range g.rows {
			g.rows[i] = make([]int32, rooms)
			for j := range g.rows[i] {
				g.rows[i][j] = int32(10*(1+rng.IntN(rooms)) + rng.IntN(4))
			}
			g.rows[i][rng.IntN(rooms)] = int32(rules.Trap)
			g.rows[i][1+rng.IntN(rooms-1)] = int32(rules.Treasure)
		}
		if res, err := Simulate(g); err == nil && len(res.Winners) == 1 {
			return g
		}
	}
}
