package rama

import (
	"fmt"
	"math/rand/v2"
)

// Sample returns example 1 or 2, and panics for another number. Both follow the
// picture in the statement, one forwards and one backwards. The picture has
// lost its start and its answer, so these are our reconstruction.
func Sample(n int) World {
	w := World{rows: 5, cols: 6, obstacles: []Cell{{3, 6}, {4, 2}, {4, 4}}}
	switch n {
	case 1:
		w.start, w.moves = Cell{1, 2}, []Move{{South, 2}, {East, 2}, {North, 1}, {West, 3}, {South, 3}, {East, 5}}
	case 2:
		w.start, w.moves = Cell{4, 6}, []Move{{South, 1}, {West, 5}, {North, 3}, {East, 3}, {South, 1}, {West, 2}}
	default:
		panic(fmt.Sprintf("rama.Sample(%d): the samples are 1 and 2", n))
	}
	w.blocked = newIndex(w.obstacles)
	return w
}

// Random returns a world within the statement's limits that is small enough to
// watch, always the same for a seed. The worm is careful for some moves and
// then takes its chances, so every ending occurs.
func Random(seed int) World {
	rng := rand.New(rand.NewPCG(uint64(seed), 0x72616d61))
	w := World{rows: 5 + rng.IntN(8), cols: 5 + rng.IntN(12)}
	anywhere := func() Cell { return Cell{1 + rng.IntN(w.rows), 1 + rng.IntN(w.cols)} }
	w.start = anywhere()
	for want := 1 + rng.IntN(w.rows*w.cols/12); len(w.obstacles) < want; {
		if c := anywhere(); c != w.start && !w.IsObstacle(c) {
			w.obstacles = append(w.obstacles, c)
			w.blocked = newIndex(w.obstacles)
		}
	}
	anyMove := func() Move { return Move{North + Direction(rng.IntN(4)), 1 + rng.IntN(5)} }
	careful := 3 + rng.IntN(10)
	for tries := 0; len(w.moves) < careful && tries < 100; tries++ {
		w.moves = append(w.moves, anyMove())
		if res, err := Simulate(w); err != nil || res.Dead() {
			w.moves = w.moves[:len(w.moves)-1]
		}
	}
	for range rng.IntN(3) {
		w.moves = append(w.moves, anyMove())
	}
	return w
}
