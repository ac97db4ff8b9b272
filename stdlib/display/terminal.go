package display

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"puzzlelab/puzzles/scene/render"
)

// A Terminal is the Sink for a text stream, whether a real terminal or a pipe.
type Terminal struct {
	in  *os.File
	out io.Writer

	mu     sync.Mutex
	lastID string // of the display just above the cursor, if there is one
	lines  int    // that it takes up
}

// NewTerminal returns a sink that writes to out. If both in and out are
// terminals, the user steps through animations with the keyboard; in may be nil.
func NewTerminal(in *os.File, out io.Writer) *Terminal { return &Terminal{in: in, out: out} }

// size returns zeros for a pipe. A terminal that cannot move its cursor has a
// width but no height.
func (t *Terminal) size() (width, height int) {
	f, ok := t.out.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) {
		return 0, 0
	}
	width, height, err := term.GetSize(int(f.Fd()))
	if err != nil || width == 0 || height == 0 {
		width, height = 80, 24
	}
	if os.Getenv("TERM") == "dumb" || !enableEscapes(f) {
		height = 0
	}
	return width, height
}

// Options reports the terminal's present size, and whether it takes colour:
// a pipe does not, nor any terminal under NO_COLOR or TERM=dumb.
func (t *Terminal) Options() Options {
	width, height := t.size()
	o := Options{Width: width, Color: height > 0 && os.Getenv("NO_COLOR") == ""}
	if t.in != nil && term.IsTerminal(int(t.in.Fd())) {
		o.Height = height
	}
	return o
}

// Write passes on other output, after which no display is redrawn in place.
func (t *Terminal) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lastID = ""
	return t.out.Write(p)
}

// Send writes an event. For an animation it returns when the user has left it.
func (t *Terminal) Send(e Event) error {
	if frames := e.Bundle.Frames; len(frames) > 0 {
		return t.play(context.Background(), len(frames), func(i int, _ Options) string { return frames[i] })
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	width, height := t.size()
	text := e.Bundle.Text + "\n"
	switch {
	case e.Op == Clear && height == 0:
		return nil
	case e.Op == Clear:
		text = "\x1b[H\x1b[2J"
	case e.Op == Update && e.ID == t.lastID && t.lines < height:
		text = fmt.Sprintf("\r\x1b[%dA\x1b[J%s", t.lines, text)
	}
	t.lastID = e.ID
	if e.ID != "" {
		t.lines = screenLines(e.Bundle.Text, width)
	}
	_, err := io.WriteString(t.out, text)
	return err
}

// Width returns the number of columns that a line of text takes up in a
// terminal. Colours take none, and a tab reaches to the next multiple of 8.
func Width(line string) int { return ansi.StringWidthWc(withoutTabs(line)) }

// withoutTabs replaces each tab of a line with the spaces that it skips.
func withoutTabs(line string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(line, "\t")
		if !found {
			return b.String() + line
		}
		b.WriteString(before + strings.Repeat(" ", 8-ansi.StringWidthWc(before)%8))
		line = after
	}
}

// screenLines counts the lines that text takes up once long ones have wrapped.
func screenLines(text string, width int) int {
	n := 0
	for line := range strings.SplitSeq(text, "\n") {
		n += 1 + strings.Count(ansi.HardwrapWc(withoutTabs(line), width, true), "\n")
	}
	return n
}

// Play lets the user step through a film, and returns when they leave it.
// Without a keyboard it prints the steps one under another.
func (t *Terminal) Play(ctx context.Context, film render.Film) error {
	if t.Options().Height == 0 {
		film = film.Thin(maxPrinted)
	}
	return t.play(ctx, film.Len(), func(i int, o Options) string { return frame(film, i, o) })
}

func (t *Terminal) play(ctx context.Context, n int, frame func(int, Options) string) error {
	first, end := 0, n
	if t.Options().Height > 0 && n > 1 {
		at, err := t.step(ctx, n, frame)
		if err != nil {
			return err
		}
		// The step at which the user left stays on the screen.
		first, end = at, at+1
	}
	o := t.Options()
	o.Height = 0
	for i := first; i < end; i++ {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		text := frame(i, o) + "\n"
		if i > first {
			text = "\n" + text
		}
		if _, err := io.WriteString(t, text); err != nil {
			return err
		}
	}
	return nil
}
