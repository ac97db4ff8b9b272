// 100,000 goroutines that all wait at once.
package main

import "fmt"

func main() {
	const n = 100_000
	ready, start, results := make(chan bool), make(chan bool), make(chan int)
	for i := range n {
		go func() {
			ready <- true
			<-start
			results <- i
		}()
	}
	for range n {
		<-ready
	}
	close(start)
	total := 0
	for range n {
		total += <-results
	}
	fmt.Println(total)
}
