package confine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test binary play the confined program.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "act" {
		act(os.Args[2], os.Args[3:])
		os.Exit(0)
	}
	os.Exit(m.Run())
}

func actor(args ...string) []string {
	self, err := os.Executable()
	if err != nil {
		panic(err)
	}
	return append([]string{self, "act"}, args...)
}

func spawn(args ...string) *exec.Cmd {
	all := actor(args...)
	cmd := exec.Command(all[0], all[1:]...)
	cmd.Stdout = os.Stdout
	if err := cmd.Start(); err != nil {
		panic(err)
	}
	return cmd
}

func act(role string, args []string) {
	switch role {
	case "echo":
		_, _ = io.Copy(os.Stdout, os.Stdin)
		fmt.Printf("%q", args)
	case "fail":
		fmt.Fprint(os.Stderr, "first", strings.Repeat(".", 1<<20), "last")
		os.Exit(3)
	case "hang":
		time.Sleep(time.Minute)
	case "spin":
		for start := time.Now(); time.Since(start) < time.Minute; {
		}
	case "nap":
		time.Sleep(400 * time.Millisecond)
	case "flood":
		for {
			fmt.Print(strings.Repeat("y\n", 4096))
		}
	case "fill": // megabytes, then another role
		n, _ := strconv.Atoi(args[0])
		held := bytes.Repeat([]byte{1}, n<<20)
		act(args[1], args[2:])
		runtime.KeepAlive(held)
	case "parent": // of a child that holds the output open, then another role
		fmt.Println(spawn("hang").Process.Pid)
		act(args[0], args[1:])
	case "launch":
		_ = spawn(args...).Wait() // its output says how it went
	case "measure": // another role, in this system's last way
		ways := starters()
		res, err := run(context.Background(), ways[len(ways)-1], Command{Args: actor(args...)}, roomy)
		fmt.Println(res.Memory>>20, err)
	case "family":
		for range 4 {
			spawn("fill", "50", "hang")
		}
		act("hang", nil)
	}
}

var roomy = Limits{Time: 30 * time.Second, Memory: 1 << 30, Output: 1 << 20}

// bounded returns a command that is killed if it takes minutes.
func bounded(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.WaitDelay = 10 * time.Second // its children may hold the output open
	return cmd
}

// eachWay runs a test under every way of starting a tree that this system has.
func eachWay(t *testing.T, test func(t *testing.T, run func(Command, Limits) Result)) {
	for i, start := range starters() {
		if i > 0 && testing.Short() {
			break
		}
		t.Run(fmt.Sprint("way", i), func(t *testing.T) {
			test(t, func(c Command, limits Limits) Result {
				res, err := run(t.Context(), start, c, limits)
				if errors.Is(err, errUnsuited) {
					t.Skip(err)
				} else if err != nil {
					t.Fatal(err)
				}
				return res
			})
		})
	}
}

func TestStreamsAndArguments(t *testing.T) {
	name := filepath.Join(t.TempDir(), "in")
	if err := os.WriteFile(name, []byte("input "), 0o666); err != nil {
		t.Fatal(err)
	}
	in, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer closeAll([]*os.File{in})
	eachWay(t, func(t *testing.T, run func(Command, Limits) Result) {
		res := run(Command{Args: actor("echo", "$HOME", "a b;c", "*"), Stdin: in}, roomy)
		if want := `input ["$HOME" "a b;c" "*"]`; string(res.Stdout) != want || res.Crash != "" || res.Broke != None {
			t.Errorf("got %q, crash %q, limit %v; want %q", res.Stdout, res.Crash, res.Broke, want)
		}
		res = run(Command{Args: actor("fail")}, roomy)
		text := string(res.Stderr)
		if res.Crash != "exit status 3" || res.Status != 3 || !strings.HasPrefix(text, "first") || !strings.HasSuffix(text, "last") || len(text) > 2*endSize {
			t.Errorf("crash %q with %d bytes of stderr", res.Crash, len(text))
		}
	})
}

func TestLimits(t *testing.T) {
	brief, tight := roomy, roomy
	brief.Time, tight.Memory = 100*time.Millisecond, 120<<20
	tests := []struct {
		name   string
		c      Command
		limits Limits
		want   Limit
	}{
		{"spin", Command{Args: actor("spin")}, brief, Time},
		{"spin in a child", Command{Args: actor("launch", "spin")}, brief, Time},
		{"hang", Command{Args: actor("hang")}, brief, Waiting},
		{"sleeping is not running", Command{Args: actor("nap")}, Limits{300 * time.Millisecond, roomy.Memory, roomy.Output}, None},
		{"flood", Command{Args: actor("flood")}, roomy, Output},
		{"flooded file", Command{Args: actor("hang"), OutputFile: func() int64 { return 2 << 20 }}, roomy, Output},
		{"memory held", Command{Args: actor("fill", "150", "hang")}, tight, Memory},
		{"memory at the end", Command{Args: actor("fill", "150", "exit")}, tight, Memory},
		{"memory of children together", Command{Args: actor("family")}, tight, Memory},
		{"memory within the limit", Command{Args: actor("fill", "10", "exit")}, tight, None},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			eachWay(t, func(t *testing.T, run func(Command, Limits) Result) {
				res := run(test.c, test.limits)
				if res.Broke != test.want || int64(len(res.Stdout)) > test.limits.Output {
					t.Errorf("broke limit %v with %d bytes of output, want limit %v", res.Broke, len(res.Stdout), test.want)
				}
			})
		})
	}
}

func TestAJudgeThatALargeProgramStartedStillMeasures(t *testing.T) {
	out, err := bounded(t, actor("fill", "200", "launch", "measure", "fill", "40", "exit")...).Output()
	var megabytes int
	if _, scanErr := fmt.Sscan(string(out), &megabytes); err != nil || scanErr != nil || megabytes < 40 {
		t.Errorf("got %q and %v, want at least 40 MB", out, err)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Run(ctx, Command{Args: actor("hang")}, roomy); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestMissingProgram(t *testing.T) {
	if _, err := Run(t.Context(), Command{Args: []string{filepath.Join(t.TempDir(), "absent")}}, roomy); err == nil {
		t.Error("no error")
	}
}
