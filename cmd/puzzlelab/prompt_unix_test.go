//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// A promptUser sits at the real prompt, on a pseudo-terminal.
type promptUser struct {
	testing.TB
	cmd      *exec.Cmd
	pty, tty *os.File
	before   *term.State

	mu     sync.Mutex
	output string
	read   int // of output, by expect
	grown  chan struct{}
}

// sitDown starts the prompt in home, on a terminal that has no size yet. Words
// with "=" are environment variables, and one after "$ " is a script that starts it.
func sitDown(tb testing.TB, home string, words ...string) *promptUser {
	tb.Helper()
	u := &promptUser{TB: tb, cmd: exec.Command("puzzlelab"), grown: make(chan struct{}, 1)}
	u.cmd.Dir, u.cmd.Env = home, []string{"HOME=" + home, "TERM=xterm", "NO_COLOR=1", "PATH=" + os.Getenv("PATH")}
	for _, w := range words {
		if script, ok := strings.CutPrefix(w, "$ "); ok {
			u.cmd.Path, u.cmd.Args = "/bin/sh", []string{"sh", "-c", script}
		} else if strings.Contains(w, "=") {
			u.cmd.Env = append(u.cmd.Env, w)
		} else {
			u.cmd.Args = append(u.cmd.Args, w)
		}
	}
	var err error
	u.pty, u.tty, err = pty.Open()
	u.check(err)
	u.before, err = term.GetState(int(u.tty.Fd()))
	u.check(err)
	u.cmd.Stdin, u.cmd.Stdout, u.cmd.Stderr = u.tty, u.tty, u.tty
	u.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	u.check(u.cmd.Start())
	tb.Cleanup(u.getUp)
	go func() {
		buf := make([]byte, 4096)
		for n, err := 0, error(nil); err == nil; {
			n, err = u.pty.Read(buf)
			u.mu.Lock()
			u.output += string(buf[:n])
			u.mu.Unlock()
			select {
			case u.grown <- struct{}{}:
			default:
			}
		}
	}()
	u.expect(`\[\d+\] `)
	return u
}

// getUp ends whatever is left; each step fails harmlessly the second time.
func (u *promptUser) getUp() {
	_ = u.cmd.Process.Kill()
	_ = u.cmd.Wait()
	_ = errors.Join(u.tty.Close(), u.pty.Close())
}

func (u *promptUser) check(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *promptUser) screen() string {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.output
}

// expect waits for a pattern in the output that no earlier call has passed.
func (u *promptUser) expect(pattern string) []string {
	u.Helper()
	re, deadline := regexp.MustCompile(pattern), time.After(30*time.Second)
	for {
		rest := u.screen()[u.read:]
		if at := re.FindStringIndex(rest); at != nil {
			u.read += at[1]
			return re.FindStringSubmatch(rest)
		}
		select {
		case <-u.grown:
		case <-deadline:
			u.Fatalf("no %q in %q", pattern, rest)
		}
	}
}

func (u *promptUser) press(keys string) {
	u.Helper()
	_, err := u.pty.WriteString(keys)
	u.check(err)
}

// ask types keys and waits for a line of output and the next prompt.
func (u *promptUser) ask(keys, line string) {
	u.Helper()
	u.press(keys)
	u.expect(`\n(\x1b\[\?2004l|\[\d+\] )*` + regexp.QuoteMeta(line) + `\r\n`)
	u.expect(`\[\d+\] `)
}

// leave waits for the exit, after which the terminal must be as it was.
func (u *promptUser) leave(status int) {
	u.Helper()
	defer time.AfterFunc(time.Minute, func() { _ = u.cmd.Process.Kill() }).Stop()
	_ = u.cmd.Wait() // the status is checked
	after, err := term.GetState(int(u.pty.Fd()))
	u.check(err)
	if got := u.cmd.ProcessState.ExitCode(); got != status || *after != *u.before {
		u.Errorf("exit status %d, want %d; terminal modes %v, want %v", got, status, after, u.before)
	}
}

// lastInput returns the newest line of the history file, quoted as there.
func lastInput(t *testing.T, home string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(home, ".local/state/puzzlelab/history.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	input, err := strconv.Unquote(lines[len(lines)-1])
	if err != nil {
		t.Fatal(err)
	}
	return input
}

const pastedCode = "// grid is a picture.\nfunc grid() string {\n\tvar cells int\n\n\tfor range 2 {\n\t\tcells++\n\t}\n\treturn `a\tb\n\n\t↵` + fmt.Sprint(cells)\n}"

func TestPromptPaste(t *testing.T) {
	typed := strings.ReplaceAll(pastedCode, "\n", "\r")
	for name, keys := range map[string]string{
		"marked":   "\x1b[200~" + typed + "\r\x1b[201~\r",
		"CRLF":     "\x1b[200~" + strings.ReplaceAll(pastedCode, "\n", "\r\n") + "\x1b[201~\r",
		"unmarked": typed + "\r",
	} {
		t.Run(name, func(t *testing.T) {
			home := t.TempDir()
			u := sitDown(t, home)
			u.press(keys)
			u.expect(`\[2\] `)
			if got := lastInput(t, home); got != pastedCode {
				t.Errorf("the input was\n%q, want\n%q", got, pastedCode)
			}
			u.ask("fmt.Printf(\"%q\\n\", grid())\r", `"a\tb\n\n\t↵2"`)
		})
	}
}

func TestPromptIndentsAndRecallsABlock(t *testing.T) {
	home := t.TempDir()
	u := sitDown(t, home)
	for i, line := range []string{"for i := range 3 {", "if i == 2 {", `fmt.Println("found", i)`, "}"} {
		u.press(line + "\r")
		u.expect(`\n[^\n]*\.\.\. ` + strings.Repeat("    ", []int{1, 2, 2, 1}[i]) + `\x1b`)
	}
	u.ask("}\r", "found 2")
	if got, want := lastInput(t, home), "for i := range 3 {\n\tif i == 2 {\n\t\tfmt.Println(\"found\", i)\n\t}\n}"; got != want {
		t.Errorf("the input was %q, want %q", got, want)
	}
	u.ask("6 * 7\r", "42")
	u.press("\x04")
	u.leave(0)

	u = sitDown(t, home)
	u.press("\x1b[A\x1b[A\r")
	u.expect(`found 2\r\n`)
	u.ask("\x126 *\r", "42")
}

func TestPromptSaysWhatItWaitsFor(t *testing.T) {
	u := sitDown(t, t.TempDir())
	u.press("max(1,\r")
	u.expect(`\.\.\. `)
	u.press(":quit\r")
	u.expect(`waiting for \); Ctrl-C`)
}

func TestPromptInANarrowWindow(t *testing.T) {
	u := sitDown(t, t.TempDir())
	u.check(pty.Setsize(u.pty, &pty.Winsize{Rows: 10, Cols: 12}))
	u.ask("1 + 1\r", "2")
	u.ask("max(it,\r3)\r", "3")
}

func TestPromptCompletes(t *testing.T) {
	u := sitDown(t, t.TempDir())
	u.ask("width := 7; wi := strings.ToUpp\t(\"go\"); fmt.Println(wi, wid\t)\r", "GO 7")
	u.press("strings.Has\t")
	u.expect(`HasPrefix +HasSuffix`)
	u.ask("P\t(\"ab\", \"a\")\r", "true")
}

func TestPromptCtrlC(t *testing.T) {
	for _, terminal := range []string{"TERM=xterm", "TERM=dumb"} {
		u := sitDown(t, t.TempDir(), terminal)
		u.ask("n := 1; add := func() int { n++; return n }; add()\r", "2")
		for _, stuck := range []string{"for {}", "fmt.Scan(&n)"} {
			u.press(`fmt.Println("ready" + "!"); ` + stuck + "\r")
			u.expect("ready!")
			u.press("\x03")
			u.expect(`interrupted(?s:.*)\n(\x1b\[\?2004.)*\[\d+\] `)
		}
		u.press("func unfinished() {\r")
		u.expect(`\.\.\. `)
		u.press("\x03")
		u.expect(`\[4\] `)
		u.ask("add()\r", "3")
		u.press(":quit\r")
		u.leave(0)
		if terminal == "TERM=dumb" && strings.Contains(u.screen(), "\x1b") {
			t.Errorf("a dumb terminal was sent escapes: %q", u.screen())
		}
	}
}

func TestPromptCellReadsWithEcho(t *testing.T) {
	u := sitDown(t, t.TempDir())
	u.press(`var name string; fmt.Print("Na" + "me: "); fmt.Scan(&name); fmt.Println(len(name))` + "\r")
	u.expect("Name: ")
	u.press("Ana\r")
	u.expect(`^Ana\r\n3\r\n`)
	u.ask("fmt.Scan(&name); fmt.Println(len(name))\rahead\r", "5")
	u.ask("var n int; _, _ = fmt.Scan(&n)\rtwelve\r", `unread input is dropped: "welve"`)
	u.press("all, _ := io.ReadAll(os.Stdin); len(all)\rab\r")
	u.expect(`ab\r\n`)
	u.press("\x04")
	u.expect(`3\r\n`)
}

func TestPromptColourAndTime(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for a cell of over a second")
	}
	colour := regexp.MustCompile(`\x1b\[[0-9;]*m`)
	for setting, want := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false} {
		u := sitDown(t, t.TempDir(), setting)
		u.press("connect4.Sample(2)\rnowhere\rtime.Sleep(1050 * time.Millisecond)\r")
		u.expect(`undefined: nowhere(?s:.*)took \d`)
		if got := colour.MatchString(u.screen()); got != want {
			t.Errorf("with %s, colour is %v", setting, got)
		}
	}
}

func TestPromptEdit(t *testing.T) {
	u := sitDown(t, t.TempDir(), "EDITOR=sed -i.bak -e s/20/30/", "TMPDIR="+t.TempDir())
	u.ask("func f() int { return 20 }; f() + 1\r", "21")
	u.ask(":edit\r", "31")
	u.ask("func g() int { return 200 }\r:edit g\rg()\r", "300")
}

func TestPromptLeavesALesson(t *testing.T) {
	u := sitDown(t, t.TempDir())
	u.press(":lesson tour\r")
	u.expect(`step 1 of (?s:.*)\[\d+\] `)
	u.press("\x04")
	u.expect(`still here(?s:.*)\[\d+\] `)
	u.press(":lesson tour\r")
	u.expect(`step 1 of (?s:.*)\[\d+\] `)
	u.press(":quit\r")
	u.leave(0)
	if n := strings.Count(u.screen(), "still here"); n != 1 {
		t.Errorf("the prompt was promised %d times, want only after Ctrl-D:\n%s", n, u.screen())
	}
}

func TestPromptResumesHoweverItEnded(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGKILL} {
		home := t.TempDir()
		u := sitDown(t, home)
		u.ask("n := 1; add := func() int { n++; return n }; add()\r", "2")
		u.press("fmt.Println(\"worker\", os.Getpid()); for {}\r")
		worker := u.expect(`worker (\d+)\r`)[1]
		u.check(u.cmd.Process.Signal(sig))
		if sig != syscall.SIGKILL {
			u.leave(128 + int(sig))
		}
		u.getUp()
		for start := time.Now(); isRunning(worker); time.Sleep(10 * time.Millisecond) {
			if time.Since(start) > time.Minute {
				t.Fatalf("after %v the worker lives on", sig)
			}
		}
		sitDown(t, home, "--resume").ask("add()\r", "3")
	}
}

// isRunning does not count a zombie, which in a container nobody may reap.
func isRunning(pid string) bool {
	if stat, err := os.ReadFile(fmt.Sprintf("/proc/%s/stat", pid)); err == nil {
		return !strings.Contains(string(stat), ") Z ")
	}
	n, _ := strconv.Atoi(pid)
	return syscall.Kill(n, 0) == nil
}

func TestPromptWithoutAHomeToWriteIn(t *testing.T) {
	u := sitDown(t, t.TempDir(), "HOME="+os.DevNull)
	u.ask("1 + 1\r", "2")
	u.ask("it + 1\r", "3")
	if n := strings.Count(u.screen(), "cannot save"); n != 1 {
		t.Errorf("%d complaints in %q, want 1", n, u.screen())
	}
}

// BenchmarkPromptReady measures from starting the program to its first prompt.
func BenchmarkPromptReady(b *testing.B) {
	home := b.TempDir()
	for b.Loop() {
		u := sitDown(b, home)
		b.StopTimer()
		u.press("\x04")
		u.leave(0)
		u.getUp()
		b.StartTimer()
	}
}
