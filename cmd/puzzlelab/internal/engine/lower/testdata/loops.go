package main

func sum(xs []int) (total int) {
	for _, x := range xs {
		total += x
	}
	return total
}

func gcd(a, b uint32) uint32 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func vowels(s string) (n int) {
	for _, r := range s {
		if r == 'a' || r == 'e' {
			n++
		}
	}
	return n
}

func main() {}
