package slices

import "math"

// Clone returns a shallow copy of s, which is nil if s is.
func Clone[S ~[]E, E any](s S) S {
	if s == nil {
		return nil
	}
	return append(S{}, s...)
}

// Clip returns s with no spare capacity.
func Clip[S ~[]E, E any](s S) S {
	n := len(s)
	return s[:n:n]
}

// Grow returns s with room for n more elements.
func Grow[S ~[]E, E any](s S, n int) S {
	if n < 0 {
		panic("cannot be negative")
	}
	spare := cap(s) - len(s)
	if n <= spare {
		return s
	}
	grown := append(s[:cap(s)], make(S, n-spare)...)
	return grown[:len(s)]
}

// Concat returns the given slices joined in a new one.
func Concat[S ~[]E, E any](slices ...S) S {
	total := 0
	for _, part := range slices {
		if len(part) > math.MaxInt-total {
			panic("len out of range")
		}
		total += len(part)
	}
	joined := Grow(S(nil), total)
	for _, part := range slices {
		joined = append(joined, part...)
	}
	return joined
}

// Repeat returns count copies of x joined in a new slice.
func Repeat[S ~[]E, E any](x S, count int) S {
	if count < 0 {
		panic("cannot be negative")
	}
	if count > 0 && len(x) > math.MaxInt/count {
		panic("the result of (len(x) * count) overflows")
	}
	result := make(S, len(x)*count)
	for filled := copy(result, x); filled < len(result); filled *= 2 {
		copy(result[filled:], result[:filled])
	}
	return result
}

// Insert returns s with the values v put in before s[i].
func Insert[S ~[]E, E any](s S, i int, v ...E) S {
	return splice(s, i, s[i:], v)
}

// Replace returns s with the values v in the place of s[i:j].
func Replace[S ~[]E, E any](s S, i, j int, v ...E) S {
	_ = s[i:j] // a bad range panics here, before anything changes
	return splice(s, i, s[j:], v)
}

// Delete returns s without s[i:j].
func Delete[S ~[]E, E any](s S, i, j int) S {
	_ = s[i:j:len(s)] // a bad range panics here, before anything changes
	return shorten(s, i+copy(s[i:], s[j:]))
}

// splice returns s[:i], middle and tail joined, in the array of s if they fit.
func splice[S ~[]E, E any](s S, i int, tail S, middle []E) S {
	end := i + len(middle)
	total := end + len(tail)
	var result S
	if total > cap(s) {
		result = append(s[:i], make(S, total-i)...)
	} else {
		result = s[:total]
		middle = Clone(middle) // it may lie where the tail is about to go
	}
	copy(result[end:], tail)
	copy(result[i:], middle)
	if total < len(s) {
		return shorten(s, total)
	}
	return result
}

// shorten returns s[:n], and zeroes the rest so that it keeps nothing alive.
func shorten[S ~[]E, E any](s S, n int) S {
	clear(s[n:])
	return s[:n]
}

// DeleteFunc returns s without the elements for which del is true.
func DeleteFunc[S ~[]E, E any](s S, del func(E) bool) S {
	kept := 0
	for i, e := range s {
		if del(e) {
			continue
		}
		if kept != i {
			s[kept] = e
		}
		kept++
	}
	return shorten(s, kept)
}

// Compact returns s with each run of equal elements cut to its first.
func Compact[S ~[]E, E comparable](s S) S {
	kept := min(1, len(s))
	for i := 1; i < len(s); i++ {
		if s[i] != s[i-1] {
			s[kept] = s[i]
			kept++
		}
	}
	return shorten(s, kept)
}

// CompactFunc is Compact with eq to compare an element and the one before it.
func CompactFunc[S ~[]E, E any](s S, eq func(E, E) bool) S {
	kept := min(1, len(s))
	for i := 1; i < len(s); i++ {
		if !eq(s[i], s[i-1]) {
			s[kept] = s[i]
			kept++
		}
	}
	return shorten(s, kept)
}
