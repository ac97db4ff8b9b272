package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"unicode"
	"unicode/utf8"

	"puzzlelab/puzzles/textfile"
)

const (
	smallBuffer = 4 << 10 // holds most inputs whole
	largeBuffer = 64 << 10

	// These limits end a stream that never brings the next number.
	maxGap   = 16 << 20 // bytes of blanks
	maxTitle = 1000     // bytes
	maxWord  = 40       // characters

	ctrlZ = 0x1a
	end   = -1 // what peek returns after the last character
)

// A Reader reads the numbers or cells of one input, and knows their positions.
type Reader struct {
	buf   []byte // the unread text is buf[at:]
	at    int
	start int // where in buf the latest number or word began; negative if it has scrolled out

	line   int
	origin int // start-origin is the column, so it moves on with each extra byte of a character

	ctx    context.Context
	src    io.Reader // nil when exhausted
	err    error     // why the text ended early
	name   string
	begun  bool // past the place of a title
	titled bool
	word   string // what Int found in place of a number; "" at the end of the text
	ending Pos    // just after the last word
}

// NewReader returns a reader of an input that errors call name.
// Cancelling ctx ends the text with ctx's error.
func NewReader(ctx context.Context, name string, src io.Reader) *Reader {
	return &Reader{
		buf:    make([]byte, 0, smallBuffer),
		line:   1,
		origin: -1,
		ctx:    ctx,
		src:    textfile.NewReader(src),
		name:   name,
	}
}

// Pos returns the position of the number that was read last.
func (r *Reader) Pos() Pos { return Pos{r.line, r.start - r.origin} }

func (r *Reader) here() Pos { return Pos{r.line, r.at - r.origin} }

// fill reads more text after the unread part, and reports whether it got any.
func (r *Reader) fill() bool {
	if r.src == nil {
		return false
	}
	rest := r.buf[r.at:]
	if len(r.buf) == smallBuffer && cap(r.buf) == smallBuffer {
		r.buf = make([]byte, largeBuffer)
	}
	kept := copy(r.buf[:cap(r.buf)], rest)
	r.start -= r.at
	r.origin -= r.at
	r.at = 0
	n, err := 0, r.ctx.Err()
	if err == nil {
		n, err = io.ReadAtLeast(r.src, r.buf[kept:cap(r.buf)], 1)
		if err != nil && !errors.Is(err, io.EOF) {
			r.err = textfile.PathError(r.name, err)
		}
	} else {
		r.err = err
	}
	if err != nil {
		r.src = nil
	}
	r.buf = r.buf[:kept+n]
	return n > 0
}

// peek returns the next character and its size in bytes.
func (r *Reader) peek() (rune, int) {
	for !utf8.FullRune(r.buf[r.at:]) && r.fill() {
	}
	if r.at == len(r.buf) {
		return end, 0
	}
	c, size := utf8.DecodeRune(r.buf[r.at:])
	if size == 1 && r.buf[r.at] == 0xa0 {
		return '\u00a0', 1 // as the Windows code pages write a non-breaking space
	}
	return c, size
}

// advance steps over a character that is not a line end.
func (r *Reader) advance(size int) {
	r.at += size
	r.origin += size - 1
}

func isSeparator(c rune) bool {
	return c == ',' || c == ';' || unicode.IsSpace(c) || c == '\ufeff' || c == '\u200b'
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

// skipSeparators steps to the next other character and returns it.
func (r *Reader) skipSeparators() rune {
	for gap := 0; gap < maxGap; {
		c, size := r.peek()
		if !isSeparator(c) {
			return c
		}
		gap += size
		r.advance(size)
		if c == '\r' {
			if next, _ := r.peek(); next == '\n' {
				r.advance(1)
			}
		}
		if c == '\r' || c == '\n' {
			r.line++
			r.origin = r.at - 1
		}
	}
	r.err = &Error{File: r.name, Pos: r.here(), Msg: fmt.Sprintf("more than %d MB of nothing but blanks", maxGap>>20)}
	r.src, r.at = nil, len(r.buf)
	return end
}

// next steps to the start of the next word, and reports whether there is one.
func (r *Reader) next() bool {
	r.ending = r.here()
	c := r.skipSeparators()
	if !r.begun {
		r.begun = true
		r.titled = r.skipTitle()
		if r.titled {
			c = r.skipSeparators()
		}
	}
	r.start = r.at
	if c != ctrlZ {
		return c != end
	}
	pos := r.here()
	for n := 0; c == ctrlZ && n < smallBuffer; n++ {
		r.advance(1)
		c = r.skipSeparators()
	}
	if c != end && r.err == nil {
		r.err = &Error{File: r.name, Pos: pos, Msg: "Ctrl-Z before the end of the input"}
		r.src, r.at = nil, len(r.buf)
	}
	return false
}

// skipTitle steps over the rest of the line if that is text without a digit.
func (r *Reader) skipTitle() bool {
	for n := 0; n < maxTitle; n++ {
		if r.at+n == len(r.buf) && !r.fill() {
			return false
		}
		switch b := r.buf[r.at+n]; {
		case b == '\r' || b == '\n':
			r.at += n
			return true
		case isDigit(rune(b)) || b < ' ' && b != '\t':
			return false
		}
	}
	return false
}

// readWord consumes the text up to the next separator, or its first maxWord
// characters.
func (r *Reader) readWord() string {
	var word []byte
	for range maxWord {
		c, size := r.peek()
		if c == end || c == ctrlZ || isSeparator(c) {
			return string(word)
		}
		word = append(word, r.buf[r.at:r.at+size]...)
		r.advance(size)
		r.start += size - 1
	}
	return string(word) + "..."
}

// describe returns a word as an error shows it.
func describe(word string) string {
	for _, c := range word {
		if c < ' ' {
			return "binary data"
		}
	}
	return strconv.Quote(word)
}

// End checks that nothing follows the last item, which errors call after.
func (r *Reader) End(after string) error {
	if !r.next() {
		return r.err
	}
	return r.Errorf("unexpected %s after %s", describe(r.readWord()), after)
}

// missing returns the error for a text that ends before what.
func (r *Reader) missing(what string) error {
	if r.ending == (Pos{1, 1}) && !r.titled {
		return r.tooShort(r.ending, "the input is empty: expected %s", what)
	}
	return r.tooShort(r.ending, "the input ends too soon: expected %s", what)
}

// tooShort is ErrorAt for a text or a row that ends too soon.
func (r *Reader) tooShort(pos Pos, format string, args ...any) error {
	if r.err != nil {
		return r.err
	}
	return &Error{File: r.name, Pos: pos, Msg: fmt.Sprintf(format, args...), cause: io.ErrUnexpectedEOF}
}
