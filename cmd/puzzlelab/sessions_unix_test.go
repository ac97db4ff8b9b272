//go:build unix

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// pipeInto runs puzzlelab in home with the given input, and returns all that it prints.
func pipeInto(t *testing.T, home, input string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "puzzlelab", args...)
	cmd.Dir, cmd.Env, cmd.Stdin = home, []string{"HOME=" + home}, strings.NewReader(input)
	output, _ := cmd.CombinedOutput() // a failure shows in the output
	return string(output)
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestIdleAndPipedSessionsDisplaceNoWork(t *testing.T) {
	home := t.TempDir()
	u := sitDown(t, home)
	u.ask("work := 41; work\r", "41")
	u.getUp()
	rounds := 22 // past the number of journals kept
	if testing.Short() {
		rounds = 1
	}
	for range rounds {
		pipeInto(t, home, "work := 0\n")
		idle := sitDown(t, home)
		idle.ask("1 + 1\r", "2")
		idle.press("wrong := nowhere\r:quit\r")
		idle.leave(0)
	}
	sitDown(t, home, "--resume").ask("work\r", "41")
}

func TestTwoResumesBringBackOneSessionEach(t *testing.T) {
	home := t.TempDir()
	first, second := sitDown(t, home), sitDown(t, home)
	first.ask("who := 1; who\r", "1")
	second.ask("who := 2; who\r", "2")
	first.getUp()
	second.getUp()
	list := pipeInto(t, home, "", "sessions")
	wantIn(t, list, " 1  "+time.Now().Format("2006-"), filepath.Base(home)+"  (1 cell)\n      who := 2; who\n 2  ", "who := 1; who")

	second, first = sitDown(t, home, "--resume"), sitDown(t, home, "--resume")
	second.ask("who\r", "2")
	first.ask("who\r", "1")
	list = pipeInto(t, home, "", "sessions")
	if strings.Count(list, "still open") != 2 || strings.Contains(list, " 3  ") {
		t.Errorf("the sessions are:\n%s", list)
	}
	first.getUp()
	second.getUp()
	wantIn(t, pipeInto(t, home, "who * 100\n", "--resume", "2"), "\n200\n")
	wantIn(t, pipeInto(t, home, "who * 100\n", "--resume=2"), "\n100\n")
	wantIn(t, pipeInto(t, home, "", "--resume", "3"), "there is no session 3")
}

func TestABadResumeSpoilsNoLaterOne(t *testing.T) {
	home := t.TempDir()
	data, state := filepath.Join(home, "data"), filepath.Join(home, ".local/state/puzzlelab")
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.WriteFile(data, []byte("abc"), 0o600))
	pipeInto(t, home, "text := lab.Must(os.ReadFile(`data`))\nlarge := make([]byte, 64<<20)\ntotal := len(text) + len(large)>>20 // "+strings.Repeat(".", 4000)+"\n")
	journals, err := filepath.Glob(filepath.Join(state, "*.jsonl"))
	must(err)
	original, err := os.ReadFile(journals[0])
	must(err)

	must(os.Rename(data, data+".away"))
	wantIn(t, pipeInto(t, home, "added := 1\n", "--resume"), "skipped [1]", "not restored: total")
	must(os.Rename(data+".away", data))
	wantIn(t, pipeInto(t, home, "", "--resume", "--memory", "40MiB"), "skipped [2]", "memory")
	// A limit on the size of files stands in for a full disk.
	full := limitedCommand(t, "sh", "-c", "trap '' XFSZ; ulimit -f 2; puzzlelab --resume")
	full.Dir, full.Env = home, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}
	output, err := full.CombinedOutput()
	must(err)
	wantIn(t, string(output), "cannot save", "replaying 4 cells")

	if got, want := pipeInto(t, home, "total + added\n", "--resume"), "restored the session by replaying 4 cells\n68\n"; got != want {
		t.Errorf("the last resume printed %q, want %q", got, want)
	}
	if now, err := os.ReadFile(journals[0]); err != nil || !bytes.Equal(now, original) {
		t.Errorf("the first journal has changed: %v", err)
	}
}

func TestWhatTheFirstReleaseStoredOpensWhole(t *testing.T) {
	home := t.TempDir()
	if err := os.CopyFS(filepath.Join(home, ".local/state/puzzlelab"), os.DirFS("testdata/state-35a847a")); err != nil {
		t.Fatal(err)
	}
	wantIn(t, pipeInto(t, home, "", "sessions"), "(8 cells)", "type Worm struct{ Name string } ...")
	u := sitDown(t, home, "--resume")
	u.expect(`\[12\] `)
	wantIn(t, u.screen(), "replaying 5 cells", "skipped [8]", "skipped [9]", "not restored: err", "skipped [11]")
	u.ask("fmt.Println(worm, n, dice, own, early)\r", "râmă Ana 21 33312 108306 3")
	u.press("gone\r")
	u.expect(`undefined: gone(?s:.*)\[14\] `)

	// The oldest input, and one of several lines.
	u.press(strings.Repeat("\x1b[A", 13))
	u.expect(`\[14\] gone := 1`)
	u.press("\x1b[B\x1b[B")
	u.expect(`\{↵⇥return "râmă "`)
}

func TestTheShortCommandsOfTheFirstReleaseKeepTheirMeaning(t *testing.T) {
	var short, full strings.Builder
	// Each command is cut into its shortest form and the rest, and given what makes it answer at once.
	for _, command := range []string{
		"d|oc", "e|dit absent", "he|lp save", "hi|story absent", "le|sson absent", "lo|ad", "rep|lay absent", "res|et now",
		"sa|ve", "so|urce absent", "ti|me", "ty|pe", "v|ars now", "q|uit now",
	} {
		name, args, _ := strings.Cut(command, " ")
		start, rest, _ := strings.Cut(name, "|")
		for i := range rest {
			fmt.Fprintf(&short, ":%s%s %s\n", start, rest[:i], args)
			fmt.Fprintf(&full, ":%s%s %s\n", start, rest, args)
		}
	}
	got, want := pipeInto(t, t.TempDir(), short.String()), pipeInto(t, t.TempDir(), full.String())
	// :history quotes the inputs, in which only the names of the commands differ.
	quoted := regexp.MustCompile(`(?m)^(\[\d+\]) :\w+`)
	if quoted.ReplaceAllString(got, "$1") != quoted.ReplaceAllString(want, "$1") {
		t.Errorf("the short forms print:\n%s\nand the full names:\n%s", got, want)
	}
	wantIn(t, got, "usage: :doc NAME", "usage: :quit")
}

func TestEndlessInputIsRefused(t *testing.T) {
	for _, source := range []string{"puzzlelab < /dev/zero", "yes // $(seq 100) | puzzlelab", "(echo '`'; yes $(seq 100)) | puzzlelab"} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		cmd := exec.CommandContext(ctx, "sh", "-c", source)
		cmd.Env, cmd.WaitDelay = []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH")}, time.Second
		output, _ := cmd.CombinedOutput() // the status is checked
		if cmd.ProcessState.ExitCode() != 1 || !strings.HasPrefix(string(output), "[1]:1: the input is past the limit of 2 MiB") {
			t.Errorf("%s: %v\n%.500s", source, cmd.ProcessState, output)
		}
	}
	// A cell's own input has no such limit.
	long := "line, _ := bufio.NewReader(os.Stdin).ReadString('\\n')\n" + strings.Repeat("x", 5<<20) + "\nlen(line) >> 20\n"
	if got := pipeInto(t, t.TempDir(), long); got != "5\n" {
		t.Errorf("a cell that reads a long line printed %.200q", got)
	}
}
