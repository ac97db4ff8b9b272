package wire

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// FormatSize writes a limit of a Setup in the largest unit that divides it.
func FormatSize(n int64) string {
	unit := "bytes"
	for _, larger := range []string{"KiB", "MiB", "GiB"} {
		if n%1024 != 0 {
			break
		}
		n, unit = n/1024, larger
	}
	return fmt.Sprint(n, " ", unit)
}

// ParseSize reads a number of bytes with an optional unit. K, KB and KiB all
// mean 1024, and so on for M, G and T.
func ParseSize(text string) (int64, error) {
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	unit := strings.ToLower(text[len(number):])
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	for power, names := range []string{" b bytes", "k kb kib", "m mb mib", "g gb gib", "t tb tib"} {
		size := value * math.Pow(1024, float64(power))
		if err == nil && size >= 0 && size <= 1<<50 && slices.Contains(strings.Split(names, " "), unit) {
			return int64(size), nil
		}
	}
	return 0, errors.New("want a size such as 512MiB or 4GiB")
}
