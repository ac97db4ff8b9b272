// Package input is the one reader of puzzle inputs.
//
// It streams, so a file of any size takes the same memory. It does not mind the
// encoding, the kind of line end, how numbers are separated (blanks, commas or
// semicolons) or spread over lines, a final Ctrl-Z, or one title line without
// digits before the data. Everything else is an [Error] with its position.
package input

import (
	"context"
	"fmt"
	"io"
	"os"

	"puzzlelab/puzzles/textfile"
)

// A Pos is a place in a text. Both numbers count from 1, Col in characters.
type Pos struct{ Line, Col int }

// An Error is a mistake in an input.
type Error struct {
	File string
	Pos
	Msg string

	cause error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Col, e.Msg) }

// Unwrap returns [io.ErrUnexpectedEOF] if the input or a row ends too soon.
func (e *Error) Unwrap() error { return e.cause }

// Unnamed stands for the file's name in errors about text that has none.
const Unnamed = "input"

// Load opens the file at path and hands it to parse.
func Load[T any](ctx context.Context, path string, parse func(*Reader) (T, error)) (T, error) {
	f, err := os.Open(path)
	if err != nil {
		var none T
		return none, textfile.PathError(path, err)
	}
	defer func() { _ = f.Close() }() // The file was only read.
	return parse(NewReader(ctx, path, f))
}

// NameOf returns what errors call r: the name of a file, else [Unnamed].
func NameOf(r io.Reader) string {
	if r == io.Reader(os.Stdin) {
		return "stdin"
	}
	if f, ok := r.(interface{ Name() string }); ok {
		return f.Name()
	}
	return Unnamed
}

// Errorf returns an error at the number that was read last.
func (r *Reader) Errorf(format string, args ...any) error {
	return r.ErrorAt(r.Pos(), format, args...)
}

// ErrorAt returns an error at pos. If the text could not be read to its end,
// that is the real cause, and is returned instead.
func (r *Reader) ErrorAt(pos Pos, format string, args ...any) error {
	if r.err != nil {
		return r.err
	}
	return &Error{File: r.name, Pos: pos, Msg: fmt.Sprintf(format, args...)}
}
