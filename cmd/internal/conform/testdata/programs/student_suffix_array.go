// The longest repeated substring, by a suffix array and by hashing.
package main

import (
	"fmt"
	"sort"
)

func main() {
	s := "mississippi missed a mississippian"
	n := len(s)
	sa, rank, tmp := make([]int, n), make([]int, n), make([]int, n)
	for i := range sa {
		sa[i], rank[i] = i, int(s[i])
	}
	for k := 1; k < n; k *= 2 {
		key := func(i int) (p struct{ a, b int }) {
			if p.a, p.b = rank[i], -1; i+k < n {
				p.b = rank[i+k]
			}
			return
		}
		sort.Slice(sa, func(i, j int) bool { x, y := key(sa[i]), key(sa[j]); return x.a < y.a || x.a == y.a && x.b < y.b })
		tmp[sa[0]] = 0
		for i := 1; i < n; i++ {
			if tmp[sa[i]] = tmp[sa[i-1]]; key(sa[i]) != key(sa[i-1]) {
				tmp[sa[i]]++
			}
		}
		rank, tmp = tmp, rank
	}
	best := ""
	for i, h := 0, 0; i < n; i, h = i+1, max(h-1, 0) {
		if rank[i] == 0 {
			continue
		}
		for j := sa[rank[i]-1]; max(i, j)+h < n && s[i+h] == s[j+h]; h++ {
		}
		if h > len(best) {
			best = s[i:][:h]
		}
	}
	fmt.Printf("%v\n%q\n", sa, best)
	hash, pow := []uint64{14695981039346656037}, []uint64{1}
	for i := range len(s) {
		hash, pow = append(hash, hash[i]*1099511628211+uint64(s[i])), append(pow, pow[i]*1099511628211)
	}
	fmt.Println(hash[n], sort.Search(n, func(l int) bool {
		seen := map[uint64]bool{}
		for i := l; i <= n; i++ {
			if h := hash[i] - hash[i-l]*pow[l]; seen[h] {
				return false
			} else {
				seen[h] = true
			}
		}
		return true
	})-1)
}
