package assist

import "strings"

// Nearest returns the candidate that word most likely misspells, or "" if none
// is close. Case is ignored, and of equally close candidates the first wins.
func Nearest(word string, candidates []string) string {
	typed := []rune(strings.ToLower(word))
	// Allow one edit in every three letters; in shorter words, only the case.
	best, allowed := "", min(len(typed)/3, 3)
	for _, candidate := range candidates {
		other := []rune(strings.ToLower(candidate))
		if candidate == word || max(len(typed)-len(other), len(other)-len(typed)) > allowed {
			continue
		}
		if d := editDistance(typed, other); d <= allowed {
			best, allowed = candidate, d-1
		}
	}
	return best
}

// editDistance counts the letters that must be added, dropped, changed or swapped with
// their neighbour to turn a into b.
func editDistance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			cost := old[j]
			if a[i] != b[j] {
				cost = 1 + min(old[j], old[j+1], row[j])
			}
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				cost = min(cost, older[j-1]+1)
			}
			row[j+1] = cost
		}
	}
	return row[len(b)]
}
