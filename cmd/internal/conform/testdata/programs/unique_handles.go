package main

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"unique"
)

type cell struct {
	row  int
	name string
}

func main() {
	a, b := unique.Make(cell{1, "aa"}), unique.Make(cell{1, strings.Repeat("a", 2)})
	runtime.GC()
	counts := map[unique.Handle[cell]]int{a: 1}
	counts[b]++
	counts[unique.Make(cell{2, "aa"})]++
	fmt.Println(a == b, a == unique.Make(b.Value()), a.Value(), len(counts), counts[a])
	fmt.Println(unique.Make[any](1) == unique.Make[any](1), unique.Make[any](nil).Value(), unique.Make(math.NaN()) == unique.Make(math.NaN()))
	fmt.Println(unique.Make(struct{}{}) == unique.Make(struct{}{}))

	var valuer interface{ Value() string } = unique.Make("worm")
	value := a.Value
	fmt.Printf("%s %v %T\n", valuer.Value(), value(), a)

	defer func() { fmt.Println(recover()) }()
	unique.Handle[int]{}.Value()
}
