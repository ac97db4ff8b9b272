package repl

import (
	"os"
	"syscall"
)

// Windows has no job control, and never sends this.
const suspendSignal = syscall.Signal(-1)

func notifySuspend(chan<- os.Signal) {}
func (p *Prompt) suspend(bool)       {}
