// Package store keeps the prompt's history and the journals of its sessions.
//
// Both are files of JSON lines that only their owner can read. The first line
// names the format and its version. Lines are only ever appended, each in one
// write, and a reader skips one that a crash has cut short.
package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

const version = 1

type header struct {
	Format    string  `json:"format"`
	Version   int     `json:"version"`
	Continues *origin `json:"continues,omitempty"` // of a journal
}

// Dir returns the folder for this user's history and journals.
func Dir() (string, error) {
	base := os.Getenv("XDG_STATE_HOME")
	if base == "" && runtime.GOOS == "windows" {
		base = os.Getenv("LocalAppData")
	}
	if !filepath.IsAbs(base) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		base = filepath.Join(home, ".local", "state")
	}
	return filepath.Join(base, "puzzlelab"), nil
}

// encode returns the lines for the given values.
func encode[T any](values ...T) ([]byte, error) {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	for _, v := range values {
		if err := e.Encode(v); err != nil {
			return nil, err
		}
	}
	return b.Bytes(), nil
}

// decode returns the values in a file's data, after checking its header.
func decode[T any](path, format string, data []byte) ([]T, error) {
	if len(data) == 0 {
		return nil, nil
	}
	first, rest, _ := bytes.Cut(data, []byte("\n"))
	var h header
	if json.Unmarshal(first, &h) != nil || h.Format != format {
		return nil, errors.New(path + ": not a " + format)
	}
	if h.Version != version {
		return nil, fmt.Errorf("%s: format version %d, but this puzzlelab knows only %d", path, h.Version, version)
	}
	var values []T
	for line := range bytes.Lines(rest) {
		var v T
		if json.Unmarshal(line, &v) == nil {
			values = append(values, v)
		}
	}
	return values, nil
}
