// Sorting records with a comparison that the library calls back.
package main

import (
	"fmt"
	"sort"
)

type entry struct{ score, id int }

func main() {
	entries := make([]entry, 60000)
	x := 1
	for i := range entries {
		x = x * 48271 % 2147483647
		entries[i] = entry{x % 1000, i}
	}
	sort.Slice(entries, func(i, j int) bool {
		if entries[i].score != entries[j].score {
			return entries[i].score > entries[j].score
		}
		return entries[i].id < entries[j].id
	})
	sum := 0
	for _, e := range entries {
		sum = (sum*31 + e.id) % 1000000007
	}
	fmt.Println(sum)
}
