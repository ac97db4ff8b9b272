// Package words helps to write the captions and messages of the puzzles.
package words

import "fmt"

// Count returns a number with its noun, as in "1 move" and "3 moves".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
