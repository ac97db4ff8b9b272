package load

// Keeping a package's source, so that a session can be replayed with the code
// that it ran, whatever the files hold by then.

import (
	"maps"
	"slices"
)

// A Saved is the source of an imported package, in a form for JSON.
type Saved struct {
	Path      string            `json:"path"`
	Name      string            `json:"name"`
	Dir       string            `json:"dir"`
	GoVersion string            `json:"go"`
	Files     map[string]string `json:"files"` // the text, by File.Name
}

// Save returns the source of an imported package, or nil if its files cannot change.
func (pkg *Package) Save() *Saved {
	if pkg.snapshot == nil {
		return nil
	}
	saved := &Saved{pkg.Path, pkg.Name, pkg.Dir, pkg.GoVersion, map[string]string{}}
	for _, file := range pkg.Files {
		saved.Files[file.Name] = string(file.Text)
	}
	return saved
}

// ImportSaved is like [Package.Import], but reads no file. The result may always
// have changed.
func (pkg *Package) ImportSaved(saved *Saved) *Package {
	imported := &Package{
		Path: saved.Path, Name: saved.Name, Dir: saved.Dir, GoVersion: saved.GoVersion,
		project: pkg.project, snapshot: &snapshot{recent: true},
	}
	for _, name := range slices.Sorted(maps.Keys(saved.Files)) {
		imported.Files = append(imported.Files, File{name, []byte(saved.Files[name])})
	}
	return imported
}
