//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"golang.org/x/term"
)

// endlessCall is a library call that nothing can stop, and that no test outlasts.
const endlessCall = `new(big.Int).Exp(big.NewInt(3), big.NewInt(1<<32), nil)`

// inEndlessCall says "ready!" from a goroutine once the cell is surely inside
// endlessCall, which nothing but that call could have taken so much memory for.
const inEndlessCall = `go func() { var m runtime.MemStats; runtime.ReadMemStats(&m); for start := m.TotalAlloc; m.TotalAlloc < start+8<<20; ` +
	`runtime.ReadMemStats(&m) { time.Sleep(5 * time.Millisecond) }; fmt.Println("ready" + "!") }(); ` + endlessCall

func TestPromptCtrlCInALibraryCall(t *testing.T) {
	u := sitDown(t, t.TempDir())
	u.press("a := 7; " + inEndlessCall + "\r")
	u.expect("ready!")
	u.press("\x03")
	u.expect(`still running: \(\*big.Int\).Exp at \[1\]:1(?s:.*)by replay\.\r\n`)
	if strings.Contains(u.screen(), "[2] ") {
		t.Errorf("the prompt came back while the call ran:\n%s", u.screen())
	}
	u.press("\x03")
	u.expect(`ended to stop(?s:.*)restored(?s:.*)\[2\] `)
	u.ask("a\r", "7")
}

func TestRunEndsAtASecondCtrlCInALibraryCall(t *testing.T) {
	r := startRun(t, inEndlessCall, "")
	r.await("ready!")
	r.must(r.cmd.Process.Signal(os.Interrupt))
	r.await("still running: (*big.Int).Exp")
	r.must(r.cmd.Process.Signal(os.Interrupt))
	r.finish(1)
}

func TestPromptCtrlBackslash(t *testing.T) {
	home := t.TempDir()
	u := sitDown(t, home)
	// liner draws its prompt before it takes Ctrl-\ as a key. Only an echo shows that it does.
	u.press("n := 4")
	u.expect(`n := 4`)
	u.press("\x1c")
	u.expect(`Ctrl-D leaves, and puzzlelab --resume`)
	u.ask("1; n\r", "41")
	u.press("fmt.Println(\"ready\" + \"!\"); for {}\r")
	u.expect("ready!")
	u.press("\x1c")
	u.expect(`puzzlelab --resume brings`)
	u.leave(131)
	sitDown(t, home, "--resume").ask("n\r", "41")
}

func (u *promptUser) awaitStopped(pid string, want bool) {
	u.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		state, err := exec.Command("ps", "-o", "state=", "-p", pid).Output()
		if stat, noProc := os.ReadFile("/proc/" + pid + "/stat"); noProc == nil {
			state, err = stat[bytes.LastIndexByte(stat, ')')+2:], nil
		}
		u.check(err)
		if (state[0] == 'T') == want {
			return
		}
		if time.Since(start) > time.Minute {
			u.Fatalf("the worker's state is %c", state[0])
		}
	}
}

func TestPromptCtrlZ(t *testing.T) {
	// A shell with job control, which continues the prompt at each Enter.
	const shell = `$ set -m; puzzlelab; for i in 1 2; do echo "sus""pended"; read line; fg; done`
	u := sitDown(t, t.TempDir(), shell)
	u.press("fmt.Println(\"worker\", os.Getpid())\r")
	worker := u.expect(`worker (\d+)\r(?s:.*)\[2\] `)[1]
	suspend := func() {
		t.Helper()
		u.press("\x1a")
		u.expect("suspended")
		u.awaitStopped(worker, true)
		modes, err := term.GetState(int(u.tty.Fd()))
		u.check(err)
		if *modes != *u.before {
			t.Error("the shell got the terminal in the prompt's modes")
		}
		u.press("\r")
		u.awaitStopped(worker, false)
	}

	u.press("n := 4")
	u.expect(`n := 4`)
	suspend()
	u.expect(`\[2\] n := 4`)
	u.ask("1; n\r", "41")

	u.press("fmt.Println(\"ready\" + \"!\"); for {}\r")
	u.expect("ready!")
	suspend()
	u.press("\x03")
	u.expect(`interrupted(?s:.*)\[4\] `)
	u.ask("n + 1\r", "42")
}

func TestPromptCtrlZWithNoShellToReturnTo(t *testing.T) {
	u := sitDown(t, t.TempDir())
	u.press("\x1a")
	u.expect("cannot suspend")
	u.ask("6 * 7\r", "42")
}

func TestPromptKeepsTheMeaningOfAPaste(t *testing.T) {
	marked := func(text string) string { return "\x1b[200~" + text + "\x1b[201~\r" }
	u := sitDown(t, t.TempDir())
	for i, end := range []string{"\v", "\f", "\u0085", "\u2028", "\u2029"} {
		u.ask(marked(fmt.Sprintf("n := 0 // none yet%sn = %d; n", end, 10+i)), fmt.Sprint(10+i))
		u.ask(fmt.Sprintf("n = 0 // none yet%sn = %d; n\r", end, 20+i), fmt.Sprint(20+i))
	}
	u.ask(marked("fmt.Printf(\"%+q\\n\", \"\x1b\x07\x7f\u009b␛\")"), `"\x1b\a\x7f\u009b\u241b"`)
	u.press(marked("n = 1\b2"))
	u.expect(`illegal character U\+0008(?s:.*)\[\d+\] `)

	u.ask(marked(">>> text := `a\r... >>> b\r... `\r>>> if true {\r...     text += `!`\r... }\r>>> fmt.Printf(\"%q\\n\", text)"), `"a\n>>> b\n!"`)
	u.ask(marked("fmt.Printf(\"%q\\n\", `\r>>> a\r... b`)"), `"\n>>> a\n... b"`)
	u.ask(">>> for range 2 {\r... n++\r... }\r>>> n\r", "26")
}
