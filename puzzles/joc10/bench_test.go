package joc10_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"puzzlelab/puzzles/joc10"
)

// BenchmarkContestSize times the parts of a 400x900 game in which everyone goes
// through all the rooms and nobody wins.
func BenchmarkContestSize(b *testing.B) {
	rng, codes := rand.New(rand.NewPCG(1, 1)), make([][]int, 400)
	for i := range codes {
		codes[i] = make([]int, 900)
		room := 1
		for _, next := range rng.Perm(899) {
			codes[i][room-1], room = 10*(next+2)+rng.IntN(10), next+2
		}
	}
	g := must(joc10.New(codes))
	text := g.String()
	b.Run("parse", func(b *testing.B) {
		for b.Loop() {
			must(joc10.Parse(text))
		}
	})
	b.Run("simulate", func(b *testing.B) {
		for b.Loop() {
			_, _ = joc10.Simulate(g)
		}
	})
	b.Run("stream", func(b *testing.B) {
		for b.Loop() {
			must(joc10.Task().Presets[0].Solve(b.Context(), "", strings.NewReader(text)))
		}
	})
}
