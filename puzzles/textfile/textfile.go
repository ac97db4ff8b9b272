// Package textfile reads text however an editor saved it: as UTF-8 or UTF-16,
// with or without a byte order mark, and with any system's line ends.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// ReadFile returns the text of a file, cleaned as by [Decode].
func ReadFile(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, PathError(path, err)
	}
	return Decode(data), nil
}

// Decode returns data as UTF-8 with "\n" ending its lines, and without a byte
// order mark or a final Ctrl-Z. Every line keeps its number.
func Decode(data []byte) []byte {
	// Neither reading from memory nor decoding can fail.
	text, _ := io.ReadAll(NewReader(bytes.NewReader(data)))
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	if trimmed := bytes.TrimRight(text, " \n"); bytes.HasSuffix(trimmed, []byte("\x1a")) {
		return bytes.TrimRight(trimmed, "\x1a")
	}
	return text
}

// NewReader returns a reader of r's text as UTF-8 without a byte order mark.
// It leaves line ends alone, and reads the first bytes of r at once.
func NewReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	// Asking for more than is needed would hold up a short line that is typed.
	head, err := buffered.Peek(2)
	if bytes.HasPrefix(head, []byte("\xef\xbb")) {
		head, err = buffered.Peek(3)
	}
	if err != nil {
		// Peek has used up the error, and a terminal gives its end only once.
		r = io.MultiReader(bytes.NewReader(head), failing{err})
	} else {
		r = buffered
	}
	switch {
	case bytes.HasPrefix(head, []byte("\xef\xbb\xbf")):
		_, _ = buffered.Discard(3) // Peek has seen them.
	case len(head) < 2:
	case head[0] == 0xff && head[1] == 0xfe, head[0] != 0 && head[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(r)
	case head[0] == 0xfe && head[1] == 0xff, head[0] == 0 && head[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Reader(r)
	}
	return r
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// PathError words an error of the file system as "path: cause", the way that
// mistakes inside a file are reported. [errors.Is] still finds the cause.
func PathError(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	} else if inner, ok := errors.AsType[*os.LinkError](err); ok {
		err = inner.Err
	}
	if errors.Is(err, fs.ErrNotExist) && lacksExamples(path) {
		return fmt.Errorf(`%s: %w (the command "puzzlelab init ." copies the built-in examples here)`, path, err)
	}
	return fmt.Errorf("%s: %w", path, err)
}

// lacksExamples reports whether path leads into an examples folder that is not
// there. The manual names such paths throughout, and a newcomer tries them
// wherever they happen to be.
func lacksExamples(path string) bool {
	const folder = "examples"
	if !strings.HasPrefix(filepath.Clean(path), folder+string(filepath.Separator)) {
		return false
	}
	_, err := os.Stat(folder)
	return errors.Is(err, fs.ErrNotExist)
}
