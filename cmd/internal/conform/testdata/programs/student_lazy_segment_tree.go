// Range additions and range sums, with input read a byte at a time.
package main

import (
	"bufio"
	"fmt"
	"os"
)

const MAXN = 1e5 + 5

var (
	tree, lazy [4 * MAXN]int64
	in         = bufio.NewReaderSize(os.Stdin, 1<<16)
	out        = bufio.NewWriter(os.Stdout)
)

func ri() (n int) {
	c, _ := in.ReadByte()
	for c == ' ' || c == '\n' {
		c, _ = in.ReadByte()
	}
	if c == '-' {
		defer func() { n = -n }()
		c, _ = in.ReadByte()
	}
	for ; '0' <= c && c <= '9'; c, _ = in.ReadByte() {
		n = n*10 + int(c&15)
	}
	return
}
func apply(o, l, r int, v int64) { tree[o] += v * int64(r-l+1); lazy[o] += v }
func walk(o, l, r, a, b int, v int64) int64 {
	if b < l || r < a {
		return 0
	}
	if a <= l && r <= b {
		apply(o, l, r, v)
		return tree[o]
	}
	m := l + (r-l)>>1
	apply(o<<1, l, m, lazy[o])
	apply(o<<1|1, m+1, r, lazy[o])
	lazy[o] = 0
	defer func() { tree[o] = tree[o<<1] + tree[o<<1|1] }()
	return walk(o<<1, l, m, a, b, v) + walk(o<<1|1, m+1, r, a, b, v)
}
func main() {
	defer out.Flush()
	n, q := ri(), ri()
	for i := 1; i <= n; i++ {
		walk(1, 1, n, i, i, int64(ri()))
	}
	for ; q > 0; q-- {
		switch ri() {
		case 1:
			walk(1, 1, n, ri(), ri(), int64(ri()))
		default:
			fmt.Fprintln(out, walk(1, 1, n, ri(), ri(), 0))
		}
	}
}
