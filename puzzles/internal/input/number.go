package input

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"strconv"
	"strings"
)

// Int reads a whole number. If there is none, it returns false and
// [Reader.Expected] says why. Loops use the pair instead of [Reader.Number] so
// as not to describe every number that they read.
func (r *Reader) Int() (int, bool) {
	// Nearly every number is a plain separator and up to seven digits. These
	// are handled as one machine word, with no branch on how many there are.
	if at := r.at + 1; at+8 <= len(r.buf) && r.begun && plain[r.buf[at-1]] {
		const ones = 0x0101010101010101
		w := binary.LittleEndian.Uint64(r.buf[at:]) ^ '0'*ones
		digits := bits.TrailingZeros64((w|(w+0x76*ones))&(0x80*ones)) / 8
		if uint(digits-1) < 7 && closes[r.buf[at+digits]] {
			r.start, r.at = at, at+digits
			w <<= uint(64-8*digits) & 63
			w = (w*10 + w>>8) & 0x00ff00ff00ff00ff
			w = (w*100 + w>>16) & 0x0000ffff0000ffff
			return int(uint32(w*10000 + w>>32)), true
		}
	}
	return r.anyInt()
}

var (
	plain  = [256]bool{' ': true, '\t': true, ',': true, ';': true}
	closes = [256]bool{' ': true, '\t': true, ',': true, ';': true, '\r': true, '\n': true}
)

// anyInt is Int for any layout.
func (r *Reader) anyInt() (int, bool) {
	if !r.next() {
		r.word = ""
		return 0, false
	}
	const safeDigits = 9
	n, i := 0, r.at
	for ; i < len(r.buf) && i-r.at < safeDigits && isDigit(rune(r.buf[i])); i++ {
		n = n*10 + int(r.buf[i]-'0')
	}
	if i < len(r.buf) && closes[r.buf[i]] {
		r.at = i
		return n, true
	}
	r.word = r.readWord()
	n, err := strconv.Atoi(r.word)
	return n, err == nil && r.err == nil
}

// Expected returns the error for an [Reader.Int] that failed to read what.
func (r *Reader) Expected(what string) error {
	if r.word == "" {
		return r.missing(what)
	}
	if _, err := strconv.Atoi(strings.TrimSuffix(r.word, "...")); errors.Is(err, strconv.ErrRange) {
		return r.Errorf("%s has too many digits", what)
	}
	return r.Errorf("expected %s, found %s", what, describe(r.word))
}

// Number reads a number from least to most, which errors call what.
func (r *Reader) Number(what string, least, most int) (int, error) {
	n, ok := r.Int()
	if !ok {
		return 0, r.Expected(what)
	}
	if n < least || n > most {
		return 0, r.Errorf("%s is %d, but must be from %d to %d", what, n, least, most)
	}
	return n, nil
}
