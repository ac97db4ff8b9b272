package judge

import (
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestFormulasStayText(t *testing.T) {
	for name, want := range map[string]string{
		"ana.py":        "ana.py",
		"ana-maria.py":  "ana-maria.py",
		"=1+1.py":       "'=1+1.py",
		"+1.py":         "'+1.py",
		"-1.py":         "'-1.py",
		"@SUM(A1).py":   "'@SUM(A1).py",
		"  =1.py":       "'  =1.py",
		"＝1.py":         "'＝1.py",
		"\t=1.py":       `\t=1.py`,
		"a\r\n=1.py":    `a\r\n=1.py`,
		"a;=1;\"=2\".c": "a;'=1;'\"=2\".c",
	} {
		if got := asText(name); got != want {
			t.Errorf("asText(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestCommandLineSurvivesTheShell(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("needs bash")
	}
	words := []string{"plain", "", "two words", "it's", `$HOME "x" \n`, "*", "~", "a\nb\\n'", "\x1b[2J", "Ș"}
	line := CommandLine(append([]string{"printf", `%s\0`}, words...)...)
	out, err := exec.Command(bash, "-c", line).Output()
	if got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"); err != nil || !slices.Equal(got, words) || oneLine(line) != line {
		t.Errorf("%s gave %q, error %v", line, got, err)
	}
}

func TestCause(t *testing.T) {
	for stderr, want := range map[string]string{
		"": "failed",
		"Traceback (most recent call last):\n  File \"a.py\"\n    error: 1\nIndexError: out of range\n": "failed: IndexError: out of range",
		"debug\npanic: boom\n\ngoroutine 1 [running]:\n":                                                "failed: panic: boom",
		"a.cpp: In function 'main':\na.cpp:3:1: error: expected ';'\n  3 | }\n":                         "failed: a.cpp:3:1: error: expected ';'",
		"one\ntwo \x1b[31m\n": `failed: two \x1b[31m`,
	} {
		if got := withCause("failed", stderr); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestExcerpt(t *testing.T) {
	got := excerpt("1\n2\n3\n4\n5\n6\n"+strings.Repeat("7", 1e6), 5)
	if want := []string{"1", "2", "... 3 more lines", "6", strings.Repeat("7", lineWidth-3) + "..."}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
