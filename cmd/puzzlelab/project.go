package main

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/stdlib"
)

// projectDir holds the built-in program that has a package and tests of its own.
const projectDir = "examples/projects/rama"

// addGoMod makes the copy of that program below root a module. The built-in files
// cannot hold its go.mod, since Go embeds nothing from another module.
func (c *copier) addGoMod(root string) error {
	dir, module := filepath.Join(root, filepath.FromSlash(projectDir)), path.Join("puzzlelab", projectDir)
	if pkg, err := load.Folder(dir); err == nil && pkg.Path == module && pkg.Root() != pkg.Dir {
		return nil // this is puzzlelab's own source, whose go.mod covers it
	}
	text := fmt.Appendf(nil, "module %s\n\ngo %s\n", module, strings.TrimPrefix(stdlib.GoVersion, "go"))
	return c.copyTree(fstest.MapFS{"go.mod": {Data: text}}, dir)
}
