// Validate judges a solution's output, and exits with 42 if it is right and 43
// if it is wrong. It is run as "validate INPUT ANSWER FEEDBACK_DIR < OUTPUT".
//
// A task with only one right answer to each input needs no such program: delete
// this folder, and outputs are compared with the .ans files.
package main

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

func main() {
	input, answer := wordsOf(os.Args[1]), wordsOf(os.Args[2])
	text, _ := io.ReadAll(os.Stdin)
	output := strings.Fields(string(text))
	price, coins := number(input[1]), input[2:]

	if len(output) == 1 && output[0] == "none" {
		if answer[0] != "none" {
			wrong("you said none, but coins %s and %s pay the price", answer[0], answer[1])
		}
		os.Exit(42)
	}
	if len(output) != 2 {
		wrong("the answer is two positions, or none")
	}
	i, j := number(output[0]), number(output[1])
	if min(i, j) < 1 || max(i, j) > len(coins) {
		wrong("positions go from 1 to %d", len(coins))
	}
	if i == j {
		wrong("you used coin %d twice", i)
	}
	if sum := number(coins[i-1]) + number(coins[j-1]); sum != price {
		wrong("your coins add up to %d, not %d", sum, price)
	}
	if answer[0] == "none" {
		panic("the solution found a pair, so the jury's answer is wrong")
	}
	os.Exit(42)
}

func wordsOf(path string) []string {
	text, err := os.ReadFile(path)
	if err != nil {
		panic(err)
	}
	return strings.Fields(string(text))
}

// number returns the value of a word, or 0 if it has none.
func number(word string) int {
	n, _ := strconv.Atoi(word)
	return n
}

// wrong gives the verdict WA, with a reason.
func wrong(format string, args ...any) {
	os.WriteFile(os.Args[3]+"judgemessage.txt", fmt.Appendf(nil, format+"\n", args...), 0o666)
	os.Exit(43)
}
