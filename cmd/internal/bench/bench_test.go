package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for a solver. It gives every game the
// score 0, or 1 if its first argument is "wrong", and reports a fixed time.
func TestMain(m *testing.M) {
	if os.Getenv("BENCH_TEST_SOLVER") == "" {
		os.Exit(m.Run())
	}
	score, took := "0", map[string]string{"analyze": "2ms", "slow": "8ms", "quick": "5ms"}[os.Args[1]]
	if os.Args[1] == "wrong" {
		score = "1"
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		fmt.Println(lines.Text(), score)
	}
	fmt.Fprintln(os.Stderr, "cpu", took)
}

func TestPerfectSection(t *testing.T) {
	t.Setenv("BENCH_TEST_SOLVER", "1")
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	self, err := os.Executable()
	if err != nil || strings.Contains(self, " ") {
		t.Skip("the path of the test binary cannot be a peer's command")
	}
	bench := func(lines string, peers ...string) (string, error) {
		dir := t.TempDir()
		for _, set := range []string{"L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"} {
			if err := os.WriteFile(filepath.Join(dir, "Test_"+set), []byte(lines), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		var out strings.Builder
		err := run(append([]string{"-only", "perfect", "-rounds", "1", "-hard", "1", "-puzzlelab", self, "-pons", dir}, peers...), &out)
		return out.String(), err
	}
	out, err := bench("1 0\r\n2 0\r\n", "perfect:a="+self+" slow", "perfect:b="+self+" quick")
	for _, want := range []string{"| L3_R1 | 2 | 1 ms | 4 ms | 2.5 ms | 2.50× |", "| L1_R3 | 1 | 2 ms | 8 ms | 5 ms | 2.50× |"} {
		if err != nil || !strings.Contains(out, want) {
			t.Errorf("got %v and\n%s\nwant a row %s", err, out, want)
		}
	}
	if _, err := bench("1 0\n", "perfect:w="+self+" wrong"); err == nil || !strings.Contains(err.Error(), "different answers") {
		t.Errorf("a wrong peer gave %v", err)
	}
	if _, err := bench("1 5\n"); err == nil || !strings.Contains(err.Error(), "wrong scores") {
		t.Errorf("wrong scores gave %v", err)
	}
}

func TestBadArguments(t *testing.T) {
	for args, want := range map[string]string{
		"-only fast":                     `no section "fast"`,
		"-hard 0":                        "at least 1",
		"pons=go":                        "is not KIND:NAME=COMMAND",
		"perfect:pons=./no-such-program": "no-such-program",
	} {
		if err := run(strings.Fields(args), os.Stdout); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}

func TestBrief(t *testing.T) {
	for d, want := range map[time.Duration]string{2346: "2.35 µs", 999_700: "1 ms", 41_260_000: "41.3 ms", 1234 * time.Second: "1234 s"} {
		if got := brief(d); got != want {
			t.Errorf("brief(%v) = %q, want %q", d, got, want)
		}
	}
}
