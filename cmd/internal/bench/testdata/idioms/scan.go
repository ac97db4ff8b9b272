// A contest's input and output: fmt.Fscan from a bufio.Reader, fmt.Fprintln to a bufio.Writer.
package main

import (
	"bufio"
	"bytes"
	"fmt"
)

func main() {
	const n = 300_000
	var text bytes.Buffer
	out := bufio.NewWriter(&text)
	for i := range n {
		fmt.Fprintln(out, i*7919%1000003, i%97)
	}
	out.Flush()
	in := bufio.NewReader(&text)
	total := 0
	for range n {
		var a, b int
		fmt.Fscan(in, &a, &b)
		total += a * b
	}
	fmt.Println(total)
}
