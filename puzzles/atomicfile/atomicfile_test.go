package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantOnly checks a file's text, and that nothing else is in its folder.
func wantOnly(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	check(t, err)
	entries, err := os.ReadDir(filepath.Dir(path))
	check(t, err)
	if string(got) != want || len(entries) != 1 {
		t.Errorf("got %q among %v, want %q alone", got, entries, want)
	}
}

func TestFailureKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "answer")
	check(t, WriteFile(path, []byte("old")))
	oops := errors.New("oops")
	err := Write(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<16))
		return errors.Join(err, oops)
	})
	if !errors.Is(err, oops) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "old")

	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = Write(path, func(io.Writer) error { runtime.Goexit(); return nil })
	}()
	select {
	case <-done:
	case <-time.After(time.Minute):
		t.Fatal("Write never returned")
	}
	wantOnly(t, path, "old")
}

func TestLinksAndPermissionsStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither for ordinary users")
	}
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	relative, err := filepath.Rel(filepath.Dir(link), target)
	check(t, err)
	check(t, os.Symlink(relative, link))
	check(t, WriteFile(link, []byte("first")))
	check(t, os.Chmod(target, 0o700))
	check(t, WriteFile(link, []byte("second")))
	wantOnly(t, target, "second")
	info, err := os.Stat(target)
	check(t, err)
	if info.Mode().Perm() != 0o700 {
		t.Errorf("the mode became %v", info.Mode())
	}
}

func TestOpenFileIsAddedTo(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no /dev/fd")
	}
	path, stdout := filepath.Join(t.TempDir(), "log"), filepath.Join(t.TempDir(), "stdout")
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	check(t, err)
	check(t, os.Symlink(fmt.Sprint("/dev/fd/", log.Fd()), stdout))
	_, err = log.WriteString("before ")
	check(t, errors.Join(err, WriteFile(stdout, []byte("answer"))))
	_, err = log.WriteString(" after")
	check(t, errors.Join(err, log.Close()))
	wantOnly(t, path, "before answer after")
}

func TestErrorsNameTheUsersPath(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "no", "such")} {
		if err := WriteFile(path, nil); err == nil || !strings.HasPrefix(err.Error(), path+": ") || strings.Contains(err.Error(), ".tmp") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
