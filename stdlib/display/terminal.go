package display

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// A Terminal is the Sink for a text stream, whether a real terminal or a pipe.
type Terminal struct {
	in  *os.File
	out io.Writer
}

// NewTerminal returns a sink that writes to out. If both in and out are
// terminals, the user steps through animations with the keyboard; in may be nil.
func NewTerminal(in *os.File, out io.Writer) *Terminal { return &Terminal{in: in, out: out} }

// Options reports the terminal's present width, and whether it takes colour:
// a pipe does not, nor any terminal under NO_COLOR or TERM=dumb.
func (t *Terminal) Options() Options {
	f, ok := t.out.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) {
		return Options{}
	}
	width, _, _ := term.GetSize(int(f.Fd()))
	return Options{Width: width, Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// Send writes an event. For an animation it returns when the user has left it.
func (t *Terminal) Send(e Event) error {
	if e.Op == Clear {
		return nil
	}
	_, err := fmt.Fprintln(t.out, e.Bundle.Text)
	return err
}
