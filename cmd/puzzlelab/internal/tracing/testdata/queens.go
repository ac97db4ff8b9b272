package main

import "fmt"

const n = 4

var board [n][n]bool

func safe(row, col int) bool {
	for r := range row {
		for c := range n {
			if board[r][c] && (c == col || row-r == c-col || row-r == col-c) {
				return false
			}
		}
	}
	return true
}

func place(row int) bool {
	if row == n {
		return true
	}
	for col := range n {
		if safe(row, col) {
			board[row][col] = true
			if place(row + 1) {
				return true
			}
			board[row][col] = false
		}
	}
	return false
}

func main() {
	fmt.Println(place(0))
}
