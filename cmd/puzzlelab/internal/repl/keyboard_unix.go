//go:build unix

package repl

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/peterh/liner"
	"golang.org/x/sys/unix"
)

// escapeDelay is how long the rest of an escape sequence may take.
const escapeDelay = 100 * time.Millisecond

// A keyboard is the one reader of the terminal. It passes keys to liner through
// a pipe, up to the end of a line and no further, so that what is typed ahead
// can still go to a cell, and a paste is never taken for keys. It reads only on
// demand, which leaves the terminal free for an editor or an animation.
type keyboard struct {
	screen    *screen
	ownKey    func(string) bool // acts on a key that is not for liner, and reports whether it is one
	toLiner   *os.File
	wake      [2]*os.File // a pipe that ends a wait
	editing   atomic.Bool // an input is being read, as opposed to run
	redrawing atomic.Bool

	// In cooked mode the terminal echoes and edits lines. In raw mode it does
	// neither, and what is typed during a cell waits unseen.
	cooked, raw liner.ModeApplier
	modes       sync.Mutex
	isCooked    bool
	closed      bool

	mu    sync.Mutex
	queue []byte
}

func openKeyboard(s *screen, ownKey func(string) bool) (*keyboard, *liner.State, error) {
	k := &keyboard{screen: s, ownKey: ownKey}
	var fromKeyboard *os.File
	var err1, err2, err3, err4 error
	k.cooked, err1 = liner.TerminalMode()
	k.wake[0], k.wake[1], err2 = os.Pipe()
	fromKeyboard, k.toLiner, err3 = os.Pipe()
	if err := errors.Join(err1, err2, err3); err != nil {
		return nil, nil, err
	}
	// A new pseudo-terminal has no size, and without one liner does not edit.
	if size, err := unix.IoctlGetWinsize(1, unix.TIOCGWINSZ); err == nil && size.Col == 0 {
		if err := unix.IoctlSetWinsize(1, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}); err != nil {
			return nil, nil, err
		}
	}
	// liner reads whatever os.Stdin is now, but sets the modes of descriptor 0.
	terminal := os.Stdin
	os.Stdin = fromKeyboard
	line := liner.NewLiner()
	os.Stdin = terminal
	k.raw, err4 = liner.TerminalMode()
	if err4 != nil {
		return nil, nil, errors.Join(err4, line.Close())
	}
	return k, line, nil
}

func (k *keyboard) setMode(cooked bool) {
	k.modes.Lock()
	defer k.modes.Unlock()
	mode := k.raw
	k.isCooked = cooked
	if cooked || k.closed {
		mode = k.cooked
	}
	_ = mode.ApplyMode() // fails only if the terminal has gone
}

func (k *keyboard) close() {
	k.modes.Lock()
	k.closed = true
	k.modes.Unlock()
	k.setMode(true)
	k.rest()
}

// rest ends the reading of an input.
func (k *keyboard) rest() {
	k.editing.Store(false)
	k.screen.put(os.Stdout, pasteOff)
}

func (k *keyboard) handOver() func() {
	k.setMode(true)
	return func() { k.setMode(false) }
}

// interrupt drops what was typed ahead. liner takes Ctrl-C as a key only once it
// has drawn its prompt, so one that comes just before is made into that key.
func (k *keyboard) interrupt() (echoed bool) {
	k.edit(func([]byte) []byte {
		if k.editing.Load() {
			return []byte(ctrlC)
		}
		return nil
	})
	k.nudge()
	k.modes.Lock()
	defer k.modes.Unlock()
	return k.isCooked
}

// nudge makes fill look again.
func (k *keyboard) nudge() { k.screen.put(k.wake[1], ".") }

// redraw has liner draw its line again.
func (k *keyboard) redraw() {
	if k.redrawing.CompareAndSwap(false, true) {
		k.send(insertKey)
		// A flood of output must not fill the pipe that the user's keys need.
		time.AfterFunc(20*time.Millisecond, func() {
			k.redrawing.Store(false)
			k.send(insertKey)
		})
	}
}

func (k *keyboard) send(keys string) { k.screen.put(k.toLiner, keys) }

// fill adds what the terminal has sent to the queue. It waits for something
// until ctx ends or the timeout passes; a negative timeout never does.
func (k *keyboard) fill(ctx context.Context, timeout time.Duration) (got bool, err error) {
	defer context.AfterFunc(ctx, k.nudge)()
	wake := int(k.wake[0].Fd())
	buf := make([]byte, 4096)
	for ctx.Err() == nil {
		var limit *unix.Timeval
		if timeout >= 0 {
			limit = new(unix.NsecToTimeval(timeout.Nanoseconds()))
		}
		// Unlike poll, select works on the terminals of macOS.
		var ready unix.FdSet
		ready.Set(0)
		ready.Set(wake)
		switch n, err := unix.Select(wake+1, &ready, nil, nil, limit); {
		case errors.Is(err, unix.EINTR):
		case err != nil || n == 0:
			return false, err
		case ready.IsSet(wake):
			_, _ = k.wake[0].Read(buf) // the byte means nothing
			if k.editing.Load() && k.waiting() {
				return true, nil
			}
		default:
			n, err := os.Stdin.Read(buf)
			k.edit(func(q []byte) []byte { return append(q, buf[:n]...) })
			return n > 0, err
		}
	}
	return false, ctx.Err()
}

// edit replaces the queue by what change makes of it.
func (k *keyboard) edit(change func([]byte) []byte) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.queue = change(k.queue)
}

// waiting reports whether keys have been typed ahead.
func (k *keyboard) waiting() (some bool) {
	k.edit(func(q []byte) []byte { some = len(q) > 0; return q })
	return some
}

// waitingLine takes the next line if the whole of it has come already and it is
// plain text, as in a paste on a terminal that does not mark pastes.
func (k *keyboard) waitingLine() (line string, ok bool) {
	for more := true; more && !ok; {
		more, _ = k.fill(context.Background(), 0) // the next read meets the error again
		k.edit(func(q []byte) []byte {
			end := bytes.IndexAny(q, "\r\n")
			if end < 0 {
				return q
			}
			more, line = false, string(q[:end])
			ok = !strings.ContainsFunc(line, isControl) && withPlainLineEnds(line) == line
			if ok {
				_, q = cutKey(q[end:])
			}
			return q
		})
	}
	return line, ok
}

// nextKey waits for a key or a paste.
func (k *keyboard) nextKey(ctx context.Context) (key string, err error) {
	for {
		timeout := time.Duration(-1)
		k.edit(func(q []byte) []byte {
			key, q = cutKey(q)
			if len(q) > 0 && !bytes.HasPrefix(q, []byte(pasteStart)) {
				timeout = escapeDelay
			}
			return q
		})
		if key != "" {
			return key, nil
		}
		if got, err := k.fill(ctx, timeout); err != nil {
			return "", err
		} else if !got {
			k.edit(func([]byte) []byte { return nil }) // Esc alone
		}
	}
}

// feed passes keys to liner until they end a line or stop is called. If a paste
// of several lines ended it, stop returns that. On a line that starts indented,
// a closing bracket moves back a level.
func (k *keyboard) feed(indented bool) (stop func() (paste string)) {
	k.setMode(false)
	k.editing.Store(true)
	k.screen.put(os.Stdout, pasteOn)
	ctx, cancel := context.WithCancel(context.Background())
	result := make(chan string, 1)
	go func() {
		defer close(result)
		followsText := false // the key came together with a character before it
		for ; ; indented = false {
			key, err := k.nextKey(ctx)
			if err != nil {
				if ctx.Err() == nil {
					_ = k.toLiner.Close() // the terminal has gone, and liner sees the end
				}
				return
			}
			if text, ok := pasted(key); ok && strings.Contains(text, "\n") {
				result <- text
				// From the end of the line, liner moves down by a number of rows that is known.
				k.send(insertKey + pasteMark + ctrlE + "\r")
				return
			} else if ok {
				k.send(flatten(text))
				continue
			}
			if k.ownKey(key) {
				continue
			}
			// In a paste that the terminal has not marked, these end a line. A typed
			// Ctrl-K or Ctrl-L comes by itself.
			if followsText && (key == "\v" || key == "\f") {
				key = "\r"
			}
			followsText = isText(key) && k.waiting()
			if indented && strings.Contains(")]}", key) {
				k.send(strings.Repeat(backspace, len(indentation)))
			}
			key = translate(key)
			k.send(key)
			if key == "\r" || key == ctrlC {
				return
			}
		}
	}()
	return func() string {
		cancel()
		return <-result
	}
}

// readLine returns a line for a cell, echoed and edited by the terminal.
func (k *keyboard) readLine(ctx context.Context) (string, error) {
	k.modes.Lock()
	wasRaw := !k.isCooked
	k.modes.Unlock()
	for more := wasRaw; more; {
		more, _ = k.fill(ctx, 0) // the read below meets the error again
	}
	// What is in the queue came unseen, and is echoed as it is used.
	line, ended := k.takeLine()
	k.screen.echo(shown(line))
	if !ended {
		k.setMode(true)
		if _, err := k.fill(ctx, -1); err != nil && (line == "" || ctx.Err() != nil) {
			return "", err
		}
		rest, _ := k.takeLine()
		line += rest
		if strings.HasSuffix(line, "\n") {
			k.screen.echoed()
		}
	}
	if line == "" {
		return "", io.EOF
	}
	return line, nil
}

// takeLine takes text from the queue, up to Enter or Ctrl-D.
func (k *keyboard) takeLine() (line string, ended bool) {
	k.edit(func(q []byte) []byte {
		end := bytes.IndexAny(q, "\r\n"+ctrlD)
		ended = end >= 0
		if !ended {
			line = string(q)
			return nil
		}
		key, rest := cutKey(q[end:])
		line = string(q[:end])
		if key != ctrlD {
			line += "\n"
		}
		return rest
	})
	return strings.NewReplacer(pasteStart, "", pasteEnd, "").Replace(line), ended
}
