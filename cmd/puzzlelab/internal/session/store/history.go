package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"puzzlelab/puzzles/atomicfile"
)

const (
	historyFormat = "puzzlelab history"
	historyKept   = 1000 // inputs; the file is cut back when it holds twice as many
)

// A History is the file of inputs that all of a user's prompts share.
type History struct{ Dir string }

func (h History) path() string { return filepath.Join(h.Dir, "history.jsonl") }

// Read returns the latest inputs, oldest first.
func (h History) Read() ([]string, error) {
	inputs, err := h.readAll()
	if len(inputs) > 2*historyKept {
		err = h.locked(h.trim)
	}
	return latest(inputs), err
}

func latest(inputs []string) []string { return inputs[max(len(inputs)-historyKept, 0):] }

func (h History) readAll() ([]string, error) {
	data, err := os.ReadFile(h.path())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return decode[string](h.path(), historyFormat, data)
}

func (h History) trim() error {
	inputs, err := h.readAll()
	if err != nil {
		return err
	}
	head, err1 := encode(header{Format: historyFormat, Version: version})
	body, err2 := encode(latest(inputs)...)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	return atomicfile.Write(h.path(), func(w io.Writer) error {
		_, err := w.Write(slices.Concat(head, body))
		return err
	})
}

// Add appends an input.
func (h History) Add(input string) error {
	line, err := encode(input)
	if err != nil {
		return err
	}
	return h.locked(func() error {
		f, err := os.OpenFile(h.path(), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return err
		}
		before, err := lineStart(f)
		if err == nil {
			_, err = f.Write(append(before, line...))
		}
		return errors.Join(err, f.Close())
	})
}

// lineStart returns what must precede a new line of the history: the header in
// an empty file, and a newline after a line that was cut short.
func lineStart(f *os.File) ([]byte, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() == 0 {
		return encode(header{Format: historyFormat, Version: version})
	}
	var last [1]byte
	if _, err := f.ReadAt(last[:], info.Size()-1); err != nil || last[0] == '\n' {
		return nil, err
	}
	return []byte("\n"), nil
}

// locked calls change while no other prompt does. The lock is a file of its
// own, because trim replaces the history.
func (h History) locked(change func() error) error {
	if err := os.MkdirAll(h.Dir, 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(filepath.Join(h.Dir, "history.lock"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	// Some network file systems have no locks. Appending is safe without.
	_ = lock(f, true)
	return errors.Join(change(), f.Close())
}
