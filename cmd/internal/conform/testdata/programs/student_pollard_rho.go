// Factors 64-bit numbers by Miller-Rabin and Pollard's rho.
package main

import (
	"fmt"
	"math"
	"math/bits"
)

var small = sieve(40)

func sieve(n int) (ps []uint64) {
	composite := make([]bool, n)
	for i := 2; i < n; i++ {
		if !composite[i] {
			ps = append(ps, uint64(i))
			for j := i * i; j < n; j += i {
				composite[j] = true
			}
		}
	}
	return
}
func mul(a, b, m uint64) uint64 { hi, lo := bits.Mul64(a, b); return bits.Rem64(hi, lo, m) }
func gcd[T ~uint64 | ~int](a, b T) T {
	if b == 0 {
		return a
	}
	return gcd(b, a%b)
}
func prime(n uint64) bool {
	s := bits.TrailingZeros64(n - 1)
bases:
	for _, a := range small {
		if n%a == 0 {
			return n == a
		}
		x := uint64(1)
		for e := (n - 1) >> s; e > 0; e, a = e/2, mul(a, a, n) {
			if e%2 == 1 {
				x = mul(x, a, n)
			}
		}
		if x == 1 {
			continue
		}
		for range s {
			if x == n-1 {
				continue bases
			}
			x = mul(x, x, n)
		}
		return false
	}
	return true
}
func factor(n uint64, into map[uint64]int) map[uint64]int {
	for _, p := range small {
		for ; n%p == 0; n /= p {
			into[p]++
		}
	}
	if n == 1 {
		return into
	} else if prime(n) {
		into[n]++
		return into
	}
	for c := uint64(1); ; c++ {
		f := func(x uint64) uint64 { return mul(x, x, n) + c }
		x, y, d := c, c, uint64(1)
		for d == 1 {
			x, y = f(x), f(f(y))
			d = gcd(max(x, y)-min(x, y), n)
		}
		if d != n {
			return factor(n/d, factor(d, into))
		}
	}
}
func main() {
	for _, n := range []uint64{math.MaxUint64, 1<<61 - 1, 3215031751, 1e18, 1000003 * 999983, 1<<63 + 1} {
		fmt.Println(n, factor(n, map[uint64]int{}))
	}
}
