package rt

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"sync"
)

// ProcessGuards returns the methods of exec.Cmd that start a process or wait for
// it. A child may wake a script through a pipe, so there is no deadlock while it
// runs. In a session it is ended when its cell is stopped.
func ProcessGuards() map[string]any {
	return map[string]any{
		"(*os/exec.Cmd).Start": startChild,
		"(*os/exec.Cmd).Wait":  awaitChild,
		"(*os/exec.Cmd).Run":   runChild,
		"(*os/exec.Cmd).Output": func(cmd *exec.Cmd) ([]byte, error) {
			if cmd.Stdout != nil {
				return cmd.Output() // which refuses
			}
			var stdout, stderr bytes.Buffer
			cmd.Stdout = &stdout
			if cmd.Stderr == nil {
				cmd.Stderr = &stderr
			}
			err := runChild(cmd)
			if exit, ok := errors.AsType[*exec.ExitError](err); ok {
				exit.Stderr = stderr.Bytes()
			}
			return stdout.Bytes(), err
		},
		"(*os/exec.Cmd).CombinedOutput": func(cmd *exec.Cmd) ([]byte, error) {
			if cmd.Stdout != nil || cmd.Stderr != nil {
				return cmd.CombinedOutput() // which refuses
			}
			var both bytes.Buffer
			cmd.Stdout, cmd.Stderr = &both, &both
			err := runChild(cmd)
			return both.Bytes(), err
		},
	}
}

// children holds, for each *exec.Cmd that runs, the func() to call after it.
var children sync.Map

func startChild(cmd *exec.Cmd) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	over := Goroutine{current()}.ExpectProgress()
	children.Store(cmd, over)
	killOnStop(cmd)
	return nil
}

// killOnStop ends a session's child if the calling job stops.
func killOnStop(cmd *exec.Cmd) (unwatch func() bool) {
	j, process := current().job, cmd.Process
	return context.AfterFunc(j.ctx, func() {
		if process != nil && j.machine.options.Interactive {
			_ = process.Kill() // fails only if it has ended
		}
	})
}

func awaitChild(cmd *exec.Cmd) error {
	defer killOnStop(cmd)() // this may be a later cell than the one that started it
	over, ok := children.LoadAndDelete(cmd)
	if ok {
		defer over.(func())()
	}
	return cmd.Wait()
}

func runChild(cmd *exec.Cmd) error {
	if err := startChild(cmd); err != nil {
		return err
	}
	return awaitChild(cmd)
}
