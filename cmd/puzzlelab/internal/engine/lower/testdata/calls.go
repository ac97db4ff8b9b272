package main

import (
	"math"
	"sort"
	"strings"
)

func abs(x int) int {
	if x < 0 {
		return -x
	}
	return x
}

func inlined(a, b int) int { return abs(a - b) }

func library(s string, x float64) (string, float64) { return strings.ToUpper(s), math.Sqrt(x) }

func direct(s sort.IntSlice) bool { return s.Less(0, s.Len()-1) }

func dynamic(s sort.Interface, f func(int) int) int { return f(s.Len()) }

func deferred(memo *int) (result int) {
	defer func() { *memo = result }()
	return 7
}

func main() {}
