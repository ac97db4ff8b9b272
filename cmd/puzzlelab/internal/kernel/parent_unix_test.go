//go:build unix

package kernel

import (
	"os/exec"
	"strconv"
	"testing"
)

func TestOnlyAJupyterThatCanBeSeenIsWatched(t *testing.T) {
	jupyter := exec.Command("sleep", "600")
	check(t, jupyter.Start())
	t.Setenv("JPY_PARENT_PID", strconv.Itoa(jupyter.Process.Pid))
	hasEnded := watchParent()
	if hasEnded() {
		t.Error("a running Jupyter seems to have ended")
	}
	check(t, jupyter.Process.Kill())
	_ = jupyter.Wait() // it was killed
	if !hasEnded() {
		t.Error("the end of Jupyter is not noticed")
	}
	// As in a container, where Jupyter's number belongs to no process.
	if watchParent()() {
		t.Error("a Jupyter that was never seen counts as ended")
	}
}
