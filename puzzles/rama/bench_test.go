package rama_test

import (
	"fmt"
	"testing"

	"puzzlelab/puzzles/rama"
)

// BenchmarkMoves reads and plays games in which the worm survives every move.
// The time per move should not depend on how many there are.
func BenchmarkMoves(b *testing.B) {
	const side = rama.MaxSide
	for _, game := range []struct {
		name  string
		rules rama.Rules
		side  int
		move  func(i int) rama.Move
	}{
		{"pascal", rama.Pascal(), 49, func(i int) rama.Move { return rama.Move{Dir: rama.East - rama.Direction(i%2), Distance: 48} }},
		{"far", rama.Standard(), side, func(i int) rama.Move {
			return rama.Move{Dir: [...]rama.Direction{rama.East, rama.South, rama.West, rama.North}[i%4], Distance: side - 1}
		}},
		// The body lies in rows side by side, half of all moves long.
		{"folded", rama.Standard(), side, func(i int) rama.Move {
			return rama.Move{Dir: [...]rama.Direction{rama.East, rama.South, rama.West, rama.South}[i%4], Distance: 3 - i%2*2}
		}},
	} {
		for _, count := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprint(game.name, "/", count), func(b *testing.B) {
				moves := make([]rama.Move, count)
				for i := range moves {
					moves[i] = game.move(i)
				}
				text := must(rama.New(game.side, game.side, rama.Cell{Row: 1, Col: 1}, []rama.Cell{{Row: 9, Col: 9}}, moves)).String()
				for b.Loop() {
					if res := must(game.rules.Simulate(must(rama.Parse(text)))); res.Length != count+1 {
						b.Fatal(res.State)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/move")
			})
		}
	}
}
