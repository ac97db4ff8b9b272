package catalogue

import (
	"bytes"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"puzzlelab/puzzles/textfile"
)

// The underscore keeps the task's programs out of this module's packages.
//
//go:embed all:_newtask
var newTask embed.FS

// New writes a small working task to a folder that is missing or empty.
func New(dir string) error {
	switch entries, err := os.ReadDir(dir); {
	case len(entries) > 0:
		return fmt.Errorf("%s: the folder is not empty; name a new one", dir)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return textfile.PathError(dir, err)
	}
	files, err := fs.Sub(newTask, "_newtask")
	if err != nil {
		return err
	}
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		switch {
		case err != nil:
		case entry.IsDir():
			err = os.MkdirAll(path, 0o777)
		default:
			err = writeNew(files, name, path)
		}
		if err != nil {
			return textfile.PathError(path, err)
		}
		return nil
	})
}

func writeNew(files fs.FS, name, path string) error {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	// The format wants LF, whatever line ends the source was checked out with.
	data = bytes.Replace(textfile.Decode(data), []byte("NEW-UUID"), []byte(randomUUID()), 1)
	mode := fs.FileMode(0o666)
	if bytes.HasPrefix(data, []byte("#!")) {
		mode = 0o777
	}
	return os.WriteFile(path, data, mode)
}

// randomUUID returns a UUID of version 4.
func randomUUID() string {
	var b [16]byte
	_, _ = rand.Read(b[:]) // it never fails
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}
