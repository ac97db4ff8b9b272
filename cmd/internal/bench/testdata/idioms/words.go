// Strings: joining, comparing, counting in a map, and sorting by a function.
package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

func main() {
	counts, seed := map[string]int{}, 1
	for range 200_000 {
		word := ""
		for range 4 {
			seed = seed * 48271 % 2147483647
			word += string(rune('a' + seed%12))
		}
		if word < "k" && !strings.HasSuffix(word, "ab") {
			counts[word]++
		}
	}
	words := slices.Collect(maps.Keys(counts))
	slices.SortFunc(words, func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	var text strings.Builder
	for _, word := range words {
		for i := len(word) - 1; i >= 0; i-- {
			text.WriteByte(word[i])
		}
	}
	fmt.Println(len(words), text.String()[:20])
}
