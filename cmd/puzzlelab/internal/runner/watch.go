package runner

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"sync"
	"time"

	"golang.org/x/term"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/puzzles/textfile"
)

// Looking at the file works on every system and network drive, and whether an
// editor writes in place or renames a copy.
const pollInterval = 100 * time.Millisecond

// Watch runs a command on the standard streams, and again whenever the notebook or
// a file of the program at path is saved, until ctx ends. A run that is still going is ended first.
// Every run reads the same standard input, unless that is a terminal.
func Watch(ctx context.Context, path string, argv []string) error {
	if _, err := os.Stat(path); err != nil {
		return textfile.PathError(path, err)
	}
	stdin := &tape{from: os.Stdin}
	for {
		list := load.Watch(path)
		seen := statAll(list())
		running, stop := context.WithCancel(ctx)
		done := make(chan struct{})
		go func() {
			defer close(done)
			err := runOnce(running, argv, stdin)
			if running.Err() != nil {
				return
			}
			outcome := "done"
			if err != nil {
				outcome = err.Error()
			}
			fmt.Fprintf(os.Stderr, "--- %s; save %s to run it again, or press Ctrl-C\n", outcome, path)
		}()
		awaitSave(ctx, path, list, seen)
		stop()
		<-done
		if ctx.Err() != nil {
			return nil
		}
		fmt.Fprintf(os.Stderr, "--- %s changed\n", path)
	}
}

func runOnce(ctx context.Context, argv []string, stdin *tape) error {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	fd := int(os.Stdin.Fd())
	if state, err := term.GetState(fd); err == nil {
		defer restore(fd, state)
		cmd.Stdin = os.Stdin
		return cmd.Run()
	}
	w, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	go stdin.playTo(w)
	return cmd.Run()
}

// restore mends the terminal after a run that was killed in an animation, which
// leaves it raw, on the alternate screen and without a cursor.
func restore(fd int, state *term.State) {
	if now, err := term.GetState(fd); err == nil && *now != *state {
		_ = term.Restore(fd, state) // it fails only if the terminal has gone
		fmt.Print("\x1b[?25h\x1b[?1049l")
	}
}

// statAll describes those of the files that exist, by path.
func statAll(paths []string) map[string]os.FileInfo {
	infos := map[string]os.FileInfo{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			infos[path] = info
		}
	}
	return infos
}

func sameFiles(a, b map[string]os.FileInfo) bool {
	return maps.EqualFunc(a, b, func(a, b os.FileInfo) bool {
		return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
	})
}

// awaitSave returns when the listed files differ from old and have stopped
// changing, so that a half-written file is not run.
func awaitSave(ctx context.Context, path string, list func() []string, old map[string]os.FileInfo) {
	tick := time.NewTicker(pollInterval)
	defer tick.Stop()
	for last := old; ; {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
		if _, err := os.Stat(path); err != nil {
			continue // some editors remove the file before they write it
		}
		now := statAll(list())
		if sameFiles(now, last) && !sameFiles(now, old) {
			return
		}
		last = now
	}
}

// A tape remembers what it has read, to play it from the start to every run.
type tape struct {
	from    io.Reader
	reading sync.Mutex // held while waiting for from, which may take for ever
	mu      sync.Mutex // guards data
	data    []byte
}

func (t *tape) playTo(w io.WriteCloser) {
	defer func() { _ = w.Close() }() // the run may have closed it
	for played := 0; ; {
		more := t.after(played)
		if len(more) == 0 {
			more = t.extend(played)
			if len(more) == 0 {
				return
			}
		}
		if _, err := w.Write(more); err != nil {
			return
		}
		played += len(more)
	}
}

func (t *tape) after(offset int) []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.data[offset:]
}

// extend waits for data past the offset. It returns none at the end.
func (t *tape) extend(offset int) []byte {
	t.reading.Lock()
	defer t.reading.Unlock()
	if more := t.after(offset); len(more) > 0 {
		return more // an earlier run was waiting for it
	}
	buf := make([]byte, 64<<10)
	n, _ := io.ReadAtLeast(t.from, buf, 1) // any error ends the input
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, buf[:n]...)
	return t.data[offset:]
}
