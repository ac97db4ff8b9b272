//go:build ignore

// Wrong: it never asks whether player 2 has made a four on the way.
package main

import "fmt"

var columns [7][]byte // bottom disc first

func mine(c, r int) bool {
	return 0 <= c && c < 7 && 0 <= r && r < len(columns[c]) && columns[c][r] == '1'
}

func wins(c int) bool {
	r := len(columns[c]) - 1
	for _, d := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		n := 1
		for _, way := range []int{1, -1} {
			for i := way; mine(c+i*d[0], r+i*d[1]); i += way {
				n++
			}
		}
		if n >= 4 {
			return true
		}
	}
	return false
}

func play(moves string, limit int) bool {
	if len(moves) == limit {
		return wins(int(moves[limit-1]-'1')) && report(moves)
	}
	for c, column := range columns {
		if len(column) < 6 {
			columns[c] = append(column, "12"[len(moves)%2])
			if play(moves+string(rune('1'+c)), limit) {
				return true
			}
			columns[c] = column
		}
	}
	return false
}

func report(moves string) bool {
	fmt.Println(moves)
	return true
}

func main() {
	for range 6 {
		var row string
		fmt.Scan(&row)
		for c := range columns {
			if row[c] != '0' {
				columns[c] = append([]byte{row[c]}, columns[c]...)
			}
		}
	}
	for limit := 1; !play("", limit); limit += 2 {
	}
}
