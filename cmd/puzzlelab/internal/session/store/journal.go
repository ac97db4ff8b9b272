package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const journalFormat = "puzzlelab journal"

// A Kind says how much a journal is worth, and starts its file's name. Each kind
// has a quota of its own, so that journals of one never push out another's.
type Kind string

// The kinds, most valued first.
const (
	Typed    Kind = "session" // at a terminal
	Piped    Kind = "piped"   // from piped input, and not known to have reached its end
	Finished Kind = "run"     // from piped input, to its end
	Empty    Kind = "empty"   // it ended with nothing declared
)

// An origin names the journal that another begins with a copy of.
type origin struct {
	ID      string `json:"id"`
	Size    int64  `json:"size"`    // of that file when it was copied
	Entries int    `json:"entries"` // in the copy
}

// A Journal is the file of one session, with entries of type T. It is created
// with its first entry, and locked for as long as the session lasts.
type Journal[T any] struct {
	Dir  string
	Kind Kind
	// IsIdle reports whether the entries of an earlier journal hold no work, so that
	// it counts as Empty even if its session was killed before it could say so. It may be nil.
	IsIdle func([]T) bool
	file   *os.File
}

// Add appends entries.
func (j *Journal[T]) Add(entries ...T) error {
	if j.file == nil {
		return j.create(nil, entries)
	}
	lines, err := encode(entries...)
	if err != nil {
		return err
	}
	_, err = j.file.Write(lines)
	return err
}

// Continue starts the journal with the entries that a session has taken from an
// earlier one. That file is never written again, and [List] leaves it out for as
// long as this one stands for it.
func (j *Journal[T]) Continue(earlier File, entries []T) error {
	return j.create(&origin{earlier.id, earlier.size, len(entries)}, entries)
}

func (j *Journal[T]) create(from *origin, entries []T) error {
	head, err1 := encode(header{Format: journalFormat, Version: version, Continues: from})
	lines, err2 := encode(entries...)
	if err := errors.Join(err1, err2, os.MkdirAll(j.Dir, 0o700)); err != nil {
		return err
	}
	file, err := os.CreateTemp(j.Dir, string(j.Kind)+time.Now().UTC().Format("-20060102-150405.000000-*.jsonl"))
	if err != nil {
		return err
	}
	// Without locks a running session looks ended, and is merely copied.
	_ = lock(file, true)
	if _, err := file.Write(append(head, lines...)); err != nil {
		return errors.Join(err, file.Close(), os.Remove(file.Name()))
	}
	j.file = file
	removeOld(j.Dir, file.Name(), j.wasIdle)
	return nil
}

// wasIdle reads only small files, since it is asked while a session starts.
func (j *Journal[T]) wasIdle(f File) bool {
	const small = 16 << 10
	if j.IsIdle == nil || f.size > small || f.InUse {
		return false
	}
	entries, err := Read[T](f)
	return err == nil && j.IsIdle(entries)
}

// Close ends the session's hold on its file, and files it under the kind that it
// has turned out to be.
func (j *Journal[T]) Close(final Kind) error {
	if j.file == nil {
		return nil
	}
	path := j.file.Name()
	if err := j.file.Close(); err != nil || final == j.Kind {
		return err
	}
	return os.Rename(path, filepath.Join(j.Dir, string(final)+strings.TrimPrefix(filepath.Base(path), string(j.Kind))))
}
