// The body is a queue, with a grid that marks its cells.
package main

import (
	"bufio"
	"fmt"
	"os"
)

type cell struct{ row, col int }

func main() {
	in := bufio.NewReader(os.Stdin)
	var rows, cols, count int
	var head cell
	fmt.Fscan(in, &rows, &cols, &head.row, &head.col, &count)
	var rock, marked [51][51]bool
	for range count {
		var c cell
		fmt.Fscan(in, &c.row, &c.col)
		rock[c.row][c.col] = true
	}
	body, owed := []cell{head}, 0
	var left []cell
	marked[head.row][head.col] = true
	dead := rock[head.row][head.col]
	fmt.Fscan(in, &count)
	for ; count > 0 && !dead; count-- {
		var way, steps int
		fmt.Fscan(in, &way, &steps)
		if steps == 0 {
			if len(left) > 0 {
				back := left[len(left)-1]
				left = left[:len(left)-1]
				body = append([]cell{back}, body...)
				marked[back.row][back.col] = true
			} else {
				owed++
			}
		}
		for ; steps > 0 && !dead; steps-- {
			head.row += [5]int{0, -1, 1, 0, 0}[way]
			head.col += [5]int{0, 0, 0, -1, 1}[way]
			dead = head.row < 1 || head.col < 1 || head.row > rows || head.col > cols || rock[head.row][head.col]
			grows := steps == 1 && !dead
			if owed > 0 && !grows {
				owed--
				grows = true
			}
			if !grows {
				tail := body[0]
				body = body[1:]
				left = append(left, tail)
				marked[tail.row][tail.col] = false
				for _, c := range body {
					if c == tail { // a move of distance 0 can lay the tail on the body
						marked[tail.row][tail.col] = true
					}
				}
			}
			if marked[head.row][head.col] {
				dead = true
			}
			marked[head.row][head.col] = true
			body = append(body, head)
		}
	}
	fmt.Println(len(body)+owed, head.row, head.col, body[0].row, body[0].col)
}
