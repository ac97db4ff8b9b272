package input

import (
	"bytes"
	"context"
)

// lookalike returns the name of another puzzle whose input the text appears to
// be, or "". It judges by the first few kilobytes that have been read, since
// waiting for more of a stream would hold up the error.
func (r *Reader) lookalike() string {
	if r.puzzle == "" {
		return ""
	}
	shapes := []struct {
		puzzle string
		fits   func(*sample) bool
	}{
		{"connect4", (*sample).isConnect4},
		{"joc10", (*sample).isJoc10},
		{"rama", (*sample).isRama},
	}
	// So much text in one shape is proof enough, whatever follows.
	text, cut := r.head, len(r.head) >= smallBuffer/4
	if cut {
		text = bytes.TrimRight(text, "0123456789")
	}
	other := ""
	for _, shape := range shapes {
		if !shape.fits(&sample{NewReader(context.Background(), "", "", bytes.NewReader(text)), cut}) {
			continue
		}
		if shape.puzzle == r.puzzle {
			return ""
		}
		other = shape.puzzle
	}
	return other
}

// large is above any number of a valid input.
const large = 1 << 30

// A sample is the start of a text, cut short or whole.
type sample struct {
	*Reader
	cut bool
}

// ranOut reports whether reading has stopped where the text was cut.
func (s *sample) ranOut() bool { return s.cut && !s.next() }

func (s *sample) within(least, most int) (int, bool) {
	n, ok := s.Int()
	return n, ok && least <= n && n <= most
}

// size reads the two positive numbers with which both simulations begin.
func (s *sample) size() (n, m int, ok bool) {
	n, nOK := s.within(1, large)
	m, mOK := s.within(1, large)
	return n, m, nOK && mOK
}

func (s *sample) isConnect4() bool {
	_, err := s.Grid(6, 7, 2)
	return err == nil
}

func (s *sample) isJoc10() bool {
	n, m, ok := s.size()
	if !ok {
		return false
	}
	for range int64(n) * int64(m) {
		code, ok := s.Int()
		if !ok {
			return s.ranOut()
		}
		if code != 0 && code != 9999 && (code < 10 || code/10 > m) {
			return false
		}
	}
	return !s.next()
}

func (s *sample) isRama() bool {
	n, m, ok := s.size()
	// pairs reads count pairs of numbers, each within the bounds.
	pairs := func(count, firstMost, secondLeast, secondMost int) {
		for i := 0; ok && i < count; i++ {
			if _, ok = s.within(1, firstMost); ok {
				_, ok = s.within(secondLeast, secondMost)
			}
		}
	}
	count := func() (k int) {
		if ok {
			k, ok = s.within(0, large)
		}
		return k
	}
	pairs(1, n, 1, m)
	pairs(count(), n, 1, m)
	pairs(count(), 4, 0, large)
	if !ok {
		return s.ranOut()
	}
	return !s.next()
}
