package main

import "fmt"

type B[T any] struct{}

func F[A any]() {
	type L struct{}
	type M[X any] int
	fmt.Printf("%T %T %T %T\n", L{}, M[string](0), B[L]{}, B[M[L]]{})
}
func main() { type Q int; F[int](); F[Q](); fmt.Printf("%T %T\n", B[Q]{}, Q(0)) }
