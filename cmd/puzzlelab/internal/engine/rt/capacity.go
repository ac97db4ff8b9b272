package rt

import "unicode/utf8"

// stackBuffer is how many bytes or runes the compiler sets aside for a converted
// string that does not escape.
const stackBuffer = 32

// ConvertLocal converts a string to bytes or runes, with the capacity that the
// compiler gives a slice which does not escape.
func ConvertLocal(dst, x *Var, written bool) Op {
	switch {
	case elemOf(dst).Size() > 1:
		return unary(dst, x, func(s string) []rune {
			if utf8.RuneCountInString(s) > stackBuffer {
				return []rune(s)
			}
			return append(make([]rune, 0, stackBuffer), []rune(s)...)
		})
	case written:
		return unary(dst, x, func(s string) []byte {
			if len(s) > stackBuffer {
				return []byte(s)
			}
			return append(make([]byte, 0, stackBuffer), s...)
		})
	}
	// Bytes that are only read are those of the string itself.
	return unary(dst, x, func(s string) []byte { return []byte(s)[:len(s):len(s)] })
}
