package main

import (
	"fmt"
	"hash/fnv"
)

type integer interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64
}

// edges returns the values next to each power of two that bounds some type.
func edges[T integer]() (values []T) {
	for _, bit := range []int{0, 2, 7, 8, 15, 16, 31, 32, 63} {
		power := uint64(1) << bit
		values = append(values, T(power-1), T(power), T(power+1), T(-power))
	}
	return values
}

func digest[T integer]() {
	sum := fnv.New64()
	for _, x := range edges[T]() {
		fmt.Fprintln(sum, -x, ^x, x/3, x%3, x/7, x%10, x/64, x%64, x/127, x>>3, x<<5, x-1, x < 100, float64(x), float32(x))
		fmt.Fprintln(sum, int8(x), uint8(x), int16(x), uint32(x), int32(x), int64(x), uint64(x), int64(x)%1_000_000_007, int64(x)/4_294_967_295)
		for _, y := range edges[T]() {
			fmt.Fprintln(sum, x+y, x-y, x*y, x&y, x|y, x^y, x&^y, x < y, x <= y, x == y, min(x, y), max(x, y))
			if y != 0 {
				fmt.Fprintln(sum, x/y, x%y)
			}
			if y >= 0 {
				fmt.Fprintln(sum, x<<y, x>>y)
			}
		}
	}
	fmt.Printf("%T %x\n", T(0), sum.Sum64())
}

func at[T integer](index T) {
	defer func() {
		if p := recover(); p != nil {
			fmt.Printf("%T: %v\n", p, p)
		}
	}()
	var array [3]int
	array[1] = []int{1, 2, 3}[index]
}

func main() {
	digest[int]()
	digest[int8]()
	digest[int16]()
	digest[int32]()
	digest[int64]()
	digest[uint]()
	digest[uint8]()
	digest[uint16]()
	digest[uint32]()
	digest[uint64]()
	for i := range 200 {
		at(i % 3)
		at(int8(i % 3))
		at(uint64(i % 3))
	}
	at(1 << 61)
	at(int8(-1))
	at(uint64(1 << 63))
}
