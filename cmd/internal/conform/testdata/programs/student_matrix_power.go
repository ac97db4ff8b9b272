// Fibonacci numbers and shortest walks by one matrix power over two semirings.
package main

import "fmt"

const MOD = 1e9 + 7

type Ring[T any] interface {
	Add(T) T
	Mul(T) T
}
type Mint int64

func (a Mint) Add(b Mint) Mint { return (a + b) % MOD }
func (a Mint) Mul(b Mint) Mint { return a * b % MOD }

type Cost struct {
	n  int
	ok bool
}

func (a Cost) Add(b Cost) Cost {
	if !a.ok || b.ok && b.n < a.n {
		return b
	}
	return a
}
func (a Cost) Mul(b Cost) Cost { return Cost{a.n + b.n, a.ok && b.ok} }
func (a Cost) String() string {
	if !a.ok {
		return "-"
	}
	return fmt.Sprint(a.n)
}

type Mat[T Ring[T]] [3][3]T

func (a Mat[T]) Mul(b Mat[T]) (c Mat[T]) {
	for i := range a {
		for j := range b {
			for k := range c {
				c[i][j] = c[i][j].Add(a[i][k].Mul(b[k][j]))
			}
		}
	}
	return
}
func power[T interface{ Mul(T) T }](x T, e uint64) T {
	r := x
	for e--; e > 0; e, x = e>>1, x.Mul(x) {
		if e&1 == 1 {
			r = r.Mul(x)
		}
	}
	return r
}
func main() {
	fmt.Println(power(Mat[Mint]{{1, 1}, {1}}, 1e18)[0][1], power(Mint(3), MOD-2).Mul(3))
	g := Mat[Cost]{{1: {2, true}}, {0: {7, true}, 2: {1, true}}, {{3, true}}}
	for _, steps := range []uint64{1, 2, 1000} {
		fmt.Println(power(g, steps))
	}
}
