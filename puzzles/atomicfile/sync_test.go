package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestSyncComesBeforeTheOldFileGoes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f")
	if err := WriteFile(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	full := errors.New("the disk is full")
	fill := func(w io.Writer) error {
		_, err := io.WriteString(w, "new")
		return err
	}
	err := write(path, fill, func(f *os.File) error {
		if data, err := os.ReadFile(f.Name()); string(data) != "new" {
			t.Errorf("synced %q, %v", data, err)
		}
		return full
	})
	if data, _ := os.ReadFile(path); !errors.Is(err, full) || string(data) != "old" {
		t.Errorf("got %v, and the file holds %q", err, data)
	}
}
