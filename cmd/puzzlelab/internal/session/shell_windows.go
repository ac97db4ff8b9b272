package session

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"strconv"
)

// shell returns a command that, when ctx ends, is killed with all that it has started.
func shell(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, cmp.Or(os.Getenv("ComSpec"), "cmd.exe"))
	cmd.SysProcAttr = ownGroup()
	// cmd.exe does not undo the quoting that os/exec gives to arguments.
	cmd.SysProcAttr.CmdLine = `cmd.exe /d /s /c "` + command + `"`
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/t", "/f", "/pid", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	return cmd
}
