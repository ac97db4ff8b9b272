package recording

import (
	"bytes"
	"encoding/binary"
	"unsafe"
)

const (
	wordSize = 8
	pageSize = 512
)

// A shadow is a copy of the parts of memory that a run has touched, as they were
// at some step. What it has not been told of is zero, and takes no room.
type shadow struct {
	pages   map[uintptr]*page // by address / pageSize
	log     []change
	applied int // how much of the log the pages show

	lastNumber uintptr
	lastPage   *page
}

type page [pageSize]byte

// blank is every page that has never been written.
var blank page

// A change flips some bits of a word, so making it again undoes it.
type change struct {
	address uintptr
	flipped uint64
}

func (s *shadow) page(address uintptr) *page {
	if number := address / pageSize; number != s.lastNumber || s.lastPage == nil {
		s.lastNumber, s.lastPage = number, s.pages[number]
	}
	if s.lastPage == nil {
		return &blank
	}
	return s.lastPage
}

// part returns the shadow of n bytes from an address on, or of as many as are on its page.
func (s *shadow) part(address, n uintptr) []byte {
	offset := address % pageSize
	return s.page(address)[offset:min(offset+n, pageSize)]
}

func (s *shadow) flip(c change) {
	if s.page(c.address) == &blank {
		s.pages[c.address/pageSize] = new(page)
	}
	word := s.part(c.address, wordSize)
	binary.NativeEndian.PutUint64(word, binary.NativeEndian.Uint64(word)^c.flipped)
}

func bytesAt(p unsafe.Pointer, n uintptr) []byte { return unsafe.Slice((*byte)(p), n) }

// matches reports whether the shadow of an address holds these bytes.
func (s *shadow) matches(address uintptr, now []byte) bool {
	for len(now) > 0 {
		was := s.part(address, uintptr(len(now)))
		if !bytes.Equal(was, now[:len(was)]) {
			return false
		}
		address, now = address+uintptr(len(was)), now[len(was):]
	}
	return true
}

// store puts bytes at an address, and logs the words that this changes.
func (s *shadow) store(address uintptr, now []byte) {
	for len(now) > 0 {
		var flipped [wordSize]byte
		skipped := address % wordSize
		was := s.part(address, min(uintptr(len(now)), wordSize-skipped))
		for i, b := range was {
			flipped[int(skipped)+i] = b ^ now[i]
		}
		if c := (change{address - skipped, binary.NativeEndian.Uint64(flipped[:])}); c.flipped != 0 {
			s.flip(c)
			s.log, s.applied = append(s.log, c), s.applied+1
		}
		address, now = address+uintptr(len(was)), now[len(was):]
	}
}

// load fills to with the shadow of an address.
func (s *shadow) load(to []byte, address uintptr) {
	for len(to) > 0 {
		n := copy(to, s.part(address, uintptr(len(to))))
		address, to = address+uintptr(n), to[n:]
	}
}

// seek makes the pages show the first n changes.
func (s *shadow) seek(n int) {
	for _, c := range s.log[min(n, s.applied):max(n, s.applied)] {
		s.flip(c)
	}
	s.applied = n
}
