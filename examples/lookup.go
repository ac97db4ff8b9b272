package examples

import (
	"os"
	"path/filepath"
)

// UsedIn reports whether the built-in files stand in for the examples folder
// of dir, which they do when dir has none of its own.
func UsedIn(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "examples"))
	return err != nil
}
