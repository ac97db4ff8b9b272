package stdlib

import (
	"embed"
	"io/fs"
	"path"
)

//go:embed generic/cmp generic/errors generic/iter generic/lab generic/maphash
//go:embed generic/maps generic/rand generic/reflect generic/slices generic/sync generic/unique
//go:embed generic/heap generic/sort
var genericFiles embed.FS

// GenericSource returns, by file name, the source of a package that has each
// generic function of the given one under the same name and signature. It
// returns nil for a package that has none. Package generic states the rules
// that the source keeps.
func GenericSource(importPath string) (files map[string][]byte) {
	dir := genericDir(importPath)
	if dir == "" {
		return nil
	}
	files = map[string][]byte{}
	// Reading embedded files by a valid pattern cannot fail.
	names, _ := fs.Glob(genericFiles, "generic/"+dir+"/*.go")
	for _, name := range names {
		files[path.Base(name)], _ = genericFiles.ReadFile(name)
	}
	return files
}

// RunsAsSource reports whether a function that is not generic is in GenericSource
// too. These do little but call a script back, which is quicker from a script.
func RunsAsSource(importPath, name string) bool {
	return importPath == "container/heap" || importPath == "sort" && name == "Search"
}

func genericDir(importPath string) string {
	switch importPath {
	case "cmp", "container/heap", "sort", "errors", "hash/maphash", "iter", "maps", "puzzlelab/stdlib/lab", "reflect", "slices", "sync", "unique":
		return path.Base(importPath)
	case "math/rand/v2":
		return "rand"
	}
	return ""
}
