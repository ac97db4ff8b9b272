package store

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	journalFormat = "puzzlelab journal"
	journalsKept  = 20
)

// ErrNoJournal reports that no session has been journalled.
var ErrNoJournal = errors.New("no earlier session has been recorded")

// A Journal is the file of one session, with entries of type T. It is created
// with its first entry, and locked for as long as the session lasts.
type Journal[T any] struct {
	Dir  string
	file *os.File
}

// Add appends entries.
func (j *Journal[T]) Add(entries ...T) error {
	lines, err := encode(entries...)
	if err != nil {
		return err
	}
	if j.file == nil {
		if err := j.create(); err != nil {
			return err
		}
	}
	_, err = j.file.Write(lines)
	return err
}

func (j *Journal[T]) create() error {
	if err := os.MkdirAll(j.Dir, 0o700); err != nil {
		return err
	}
	head, err := encode(header{journalFormat, version})
	if err != nil {
		return err
	}
	j.file, err = os.CreateTemp(j.Dir, time.Now().UTC().Format("session-20060102-150405.000000-*.jsonl"))
	if err != nil {
		return err
	}
	// Without locks a running session looks ended, and is merely copied.
	_ = lock(j.file, true)
	_, err = j.file.Write(head)
	if err != nil {
		return err
	}
	paths, _ := journals(j.Dir)
	for _, path := range paths[min(len(paths), journalsKept):] {
		if !inUse(path) {
			_ = os.Remove(path) // the next session tries again
		}
	}
	return nil
}

// Close ends the session's hold on its file.
func (j *Journal[T]) Close() error {
	if j.file == nil {
		return nil
	}
	return j.file.Close()
}

// Last returns the entries of the session that was active last. One that is
// still running is chosen only if there is no other.
func (j *Journal[T]) Last() ([]T, error) {
	paths, err := journals(j.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, ErrNoJournal
	}
	path := paths[max(slices.IndexFunc(paths, func(p string) bool { return !inUse(p) }), 0)]
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return decode[T](path, journalFormat, data)
}

// journals lists the journals in dir, the one written last first.
func journals(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, e := range entries {
		if info, err := e.Info(); err == nil && info.Size() > 0 && strings.HasPrefix(e.Name(), "session-") {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int {
		return cmp.Or(b.ModTime().Compare(a.ModTime()), cmp.Compare(b.Name(), a.Name()))
	})
	var paths []string
	for _, info := range files {
		paths = append(paths, filepath.Join(dir, info.Name()))
	}
	return paths, err
}

func inUse(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	return errors.Is(lock(f, false), errLocked)
}
