// Building, splitting and scanning text.
package main

import (
	"fmt"
	"strconv"
	"strings"
)

func palindrome(s string) bool {
	for i := 0; i < len(s)/2; i++ {
		if s[i] != s[len(s)-1-i] {
			return false
		}
	}
	return true
}

func main() {
	var text strings.Builder
	for i := 0; i < 200000; i++ {
		text.WriteString(strconv.Itoa(i*7) + " ")
	}
	palindromes, sevens := 0, 0
	for _, word := range strings.Fields(text.String()) {
		if palindrome(word) {
			palindromes++
		}
		for _, c := range word {
			if c == '7' {
				sevens++
			}
		}
	}
	fmt.Println(palindromes, sevens)
}
