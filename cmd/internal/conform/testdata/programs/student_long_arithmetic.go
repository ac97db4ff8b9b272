// Long arithmetic by hand, checked against math/big.
package main

import (
	"fmt"
	"math/big"
	"strings"
)

const base = 1e9

type Long []uint32

func (a Long) Mul(b Long) Long {
	c := make(Long, len(a)+len(b))
	for i, x := range a {
		var carry uint64
		for j := 0; j < len(b) || carry > 0; j++ {
			if carry += uint64(c[i+j]); j < len(b) {
				carry += uint64(x) * uint64(b[j])
			}
			c[i+j], carry = uint32(carry%base), carry/base
		}
	}
	for len(c) > 1 && c[len(c)-1] == 0 {
		c = c[:len(c)-1]
	}
	return c
}
func (a Long) String() string {
	var sb strings.Builder
	fmt.Fprint(&sb, a[len(a)-1])
	for i := len(a) - 2; i >= 0; i-- {
		fmt.Fprintf(&sb, "%09d", a[i])
	}
	return sb.String()
}
func main() {
	f := Long{1}
	for i := range uint32(60) {
		f = f.Mul(Long{i + 1})
	}
	fmt.Println(f, f.String() == new(big.Int).MulRange(1, 60).String())
	var fib [101]big.Int
	fib[1].SetInt64(1)
	for i := 2; i < len(fib); i++ {
		fib[i].Add(&fib[i-1], &fib[i-2])
	}
	phi := new(big.Rat).SetFrac(&fib[100], &fib[99])
	fmt.Printf("%d %x %s\n", &fib[100], &fib[100], phi.FloatString(30))
	m := big.NewInt(1)
	fmt.Println(m.Sub(m.Lsh(m, 89), big.NewInt(1)).ProbablyPrime(0), m)
}
