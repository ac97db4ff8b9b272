//go:build unix

package session

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// interruptRead runs a cell that reads the named pipe "fifo" into buf, in a
// library call that only the test can end. It interrupts the cell once that call
// has read a byte, and calls told when the user hears that it is still running.
func (u *user) interruptRead(src string, told func(fifo *os.File)) outcome {
	u.Helper()
	if err := syscall.Mkfifo("fifo", 0o600); err != nil {
		u.Fatal(err)
	}
	fifo, err := os.OpenFile("fifo", os.O_RDWR, 0)
	if err != nil {
		u.Fatal(err)
	}
	defer func() { _ = fifo.Close() }()
	// The tee prints from inside the call, so no sleep is needed to know that it has begun.
	u.must(`buf := make([]byte, 7); r := io.TeeReader(lab.Must(os.Open("fifo")), os.Stdout)`)
	_, _ = fifo.WriteString("begun")
	var stderr strings.Builder
	result := u.Run(u.limit(), Cell{Source: src}, Client{Emit: func(e Event) {
		stderr.WriteString(e.Text)
		if e.Text == "begun" {
			u.Interrupt()
		} else if strings.HasPrefix(e.Text, "still running") {
			told(fifo)
		}
	}})
	if result.Err == nil {
		u.Fatalf("the cell ended well:\n%s", &stderr)
	}
	return outcome{Result: result, stderr: stderr.String()}
}

func TestThePromptWaitsForALibraryCall(t *testing.T) {
	for name, src := range map[string]string{
		"in the cell":    "\nio.ReadFull(r, buf); buf[0] = 0",
		"in a goroutine": "\ngo func() { io.ReadFull(r, buf); buf[0] = 0 }(); for {}",
		"in a method":    "type T int\nfunc (T) String() string { io.ReadFull(r, buf); return `` }; T(1)",
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			u := newUser(t, Options{})
			before := u.current()
			o := u.interruptRead(src, func(fifo *os.File) { _, _ = fifo.WriteString("!!") })
			u.holds(o.stderr, "still running: io.ReadFull at [2]:2", "interrupt again")
			u.want("fmt.Println(string(buf))", "begun!!")
			if o.Err.Name != wire.Interrupt || u.current() != before {
				t.Errorf("the cell ended with %q; the worker survived: %v", o.Err.Name, u.current() == before)
			}
		})
	}
}

func TestASecondInterruptEndsALibraryCall(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, Options{})
	u.declare()
	o := u.interruptRead("a := 7; io.ReadFull(r, buf)", func(*os.File) { u.Interrupt() })
	u.holds(o.Err.Text, "ended to stop io.ReadFull at [3]:1")
	u.holds(o.stderr, "restored")
	u.checkState()
	u.want("a", "7")
}

func TestRemoveAllStopsWithItsCell(t *testing.T) {
	skipIfShort(t)
	t.Chdir(t.TempDir())
	const files = 20_000
	name := func(i int) string { return filepath.Join("many", fmt.Sprintf("%05d", i)) }
	u := newUser(t, Options{})
	if err := os.Mkdir("many", 0o700); err != nil {
		t.Fatal(err)
	}
	for i := range files {
		u.write(name(i), "")
	}
	// The cell fails as soon as the first file has gone, and that stops it as an interrupt does.
	u.must(`first := "many/" + lab.Must(lab.Must(os.Open("many")).Readdirnames(1))[0]`)
	u.fails(`go func() { for { if _, err := os.Stat(first); err != nil { panic("stop") } } }(); os.RemoveAll("many")`, "stop")
	left, _ := os.ReadDir("many")
	if len(left) == 0 {
		t.Fatal("the call ran to its end")
	}
	u.want(`len(lab.Must(os.ReadDir("many")))`, fmt.Sprint(len(left)))

	u.interrupt(`func() { defer os.RemoveAll("many"); fmt.Println("ready"); for {} }()`)
	if _, err := os.Stat("many"); err == nil {
		t.Error("a deferred call did not tidy up")
	}
}

func TestRemoveAllKeepsItsRules(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, Options{})
	u.must(`os.MkdirAll("keep/inner", 0o700); os.MkdirAll("gone/a/b", 0o700); os.Symlink("../keep", "gone/link"); os.Symlink("keep", "link")`)
	u.want(`fmt.Println(os.RemoveAll("keep/.") != nil, os.RemoveAll(""), os.RemoveAll("gone/"), os.RemoveAll("link"), os.RemoveAll("absent"))`,
		"true <nil> <nil> <nil> <nil>")
	u.want(`fmt.Println(os.CopyFS("copy", os.DirFS("keep")), lab.Must(filepath.Glob("*")), lab.Must(filepath.Glob("*/*")))`,
		"<nil> [copy keep] [copy/inner keep/inner]")
}
