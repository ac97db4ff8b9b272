package display

import (
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"golang.org/x/term"
)

// The stepper borrows the alternate screen, with the cursor hidden and long
// lines cut off rather than wrapped.
const (
	enterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l"
	leaveScreen = "\x1b[?7h\x1b[?25h\x1b[?1049l"
)

// tick is how often the stepper looks up from the keyboard.
const tick = 100 * time.Millisecond

// A stepper is the user's place among the frames of an animation.
type stepper struct {
	at, last int
	playing  bool
}

// step runs the stepper and returns the frame at which the user left.
func (t *Terminal) step(ctx context.Context, n int, frame func(int, Options) string) (at int, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	state, err := term.MakeRaw(int(t.in.Fd()))
	if err != nil {
		return 0, err
	}
	defer func() {
		_, leaveErr := io.WriteString(t.out, leaveScreen)
		err = errors.Join(err, leaveErr, term.Restore(int(t.in.Fd()), state))
	}()
	type view struct {
		stepper
		Options
	}
	s, shown, idle := stepper{last: n - 1}, view{}, 0
	for opening := enterScreen; ctx.Err() == nil; opening = "" {
		if now := (view{s, t.Options()}); now != shown {
			if _, err := io.WriteString(t.out, opening+s.screen(frame(s.at, now.Options), now.Options)); err != nil {
				return 0, err
			}
			shown, idle = now, 0
		}
		if readable(t.in, tick) {
			if !s.press(readKey(t.in)) {
				return s.at, nil
			}
			continue
		}
		idle++
		if s.playing && idle >= min(200/n, 10) {
			s.at++
			s.playing = s.at < s.last
		}
	}
	return 0, context.Cause(ctx)
}

// press acts on a key and reports whether the user is staying.
func (s *stepper) press(key string) bool {
	playing := false
	switch key {
	case "q", "Q", "\x1b", "\x03", "\x04", "":
		return false
	case "\r", "\n", " ":
		if s.at == s.last {
			return false
		}
		s.at++
	case "[C", "[B", "l", "j", "n":
		s.at++
	case "[D", "[A", "h", "k", "b", "\x7f", "\b":
		s.at--
	case "[6~":
		s.at += max(s.last/10, 1)
	case "[5~":
		s.at -= max(s.last/10, 1)
	case "[H", "[1~", "[7~", "g":
		s.at = 0
	case "[F", "[4~", "[8~", "G":
		s.at = s.last
	case "p":
		playing = !s.playing
		if s.at == s.last {
			s.at = 0
		}
	default:
		return true
	}
	s.at, s.playing = min(max(s.at, 0), s.last), playing
	return true
}

// screen overwrites the last frame line by line, which does not flicker as
// clearing it first would.
func (s *stepper) screen(frame string, o Options) string {
	lines := strings.Split(frame, "\n")
	if room := max(o.Height-1, 1); len(lines) > room {
		lines = lines[len(lines)-room:] // the caption is at the bottom
	}
	for len(lines) < o.Height-1 {
		lines = append(lines, "")
	}
	const track = 16
	done, play := s.at*track/s.last, "play"
	if s.playing {
		play = "pause"
	}
	keys := "[" + strings.Repeat("=", done) + strings.Repeat(" ", track-done) + "]  q quit  Left/Right step  Home/End  p " + play
	return "\x1b[H\x1b[K" + strings.Join(append(lines, remark.paint(keys, o.Color)), "\r\n\x1b[K")
}
