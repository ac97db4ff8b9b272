package display

import (
	"os"
	"strings"
	"time"

	"golang.org/x/sys/windows"
)

// enableEscapes asks a console to understand escape sequences, and reports
// whether it does.
func enableEscapes(f *os.File) bool {
	var mode uint32
	console := windows.Handle(f.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// readable waits for a time, and reports whether a read would return at once.
func readable(f *os.File, wait time.Duration) bool {
	event, err := windows.WaitForSingleObject(windows.Handle(f.Fd()), uint32(wait.Milliseconds()))
	return err != nil || event == windows.WAIT_OBJECT_0
}

// readKey returns a character, the rest of an escape sequence such as "[C", or
// "" at the end of input. A console hands over a whole sequence in one read.
func readKey(in *os.File) string {
	var b [16]byte
	n, _ := in.Read(b[:])
	if n < 3 || b[0] != 0x1b {
		return string(b[:min(n, 1)])
	}
	key, _, _ := strings.Cut(string(b[2:n]), "\x1b")
	return "[" + key
}
