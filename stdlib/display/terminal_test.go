//go:build unix

package display_test

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"

	"puzzlelab/stdlib/display"
)

// A user sits at a terminal of 40 columns and 10 lines.
type user struct {
	t           *testing.T
	keys, tty   *os.File
	screen      *bufio.Reader
	terminal    *display.Terminal
	cookedState *term.State
}

func sitDown(t *testing.T) *user {
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	keys, tty, err := pty.Open()
	if err != nil {
		t.Skip("there is no pseudo-terminal:", err)
	}
	giveUp := time.AfterFunc(time.Minute, func() { _ = tty.Close() })
	t.Cleanup(func() { _, _, _ = giveUp.Stop(), tty.Close(), keys.Close() })
	state, err := term.GetState(int(tty.Fd()))
	if err := errors.Join(err, pty.Setsize(tty, &pty.Winsize{Rows: 10, Cols: 40})); err != nil {
		t.Fatal(err)
	}
	return &user{t, keys, tty, bufio.NewReader(keys), display.NewTerminal(tty, tty), state}
}

// sees reads up to a text, and returns what came before it.
func (u *user) sees(text string) string {
	u.t.Helper()
	var seen []byte
	for !strings.HasSuffix(string(seen), text) {
		b, err := u.screen.ReadByte()
		if err != nil {
			u.t.Fatalf("waiting for %q, saw %q: %v", text, seen, err)
		}
		seen = append(seen, b)
	}
	return strings.TrimSuffix(string(seen), text)
}

func (u *user) types(keys string) {
	if _, err := io.WriteString(u.keys, keys); err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) plays(ctx context.Context, n int) <-chan error {
	done := make(chan error, 1)
	trace, _ := display.AsTrace(steps(n))
	go func() { done <- display.Play(ctx, u.terminal, trace) }()
	u.sees("q quit")
	return done
}

func (u *user) waitFor(done <-chan error) error {
	select {
	case err := <-done:
		return err
	case <-time.After(time.Minute):
		return errors.New("the animation did not end")
	}
}

func (u *user) hasTerminalBack() {
	u.t.Helper()
	if state, err := term.GetState(int(u.tty.Fd())); err != nil || !reflect.DeepEqual(state, u.cookedState) {
		u.t.Errorf("the terminal was not restored: %v", err)
	}
}

func TestSteppingBackAndForth(t *testing.T) {
	u := sitDown(t)
	done := u.plays(t.Context(), 300)
	for _, move := range [][2]string{
		{"\x1b[C", "[2]"}, {"\x1bOC", "[3]"}, {"\x1b[D", "[2]"}, {"\x1b[F", "[300]"}, {"\x1b[C\x7f", "[299]"},
		{"\x1b[5~", "[270]"}, {"\x1b[H", "[1]"}, {"\x1b[D?\r", "[2]"},
	} {
		u.types(move[0])
		if before := u.sees(move[1]); strings.Contains(before, "Go.") {
			t.Errorf("%q first shows another step: %q", move[0], before)
		}
		u.sees("q quit")
	}
	u.types("q")
	u.sees("\x1b[?1049l[2]\r\nStep 2 of 300")
	if err := u.waitFor(done); err != nil {
		t.Error(err)
	}
	u.hasTerminalBack()
}

func TestPlayingToTheEnd(t *testing.T) {
	u := sitDown(t)
	done := u.plays(t.Context(), 300)
	u.types("Ghhp")
	u.sees("p pause")
	u.sees("[300]")
	u.types("\r")
	u.sees("\x1b[?1049l[300]")
	if err := u.waitFor(done); err != nil {
		t.Error(err)
	}
}

func TestCancellingRestoresTheTerminal(t *testing.T) {
	u := sitDown(t)
	ctx, cancel := context.WithCancel(t.Context())
	done := u.plays(ctx, 2)
	cancel()
	u.sees("\x1b[?25h\x1b[?1049l")
	if err := u.waitFor(done); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	u.hasTerminalBack()
}

func TestColourAndKeysOnlyWhereTheyWork(t *testing.T) {
	u := sitDown(t)
	check := func(terminal *display.Terminal, want display.Options) {
		t.Helper()
		if got := terminal.Options(); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	check(u.terminal, display.Options{Width: 40, Height: 10, Color: true})
	check(display.NewTerminal(nil, u.tty), display.Options{Width: 40, Color: true})
	check(display.NewTerminal(u.tty, io.Discard), display.Options{})
	t.Setenv("TERM", "dumb")
	check(u.terminal, display.Options{Width: 40})
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "1")
	check(u.terminal, display.Options{Width: 40, Height: 10})
}

func TestUpdatesOverwriteOnlyThemselves(t *testing.T) {
	u := sitDown(t)
	send := func(op display.Op, text string) {
		if err := u.terminal.Send(display.Event{Op: op, ID: "a", Bundle: display.Bundle{Text: text}}); err != nil {
			t.Fatal(err)
		}
	}
	send(display.Show, "\x1b[1m"+strings.Repeat("x", 40)+"\x1b[0m\n"+strings.Repeat("x", 41))
	send(display.Update, "second")
	u.sees("\x1b[3A\x1b[Jsecond")
	if _, err := io.WriteString(u.terminal, "printed\n"); err != nil {
		t.Fatal(err)
	}
	send(display.Update, "third")
	if before := u.sees("third"); before != "\r\nprinted\r\n" {
		t.Errorf("an update after other output sends %q", before)
	}
}
