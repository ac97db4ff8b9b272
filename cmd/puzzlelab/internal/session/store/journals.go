package store

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// journalsKept is the quota of each kind.
const journalsKept = 20

// A File is a journal on disk.
type File struct {
	Kind    Kind
	Written time.Time
	InUse   bool // its session is still running

	path, id  string
	size      int64
	continues *origin
}

// Compare orders kinds by their worth, the most valued first.
func (k Kind) Compare(other Kind) int { return cmp.Compare(k.rank(), other.rank()) }

func (k Kind) rank() int { return slices.Index([]Kind{Typed, Piped, Finished, Empty}, k) }

// files returns the journals in dir, the one written last first.
func files(dir string) ([]File, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var found []File
	for _, e := range entries {
		kind, id, _ := strings.Cut(strings.TrimSuffix(e.Name(), ".jsonl"), "-")
		info, err := e.Info()
		if err != nil || info.Size() == 0 || Kind(kind).rank() < 0 {
			continue
		}
		f := File{Kind: Kind(kind), Written: info.ModTime(), path: filepath.Join(dir, e.Name()), id: id, size: info.Size()}
		f.readHeader()
		found = append(found, f)
	}
	slices.SortFunc(found, func(a, b File) int { return cmp.Or(b.Written.Compare(a.Written), cmp.Compare(b.id, a.id)) })
	return found, err
}

// readHeader ignores errors, which reading the entries meets again.
func (f *File) readHeader() {
	file, err := os.Open(f.path)
	if err != nil {
		return
	}
	defer func() { _ = file.Close() }()
	f.InUse = errors.Is(lock(file, false), errLocked)
	line, _ := bufio.NewReader(file).ReadSlice('\n')
	var h header
	if json.Unmarshal(line, &h) == nil {
		f.continues = h.Continues
	}
}

// standsFor reports whether f began with a copy of all that is in earlier.
func (f File) standsFor(earlier File) bool {
	return f.continues != nil && f.continues.ID == earlier.id && f.continues.Size == earlier.size
}

// Read returns the entries of a journal.
func Read[T any](f File) ([]T, error) {
	data, err := os.ReadFile(f.path)
	if err != nil {
		return nil, err
	}
	return decode[T](f.path, journalFormat, data)
}

// List returns the journals in dir, the one written last first. It passes the
// entries of each to holdsWork, and leaves out those that a later journal with
// work stands for. The error tells of journals that cannot be read; the others
// are returned all the same.
func List[T any](dir string, holdsWork func(File, []T) bool) ([]File, error) {
	all, err := files(dir)
	var readable, withWork []File
	for _, f := range all {
		entries, unreadable := Read[T](f)
		err = errors.Join(err, unreadable)
		if unreadable != nil || f.continues != nil && len(entries) < f.continues.Entries {
			continue // a copy that was cut short has nothing that its original lacks
		}
		readable = append(readable, f)
		if holdsWork(f, entries) {
			withWork = append(withWork, f)
		}
	}
	return slices.DeleteFunc(readable, func(f File) bool { return isContinued(f, withWork) }), err
}

func isContinued(f File, among []File) bool {
	return slices.ContainsFunc(among, func(later File) bool { return later.Kind != Empty && later.standsFor(f) })
}

// Choosing calls choose while no other process does, so that two that resume at
// the same moment take different sessions.
func Choosing(dir string, choose func()) {
	// In a folder that cannot be written there is still something to read.
	if f, err := os.OpenFile(filepath.Join(dir, "resume.lock"), os.O_RDWR|os.O_CREATE, 0o600); err == nil {
		defer func() { _ = f.Close() }()
		_ = lock(f, true) // some network file systems have no locks
	}
	choose()
}

// removeOld keeps each kind to its quota, not counting the journal at own. The
// first to go are those that later ones stand for, and then the oldest.
func removeOld(dir, own string, wasIdle func(File) bool) {
	all, _ := files(dir) // the next session tries again
	for i, f := range all {
		if len(all) > journalsKept && (f.Kind == Typed || f.Kind == Piped) && wasIdle(f) {
			all[i].Kind = Empty
		}
	}
	var current, continued []File
	for _, f := range all {
		switch {
		case f.path == own:
		case isContinued(f, all):
			continued = append(continued, f)
		default:
			current = append(current, f)
		}
	}
	kept := map[Kind]int{}
	for _, f := range slices.Concat(current, continued) {
		kept[f.Kind]++
		justCopied := slices.ContainsFunc(all, func(later File) bool { return later.InUse && later.standsFor(f) })
		if kept[f.Kind] > journalsKept && !f.InUse && !justCopied {
			_ = os.Remove(f.path)
		}
	}
}
