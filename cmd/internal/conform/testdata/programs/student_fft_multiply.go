// Multiplies polynomials by the fast Fourier transform.
package main

import (
	"fmt"
	"math"
	"math/bits"
	"math/cmplx"
)

func fft(a []complex128, sign float64) {
	n := len(a)
	for i := range a {
		if j := int(bits.Reverse(uint(i)) >> (bits.UintSize - bits.Len(uint(n-1)))); i < j {
			a[i], a[j] = a[j], a[i]
		}
	}
	for len := 2; len <= n; len <<= 1 {
		step := cmplx.Exp(2i * math.Pi * complex(sign/float64(len), 0))
		for i := 0; i < n; i += len {
			for j, w := i, 1+0i; j < i+len/2; j, w = j+1, w*step {
				a[j], a[j+len/2] = a[j]+w*a[j+len/2], a[j]-w*a[j+len/2]
			}
		}
	}
}
func multiply(ps ...[]int) (out []int) {
	const n = 64
	var total [n]complex128
	size := 1
	for k, p := range ps {
		var a [n]complex128
		for i, c := range p {
			a[i] = complex(float64(c), 0)
		}
		fft(a[:], 1)
		if size += len(p) - 1; k == 0 {
			total = a
			continue
		}
		for i := range total {
			total[i] *= a[i]
		}
	}
	fft(total[:], -1)
	for _, c := range total[:size] {
		out = append(out, int(math.Floor(real(c/n)+.5)))
	}
	return
}
func main() {
	die := []int{0, 1, 1, 1, 1, 1, 1}
	fmt.Println(multiply(die, die, die, die))
	fmt.Println(multiply([][]int{{-1, 1}, {1, 1}, {1, 0, 1}}...))
}
