// Package answer reads the numbers out of a contestant's answer, and finds the
// faults of form that every puzzle with such an answer shares.
package answer

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Numbers returns the integers in a text, whatever stands between them. One too
// large for an int becomes the nearest int.
func Numbers(text string) []int {
	var numbers []int
	for _, digits := range regexp.MustCompile(`-?\d+`).FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits)
		numbers = append(numbers, n)
	}
	return numbers
}

// Misshapen says what is wrong with the form of got, where want is right and
// should hold n numbers with the given meaning. It returns "" if both hold that
// many and differ in some, which is then for the puzzle to explain.
func Misshapen(want, got string, n int, meaning string) string {
	wanted, given := Numbers(want), Numbers(got)
	switch fraction := regexp.MustCompile(`-?\d{1,20}\.\d{1,20}`).FindString(got); {
	case strings.TrimSpace(got) == "":
		return "you gave no answer"
	case fraction != "" && len(wanted) == n:
		return "the answer is whole numbers, and you wrote " + fraction
	case len(wanted) != n || len(given) == 0:
		return Plain(want, got)
	case slices.Equal(wanted, given):
		return "the numbers are right, but the text around them is not"
	case len(given) > len(wanted) && (slices.Equal(given[:len(wanted)], wanted) || slices.Equal(given[len(given)-len(wanted):], wanted)):
		return "the right answer is there, but so are other numbers"
	case len(given) != len(wanted):
		return fmt.Sprintf("the answer is %d numbers (%s), and you gave %d", n, meaning, len(given))
	}
	return ""
}

// Plain sets the beginnings of two answers side by side.
func Plain(want, got string) string {
	if strings.TrimSpace(got) == "" {
		return "you gave no answer"
	}
	brief := func(text string) string {
		const most = 30
		words := []rune(strings.Join(strings.Fields(text), " "))
		if len(words) > most {
			return string(words[:most]) + "..."
		}
		return string(words)
	}
	return fmt.Sprintf("you answered %q, and %q is expected", brief(got), brief(want))
}
