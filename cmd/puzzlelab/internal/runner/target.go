package runner

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/notebook"
)

// A Target is the file in which a notebook is to be saved once it has run.
type Target struct {
	path   string
	before []byte // its content when the run began
}

// NewTarget notes what the file at path holds now. It returns nil for no path.
func NewTarget(path string) *Target {
	if path == "" {
		return nil
	}
	return &Target{path, content(path)}
}

// content returns nil for a file that is missing, or cannot be a notebook.
func content(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > notebook.MaxSize {
		return nil
	}
	data, _ := os.ReadFile(path) // writing reports a file that cannot be opened
	return data
}

// Save writes a notebook that has run. Cells that the run did not reach keep
// the outputs that the target had for them, with a line to say so on notes.
// If the target has been changed meanwhile, Save writes a new file beside it,
// and returns an error that names that file.
func (t *Target) Save(n *notebook.Notebook, notes io.Writer) error {
	if old, err := notebook.Parse(t.path, t.before); err == nil && old.Notebook != nil {
		switch kept := n.KeepOutputs(old.Notebook); {
		case kept == 1:
			fmt.Fprintf(notes, "%s: 1 cell did not run, and keeps its earlier output\n", t.path)
		case kept > 1:
			fmt.Fprintf(notes, "%s: %d cells did not run, and keep their earlier outputs\n", t.path, kept)
		}
	}
	if now := content(t.path); now == nil || bytes.Equal(now, t.before) {
		return n.WriteFile(t.path)
	}
	other := unusedName(t.path)
	if err := n.WriteFile(other); err != nil {
		return fmt.Errorf("%s: the file was changed during the run, and is left as it is; %w", t.path, err)
	}
	return fmt.Errorf("%s: the file was changed during the run, and is left as it is; the results are in %s", t.path, other)
}

// unusedName turns a.md into a.run1.md, or the first such name that is free.
func unusedName(path string) string {
	ext := filepath.Ext(path)
	for i := 1; ; i++ {
		name := fmt.Sprint(strings.TrimSuffix(path, ext), ".run", i, ext)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}
