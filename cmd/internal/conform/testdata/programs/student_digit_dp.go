// Digit counting and edit distance through one generic memoiser.
package main

import (
	"fmt"
	"strconv"
)

func memoize[K comparable, V any](f func(self func(K) V, k K) V) func(K) V {
	cache := make(map[K]V)
	var self func(K) V
	self = func(k K) V {
		if _, ok := cache[k]; !ok {
			cache[k] = f(self, k)
		}
		return cache[k]
	}
	return self
}
func count(limit int64) uint64 {
	type key struct {
		pos, rem int
		last     byte
		tight    bool
	}
	s := strconv.FormatInt(limit, 10)
	return memoize(func(self func(key) uint64, k key) (n uint64) {
		if k.pos == len(s) {
			return map[bool]uint64{true: 1}[k.rem == 0]
		}
		for d := byte('0'); d <= '9' && !(k.tight && d > s[k.pos]); d++ {
			if d != '3' || k.last != '1' {
				n += self(key{k.pos + 1, (k.rem*10 + int(d-'0')) % 7, d, k.tight && d == s[k.pos]})
			}
		}
		return
	})(key{tight: true})
}
func main() {
	fmt.Println(count(200), count(987654321012))
	edit := memoize(func(self func([2]string) int, k [2]string) int {
		switch a, b := k[0], k[1]; {
		case a == "", b == "":
			return len(a + b)
		case a[0] == b[0]:
			return self([2]string{a[1:], b[1:]})
		default:
			return 1 + min(self([2]string{a[1:], b}), self([2]string{a, b[1:]}), self([...]string{a[1:], b[1:]}))
		}
	})
	fmt.Println(edit([2]string{"intention", "execution"}), edit([2]string{1: "abc"}))
}
