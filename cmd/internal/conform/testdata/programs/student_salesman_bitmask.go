// The travelling salesman by memoised recursion over subsets.
package main

import (
	"fmt"
	"math"
)

const N, INF = 9, math.MaxInt32 / 2

var (
	memo   [1 << 16][16]int32
	choice [1 << N][N]int8
	dist   = distances()
	states int
)
var xs, ys = [N]float64{0, 4, 9, 2, 7, 5, 1, 8, 3}, [N]float64{0, 7, 1, 3, 8, 2, 9, 5, 6}

func distances() (d [N][N]int32) {
	for i := range N * N {
		d[i/N][i%N] = int32(math.Round(100 * math.Sqrt(math.Pow(xs[i/N]-xs[i%N], 2)+math.Pow(ys[i/N]-ys[i%N], 2))))
	}
	return
}
func tour(mask, at int) (best int32) {
	if mask == 1<<N-1 {
		return dist[at][0]
	}
	p := &memo[mask][at]
	if *p != 0 {
		return *p
	}
	defer func() { *p = best; states++ }()
	best = INF
	for to, d := range &dist[at] {
		if mask>>to&1 == 0 {
			if d += tour(mask|1<<to, to); d < best {
				best, choice[mask][at] = d, int8(to)
			}
		}
	}
	return best
}
func main() {
	fmt.Println(states, tour(1, 0), states)
	for mask, at := 1, int8(0); mask != 1<<N-1; mask |= 1 << at {
		at = choice[mask][at]
		fmt.Print(at, " ")
	}
	fmt.Println()
}
