// Package quickscan has a fmt.Fscan that is quick for the input of contests:
// plain integers and words, from a bufio.Reader. Reading would otherwise be most
// of such a program's time.
package quickscan

import (
	"bufio"
	"fmt"
	"io"
	"unicode/utf8"
)

// Fscan is fmt.Fscan, to which it leaves all but the plainest cases.
func Fscan(r io.Reader, operands ...any) (int, error) {
	done := 0
	if in, ok := r.(*bufio.Reader); ok {
		for done < len(operands) && scan(in, operands[done]) {
			done++
		}
	}
	if done == len(operands) {
		return done, nil
	}
	n, err := fmt.Fscan(r, operands[done:]...)
	return done + n, err
}

func isSpace(b byte) bool { return b == ' ' || b == '\n' || b == '\r' || b == '\t' }

// scan reads one operand if its word, and the space after that, are in the buffer already.
func scan(in *bufio.Reader, operand any) (ok bool) {
	text, _ := in.Peek(in.Buffered()) // which cannot fail
	start := 0
	for start < len(text) && isSpace(text[start]) {
		start++
	}
	end := start
	for end < len(text) && text[end] > ' ' && text[end] < utf8.RuneSelf {
		end++
	}
	if end == len(text) || !isSpace(text[end]) {
		return false
	}
	switch word := text[start:end]; p := operand.(type) {
	case *int:
		ok = setInteger(p, word)
	case *int64:
		ok = setInteger(p, word)
	case *int32:
		ok = setInteger(p, word)
	case *string:
		if p != nil {
			*p, ok = string(word), true
		}
	}
	if ok {
		_, _ = in.Discard(end) // likewise
	}
	return ok
}

// mostDigits cannot overflow 64 bits.
const mostDigits = 18

func setInteger[T int | int64 | int32](p *T, word []byte) bool {
	sign := int64(1)
	if word[0] == '-' {
		sign, word = -1, word[1:]
	}
	// To fmt, a leading zero chooses another base.
	if p == nil || len(word) == 0 || len(word) > mostDigits || word[0] == '0' && len(word) > 1 {
		return false
	}
	var n int64
	for _, digit := range word {
		if digit < '0' || digit > '9' {
			return false
		}
		n = 10*n + int64(digit-'0')
	}
	n *= sign
	if int64(T(n)) != n {
		return false
	}
	*p = T(n)
	return true
}
