package connect4_test

import (
	"math/rand/v2"
	"testing"

	"puzzlelab/puzzles/connect4"
)

func TestPlayIsOneDropAfterAnother(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		r := connect4.Standard()
		r.Rows, r.Cols, r.First = 1+rng.IntN(connect4.MaxSize), 1+rng.IntN(9), connect4.Player(rng.IntN(3))
		r.Connect = min(1+rng.IntN(5), max(r.Rows, r.Cols))
		want, wantErr := r.Empty()
		var moves []byte
		for n := rng.IntN(30); len(moves) < n && wantErr == nil; {
			col := 1 + rng.IntN(r.Cols)
			moves = append(moves, '0'+byte(col))
			want, wantErr = want.Drop(col)
		}
		got, err := r.FromMoves(string(moves))
		if got != want || (err == nil) != (wantErr == nil) {
			t.Fatalf("%dx%d, connect %d, moves %s: got\n%v\n%v, want\n%v\n%v", r.Rows, r.Cols, r.Connect, moves, got, err, want, wantErr)
		}
	}
}
