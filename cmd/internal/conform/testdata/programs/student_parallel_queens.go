// Counts placings of queens, with a goroutine for each first column.
package main

import (
	"flag"
	"fmt"
	"sync"
	"sync/atomic"
)

var n = flag.Int("n", 8, "size of the board")

type tally struct {
	sync.Mutex
	byColumn map[int]int
	nodes    atomic.Int64
}

func (t *tally) place(cols, left, right uint) (ways int) {
	t.nodes.Add(1)
	all := uint(1)<<*n - 1
	if cols == all {
		return 1
	}
	for free := all &^ (cols | left | right); free > 0; free &= free - 1 {
		b := free & -free
		ways += t.place(cols|b, (left|b)<<1, (right|b)>>1)
	}
	return
}
func main() {
	flag.Parse()
	t := tally{byColumn: map[int]int{}}
	slots, done := make(chan struct{}, 3), make(chan int)
	for c := 0; c < *n; c++ {
		go func() {
			slots <- struct{}{}
			ways := t.place(1<<c, 2<<c, 1<<c>>1)
			<-slots
			t.Lock()
			defer t.Unlock()
			t.byColumn[c] = ways
			done <- ways
		}()
	}
	total := 0
	for range *n {
		total += <-done
	}
	fmt.Println(total, t.byColumn, t.nodes.Load())
}
