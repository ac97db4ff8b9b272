//go:build unix

package display

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// enableEscapes reports whether a terminal understands escape sequences.
func enableEscapes(*os.File) bool { return true }

// readable waits for a time, and reports whether a read would return at once.
// It uses select because poll does not work on the terminals of macOS.
func readable(f *os.File, wait time.Duration) bool {
	var set unix.FdSet
	fd := int(f.Fd())
	set.Set(fd)
	for deadline := time.Now().Add(wait); ; {
		ready, timeout := set, unix.NsecToTimeval(max(time.Until(deadline), 0).Nanoseconds())
		if n, err := unix.Select(fd+1, &ready, nil, nil, &timeout); !errors.Is(err, unix.EINTR) {
			return n > 0 || err != nil
		}
	}
}

// readKey returns a character, the rest of an escape sequence such as "[C", or
// "" at the end of input. It reads byte by byte so as to leave whatever is
// typed after the last key for the prompt.
func readKey(in *os.File) string {
	next := func() string {
		var b [1]byte
		n, _ := in.Read(b[:])
		return string(b[:n])
	}
	key := next()
	if key != "\x1b" || !readable(in, tick/2) {
		return key
	}
	key = next()
	if key != "[" && key != "O" {
		return key
	}
	for key = "["; len(key) < 16 && readable(in, tick/2); {
		b := next()
		key += b
		if b == "" || b >= "@" {
			break
		}
	}
	return key
}
