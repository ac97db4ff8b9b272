package main

import "fmt"

// Five times over a table of 100 by 100, at two steps for each cell.
func main() {
	const n = 100
	paths := make([][]int, n+1)
	for i := range paths {
		paths[i] = make([]int, n+1)
	}
	for round := range 5 {
		for i := 1; i <= n; i++ {
			for j := 1; j <= n; j++ {
				paths[i][j] = (paths[i-1][j] + paths[i][j-1] + round + 1) % 1000003
			}
		}
	}
	fmt.Println(paths[n][n])
}
