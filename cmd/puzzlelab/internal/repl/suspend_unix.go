//go:build unix

package repl

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/peterh/liner"
	"golang.org/x/sys/unix"
)

// suspendSignal is what Ctrl-Z sends.
const suspendSignal = syscall.SIGTSTP

func notifySuspend(c chan<- os.Signal) { signal.Notify(c, suspendSignal) }

// suspend stops this process and its worker until the shell continues them. The
// terminal signals a whole group, so a Ctrl-Z that came as a key must do so too.
func (p *Prompt) suspend(wholeGroup bool) {
	leader, err := unix.Getsid(0)
	if err == nil && leader == syscall.Getpgrp() {
		// Go's runtime cannot leave this to the system, which would ignore the signal.
		p.remarkAboveInput("cannot suspend: puzzlelab was not started from a shell that could continue it")
		return
	}
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)

	continueWorker := p.session.Suspend()
	if e, ok := p.console.(*editor); ok {
		defer e.keys.release()()
	}
	defer continueWorker() // first, since setting the terminal's mode waits for "fg"
	target := os.Getpid()
	if wholeGroup {
		target = 0
	}
	if syscall.Kill(target, syscall.SIGSTOP) == nil {
		<-continued
	}
}

// release gives the terminal back to the shell until the result is called.
func (k *keyboard) release() (takeBack func()) {
	k.modes.Lock()
	mode, err := liner.TerminalMode()
	if err != nil || k.isCooked {
		// An editor or an animation that has the terminal looks after its modes.
		k.modes.Unlock()
		return func() {}
	}
	// A wrapper such as "go run" may have stopped already, and the shell have the terminal.
	if owner, err := unix.IoctlGetInt(0, unix.TIOCGPGRP); err != nil || owner == syscall.Getpgrp() {
		_ = k.cooked.ApplyMode() // fails only if the terminal has gone
		k.screen.put(os.Stdout, pasteOff)
	}
	return func() {
		_ = mode.ApplyMode()
		k.modes.Unlock()
		if k.editing.Load() {
			k.screen.put(os.Stdout, pasteOn)
			k.redraw()
		}
	}
}
