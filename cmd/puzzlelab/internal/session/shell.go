package session

// !COMMAND. The session's own process runs it, so it is in no record, and replay
// never repeats it.

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// shellCall is the name of the call that a line starting with ! makes. Its
// argument is the whole line.
const shellCall = "!"

func (s *Session) shellCommand() Command {
	return Command{Name: shellCall, Args: "COMMAND", Help: "run a command in the shell", Run: s.cmdShell}
}

// onlyGo matches the lines starting with ! that no shell would make sense of:
// !(a && b), !f(x), !seen[i], !<-done, or one that ends in an operator.
var onlyGo = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^!\s*(?:[!*(]|<-|[\pL\pN_.]+[(\[{])|(?:&&|\|\||[=!]=)\s*(?://.*)?$`)
})

// mayBeShell reports whether a line may be a shell command. Of a line such as
// !done, only the session's declarations can tell.
func mayBeShell(line string) bool {
	return strings.HasPrefix(line, "!") && !onlyGo().MatchString(line)
}

// cmdShell runs a line that starts with !: as Go if it is a valid expression, and
// otherwise in the shell.
func (s *Session) cmdShell(ctx context.Context, line string, c Client) error {
	if _, err := parser.ParseExpr(line); err == nil && s.hasType(ctx, line, c) {
		cell := callingCell(ctx)
		cell.Source = line
		return s.runCode(ctx, cell, c).asError()
	}
	command := strings.TrimSpace(strings.TrimPrefix(line, "!"))
	if command == "" {
		return errors.New("usage: !COMMAND")
	}
	return s.runShell(ctx, command, c)
}

func (s *Session) hasType(ctx context.Context, expr string, c Client) bool {
	withoutAnswer := Client{Emit: func(e Event) {
		if e.Kind != Stdout {
			c.emit(e)
		}
	}}
	return s.question(wire.Type)(ctx, expr, withoutAnswer) == nil
}

func (s *Session) runShell(outer context.Context, command string, c Client) error {
	ctx, stop := context.WithCancelCause(outer)
	defer stop(nil)
	left := new(atomic.Int64)
	left.Store(s.options.OutputLimit)
	tooMuch := func() {
		stop(fmt.Errorf("stopped: the command printed more than %s", wire.FormatSize(s.options.OutputLimit)))
	}
	stdout, stderr := c.Writers()

	cmd := shell(ctx, command)
	cmd.Dir = s.Dir()
	cmd.Stdout, cmd.Stderr = limitedWriter{stdout, left, tooMuch}, limitedWriter{stderr, left, tooMuch}
	cmd.WaitDelay = 200 * time.Millisecond // what it starts in the background may hold the streams open
	err := cmd.Run()
	switch {
	case outer.Err() != nil:
		return &Error{Name: wire.Interrupt, Message: "interrupted", Text: "interrupted"}
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, exec.ErrWaitDelay):
		return nil
	}
	return err
}

// A limitedWriter passes on as many bytes as are left, and calls exceeded after that.
type limitedWriter struct {
	to       io.Writer
	left     *atomic.Int64
	exceeded func()
}

func (w limitedWriter) Write(b []byte) (int, error) {
	over := -w.left.Add(-int64(len(b)))
	if over <= 0 {
		return w.to.Write(b)
	}
	w.exceeded()
	if fits := int64(len(b)) - over; fits > 0 {
		_, _ = w.to.Write(b[:fits]) // the command is ending anyway
	}
	return len(b), nil
}
