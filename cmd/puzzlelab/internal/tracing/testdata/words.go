package main

import (
	"fmt"
	"strings"
)

func main() {
	count := map[string]int{}
	for _, word := range strings.Fields("to be or not to be") {
		count[word]++
	}
	delete(count, "or")
	fmt.Println(count)
}
