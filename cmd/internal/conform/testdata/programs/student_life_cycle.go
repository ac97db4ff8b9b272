// The game of life on a torus, run until a position comes again.
package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

const H, W = 6, 8

type Cell bool
type World [H][W]Cell

func (c Cell) Format(f fmt.State, _ rune) {
	io.WriteString(f, map[Cell]string{true: "#", false: "."}[c])
}
func (w *World) at(r, c int) int {
	if w[(r%H+H)%H][(c%W+W)%W] {
		return 1
	}
	return 0
}
func (w *World) step() {
	old := *w
	for r, row := range *w {
		for c, alive := range row {
			n := -old.at(r, c)
			for d := 0; d < 9; d++ {
				n += old.at(r+d/3-1, c+d%3-1)
			}
			switch n {
			case 2:
				if !alive {
					break
				}
				fallthrough
			case 3:
				w[r][c] = true
			default:
				w[r][c] = false
			}
		}
	}
}
func main() {
	data, _ := io.ReadAll(os.Stdin)
	var w World
	for r, line := range bytes.Fields(data) {
		for c := range line {
			w[r][c] = line[c] == '#'
		}
	}
	seen := map[World]int{}
	for t := 1; seen[w] == 0; t++ {
		seen[w] = t
		w.step()
	}
	fmt.Println("starts at", seen[w]-1, "period", len(seen)+1-seen[w])
	for _, row := range w {
		fmt.Println(row)
	}
}
