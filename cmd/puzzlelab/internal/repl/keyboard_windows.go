package repl

import (
	"context"
	"os"

	"github.com/peterh/liner"
	"golang.org/x/sys/windows"
)

// A keyboard on Windows only switches the console's modes: liner reads key
// events there itself, so nothing can stand between the two.
type keyboard struct {
	cooked, raw liner.ModeApplier
	lines       *stream
}

func openKeyboard(s *screen, _ func(string) bool) (*keyboard, *liner.State, error) {
	k := &keyboard{lines: newStream(os.Stdin, s, true)}
	out := windows.Handle(os.Stdout.Fd())
	var mode uint32
	err := windows.GetConsoleMode(out, &mode)
	if err == nil {
		err = windows.SetConsoleMode(out, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	}
	if err == nil {
		k.cooked, err = liner.TerminalMode()
	}
	if err != nil {
		return nil, nil, err
	}
	line := liner.NewLiner()
	k.raw, err = liner.TerminalMode()
	if err != nil {
		k.close()
		return nil, nil, err
	}
	return k, line, nil
}

// Setting a mode fails only if the console has gone.
func (k *keyboard) close() { _ = k.cooked.ApplyMode() }
func (k *keyboard) rest()  { _ = k.cooked.ApplyMode() }

func (k *keyboard) feed(bool) (stop func() string) {
	_ = k.raw.ApplyMode()
	return func() string { return "" }
}

func (k *keyboard) readLine(ctx context.Context) (string, error) { return k.lines.readLine(ctx) }

func (k *keyboard) handOver() func()            { return func() {} }
func (k *keyboard) interrupt() bool             { return false }
func (k *keyboard) redraw()                     {}
func (k *keyboard) waiting() bool               { return false }
func (k *keyboard) waitingLine() (string, bool) { return "", false }
