// Package atomicfile writes files so that a failure leaves the old content in
// place: a file is either as it was or complete, even after a power cut.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"puzzlelab/puzzles/textfile"
)

// WriteFile replaces the file at path with data, as [Write] does.
func WriteFile(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Write replaces the file at path with what fill writes, once fill has
// returned nil. An existing file keeps its permissions, and a symbolic link
// stays a link. A device or pipe, such as /dev/stdout, is written directly.
// An error of fill's own is returned as it is.
func Write(path string, fill func(w io.Writer) error) error {
	return write(path, fill, syncFile)
}

// syncFile waits until f is on the disk, if its file system can say so.
func syncFile(f *os.File) error {
	if err := f.Sync(); !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
		return err
	}
	return nil
}

func write(path string, fill func(io.Writer) error, sync func(*os.File) error) error {
	target := followLinks(path)
	old, err := os.Stat(path)
	if err == nil {
		// Renaming would replace even a file that is protected from writing.
		f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return textfile.PathError(path, err)
		}
		if !old.Mode().IsRegular() || isDescriptor(target) {
			return fillAndClose(f, path, fill, nil)
		}
		_ = f.Close() // Nothing was written.
	} else if !errors.Is(err, fs.ErrNotExist) {
		return textfile.PathError(path, err)
	}

	dir, _ := filepath.Split(target)
	// Unlike os.CreateTemp, this lets the umask choose a new file's permissions.
	temp := fmt.Sprintf("%s.puzzlelab-%x.tmp", dir, rand.Uint64())
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return textfile.PathError(path, err)
	}
	// Deferred, because fill may panic or be interrupted.
	defer func() { _ = os.Remove(temp) }()
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // Some file systems have no permissions.
	}
	// Without a sync the new name may reach the disk before the content does.
	if err := fillAndClose(f, path, fill, sync); err != nil {
		return err
	}
	if err := os.Rename(temp, target); err != nil {
		return textfile.PathError(path, err)
	}
	return nil
}

// isDescriptor reports whether path stands for a file that is already open, as
// /dev/stdout does. A new file in its place would cut off whoever has it open.
func isDescriptor(path string) bool {
	return strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/")
}

// followLinks returns the file that path leads to, which need not exist yet.
func followLinks(path string) string {
	const maxLinks = 40
	for range maxLinks {
		link, err := os.Readlink(path)
		if err != nil || isDescriptor(path) {
			break
		}
		if !filepath.IsAbs(link) {
			// Join would resolve ".." by spelling, which a linked folder defeats.
			dir, _ := filepath.Split(path)
			link = dir + link
		}
		path = link
	}
	return path
}

// fillAndClose reports errors of f under the name path. Sync may be nil.
func fillAndClose(f *os.File, path string, fill func(io.Writer) error, sync func(*os.File) error) (err error) {
	defer func() {
		if closeErr := f.Close(); err == nil && closeErr != nil {
			err = textfile.PathError(path, closeErr)
		}
	}()
	w := bufio.NewWriter(f)
	err = fill(w)
	// A bufio.Writer repeats its first error, so Flush sees those that fill met.
	if flushErr := w.Flush(); flushErr != nil {
		return textfile.PathError(path, flushErr)
	}
	if err != nil || sync == nil {
		return err
	}
	if err := sync(f); err != nil {
		return textfile.PathError(path, err)
	}
	return nil
}
