package kattis

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A Comparison is the default output validator, with its flags.
type Comparison struct {
	caseSensitive, spaceSensitive bool
	absolute, relative            float64 // tolerances; negative if not set
}

// ParseComparison reads the default validator's flags.
func ParseComparison(args []string) (Comparison, error) {
	c := Comparison{absolute: -1, relative: -1}
	for i := 0; i < len(args); i++ {
		switch flag := args[i]; flag {
		case "case_sensitive":
			c.caseSensitive = true
		case "space_change_sensitive":
			c.spaceSensitive = true
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			i++
			tolerance, ok := parseFloat(strings.Join(args[i:min(i+1, len(args))], ""))
			if !ok || tolerance < 0 {
				return c, fmt.Errorf("%s needs a number after it, such as 1e-6", flag)
			}
			if flag != "float_relative_tolerance" {
				c.absolute = tolerance
			}
			if flag != "float_absolute_tolerance" {
				c.relative = tolerance
			}
		default:
			return c, fmt.Errorf("there is no flag %q", flag)
		}
	}
	return c, nil
}

// Difference returns the first way in which an output differs from the answer,
// or "" if it is accepted.
func (c Comparison) Difference(answer, output string) string {
	for line := 1; ; {
		var wantSpace, gotSpace, want, got string
		wantSpace, want, answer = nextToken(answer)
		gotSpace, got, output = nextToken(output)
		if c.spaceSensitive && wantSpace != gotSpace && (want == "") == (got == "") {
			return fmt.Sprintf("line %d: your spacing is %.20q, and %.20q is expected", line, gotSpace, wantSpace)
		}
		line += strings.Count(gotSpace, "\n")
		switch {
		case want == "" && got == "":
			return ""
		case got == "":
			return fmt.Sprintf("your answer ends where %.30q is expected", want)
		case want == "":
			return fmt.Sprintf("line %d: you wrote %.30q after the end of the answer", line, got)
		case !c.same(want, got):
			return fmt.Sprintf("line %d: you wrote %.30q, and %.30q is expected", line, got, want)
		}
	}
}

func (c Comparison) same(want, got string) bool {
	if want == got {
		return true
	}
	if c.absolute >= 0 || c.relative >= 0 {
		if a, ok := parseFloat(want); ok {
			s, ok := parseFloat(got)
			off := math.Abs(s - a)
			return ok && (off <= c.absolute || c.relative >= 0 && off <= c.relative*math.Abs(a))
		}
	}
	return !c.caseSensitive && lowerASCII(want) == lowerASCII(got)
}

// lowerASCII works on bytes, since the format folds no other letter.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

// nextToken splits a text into its leading space, a token and the rest.
func nextToken(text string) (space, token, rest string) {
	isSpace := func(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }
	start := 0
	for start < len(text) && isSpace(text[start]) {
		start++
	}
	end := start
	for end < len(text) && !isSpace(text[end]) {
		end++
	}
	return text[:start], text[start:end], text[end:]
}

// float is the format's grammar, which lacks Go's "inf", "nan" and "0x1p3".
var float = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[+-]?(\d*\.\d+|\d+\.?)([Ee][+-]?\d+)?$`) })

func parseFloat(token string) (float64, bool) {
	n, err := strconv.ParseFloat(token, 64)
	return n, err == nil && float().MatchString(token)
}
