// Package sort stands in for a part of the standard sort.
package sort

// Search returns the first index below n for which holds is true, or n.
func Search(n int, holds func(int) bool) int {
	low := 0
	for high := n; low < high; {
		if middle := low + (high-low)>>1; holds(middle) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}
