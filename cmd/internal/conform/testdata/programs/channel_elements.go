package main

import "fmt"

type rgb [3]uint8

// pass sends values to a goroutine and back, and then reads the closed channel.
func pass[T comparable](values ...T) {
	for _, room := range []int{0, 2} {
		there, back := make(chan T, room), make(chan T, room)
		go func() {
			defer close(back)
			for v := range there {
				back <- v
			}
		}()
		same := 0
		for i := range 150 {
			there <- values[i%len(values)]
			if <-back == values[i%len(values)] {
				same++
			}
		}
		close(there)
		last, ok := <-back
		fmt.Printf("%T %d %v %v\n", last, same, last, ok)
	}
}

func main() {
	pass(struct{}{})
	pass(true, false)
	pass[int8](-1, 0, 5)
	pass[uint16](65535, 1)
	pass(rgb{1, 2, 3}, rgb{255, 255, 255})
	pass[float32](-1.5, 2)
	pass(-1, 1<<62)
	pass(new(int), nil)
	pass("a", "bc")
	pass[any](1, "a", nil)

	defer func() { fmt.Println(recover()) }()
	stuck := make(chan int)
	go close(stuck)
	stuck <- 1
}
