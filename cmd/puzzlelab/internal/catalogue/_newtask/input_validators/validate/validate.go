// Validate reads an input, and exits with 42 if it keeps every promise of the
// statement. Be strict: stress shrinks a failing input for as long as this
// program accepts it.
package main

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

func main() {
	text, _ := io.ReadAll(os.Stdin)
	lines := strings.Split(string(text), "\n")
	if len(lines) != 3 || lines[2] != "" {
		reject("want two lines")
	}
	first := words(lines[0], 2)
	n := number(first[0], 2, 1000)
	number(first[1], 2, 2_000_000)
	for _, coin := range words(lines[1], n) {
		number(coin, 1, 1_000_000)
	}
	os.Exit(42)
}

// words returns the n words of a line, which has one space between each two.
func words(line string, n int) []string {
	list := strings.Split(line, " ")
	if len(list) != n {
		reject("want %d numbers on a line, not %d", n, len(list))
	}
	return list
}

// number returns the value of a word, which must be from least to most.
func number(word string, least, most int) int {
	n, err := strconv.Atoi(word)
	if err != nil || strconv.Itoa(n) != word || n < least || n > most {
		reject("want a number from %d to %d, not %q", least, most, word)
	}
	return n
}

func reject(format string, args ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", args...)
	os.Exit(43)
}
