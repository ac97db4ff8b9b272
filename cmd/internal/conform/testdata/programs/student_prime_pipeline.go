// A sieve of goroutines that a context shuts down.
package main

import (
	"context"
	"fmt"
	"sync"
)

var wg sync.WaitGroup

func stage(ctx context.Context, next func() (int, bool)) <-chan int {
	out := make(chan int)
	wg.Add(1)
	go func() {
		defer wg.Done()
		defer close(out)
		for n, ok := next(); ok; n, ok = next() {
			select {
			case out <- n:
			case <-ctx.Done():
				return
			}
		}
	}()
	return out
}
func main() {
	ctx, cancel := context.WithCancelCause(context.Background())
	n := 1
	ch := stage(ctx, func() (int, bool) { n++; return n, true })
	var primes []int
	for len(primes) < 40 {
		p, in := <-ch, ch
		primes = append(primes, p)
		ch = stage(ctx, func() (int, bool) {
			for n := range in {
				if n%p != 0 {
					return n, true
				}
			}
			return 0, false
		})
	}
	cancel(fmt.Errorf("%d are enough", len(primes)))
	wg.Wait()
	fmt.Println(primes, context.Cause(ctx), ctx.Err())
}
