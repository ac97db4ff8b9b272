//go:build ignore

// Iterative deepening over bitboards, with a set of the positions that failed.
package main

import "fmt"

type position struct{ mover, other uint64 } // 7 bits a column, the top one always empty

func four(discs uint64) bool {
	for _, d := range [...]int{1, 6, 7, 8} {
		if pairs := discs & (discs >> d); pairs&(pairs>>(2*d)) != 0 {
			return true
		}
	}
	return false
}

func search(p position, left int, failed map[position]bool) string {
	if failed[p] {
		return ""
	}
	for c := range 7 {
		cell := ((p.mover | p.other) + 1<<(7*c)) & (63 << (7 * c))
		switch won := four(p.mover | cell); {
		case cell == 0:
		case won && left == 1:
			return fmt.Sprint(c + 1)
		case !won && left > 1:
			if rest := search(position{p.other, p.mover | cell}, left-1, failed); rest != "" {
				return fmt.Sprint(c+1) + rest
			}
		}
	}
	failed[p] = true
	return ""
}

func main() {
	var discs [3]uint64
	for r := 5; r >= 0; r-- {
		var row string
		fmt.Scan(&row)
		for c, cell := range row {
			discs[cell-'0'] |= 1 << (7*c + r)
		}
	}
	for limit := 1; limit <= 7; limit += 2 {
		if moves := search(position{discs[1], discs[2]}, limit, map[position]bool{}); moves != "" {
			fmt.Println(moves)
			return
		}
	}
}
