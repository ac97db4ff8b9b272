//go:build unix

package session

import (
	"strings"
	"testing"
)

func TestShellCommands(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, Options{OutputLimit: 1 << 10})
	u.save("sub/note.txt", "it's here\n")
	u.must(`os.Chdir("sub")`)
	u.want("!cat note.txt", "it's here")
	u.want("!ls", "note.txt")
	u.want("!echo \"it's\" '{' why?\nfmt.Println(1)", "it's { why?\n1")
	u.want("!cat", "") // it has no input
	u.holds(u.fails("!echo no >&2; exit 3\nfmt.Println(1)", "exit status 3").stderr, "no")
	u.fails("!", "usage: !COMMAND")
	if o := u.fails("!while :; do echo y; done", "more than 1 KiB"); len(o.stdout) != 1<<10 {
		t.Errorf("%d bytes were printed", len(o.stdout))
	}
	if o, _ := u.interrupt("!echo ready; sleep 1000; echo late"); o.Err == nil || strings.Contains(o.stdout, "late") {
		t.Errorf("not interrupted: %+v", o)
	}

	u.must("!echo once >> log")
	u.kill()
	u.want("!cat log", "once")
	u.want("1", "1")
	u.want("!cat log", "once")
}

func TestNegationIsStillGo(t *testing.T) {
	u := newUser(t, Options{})
	u.must("ok, seen, p, echo := true, []bool{false}, struct{ done bool }{}, 1")
	for _, src := range []string{
		"!false", "!seen[0]", "!p.done", "! p.done // why", "!(ok && false)", "!!ok", "!ok || true", "!ok ||\n\ttrue",
		"no := false\n!no", "true &&\n!p.done", "!slices.ContainsFunc(seen, func(b bool) bool {\n\treturn b\n})",
	} {
		u.want(src, "true")
		u.want("it", "true")
	}
	u.want("!echo", "")
	u.fails("!missing(1)", "undefined: missing")
}
