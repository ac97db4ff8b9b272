package load

// Modules: go.mod, vendor, replace and the module cache.

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"go/version"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"
	gomodule "golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"puzzlelab/puzzles/textfile"
	"puzzlelab/stdlib"
)

// A project is what the packages of one program share: the main module, which is
// the one that holds the folder where loading began.
type project struct {
	mainModule func() (*mainModule, error) // nil if there is no go.mod
	underTest  map[string]*Package         // by path, in place of what is on disk
}

func newProject(dir string) *project {
	return &project{mainModule: sync.OnceValues(func() (*mainModule, error) { return findMainModule(dir) })}
}

// A module is a tree of packages on this machine.
type module struct {
	path      string
	dir       string
	goVersion string
	readOnly  bool // it is in the module cache
}

type mainModule struct {
	module
	file         *modfile.File
	replacements map[gomodule.Version]replacement // by what is replaced, which may have no version
	siblings     []*module                        // the others of its workspace
	vendorDir    string
	vendored     map[string]string            // the go line of each module in vendorDir; nil without a modules.txt
	others       map[gomodule.Version]*module // those that have been opened
	all          func() map[string]string     // the result of allRequirements
}

// A replacement is the right side of a replace directive. A folder has no version.
type replacement struct {
	to   gomodule.Version
	file string
	line int
}

var errNoModuleLine = errors.New(`missing module declaration: start the file with a line such as "module course"`)

func (m *module) importPath(dir string) string {
	relative, _ := filepath.Rel(m.dir, dir) // both are absolute
	return path.Join(m.path, filepath.ToSlash(relative))
}

// folderOf returns where m would have the package, or false if the path is not below m's.
func (m *module) folderOf(importPath string) (string, bool) {
	if !isBelow(importPath, m.path) {
		return "", false
	}
	dir := filepath.Join(m.dir, filepath.FromSlash(importPath[len(m.path):]))
	for parent := dir; len(parent) > len(m.dir); parent = filepath.Dir(parent) {
		if hasGoMod(parent) {
			return "", false
		}
	}
	return dir, true
}

// isBelow reports whether an import path is parent, or starts with it.
func isBelow(importPath, parent string) bool { return strings.HasPrefix(importPath+"/", parent+"/") }

func hasGoMod(dir string) bool { return isFile(filepath.Join(dir, "go.mod")) }

func findMainModule(dir string) (*mainModule, error) {
	dir, found := findAbove(dir, "go.mod")
	if !found {
		return nil, nil
	}
	file, err := parseGoMod(filepath.Join(dir, "go.mod"), modfile.Parse)
	if err != nil {
		return nil, err
	}
	place := token.Position{Filename: ShortPath(filepath.Join(dir, "go.mod")), Line: 1}
	if file.Module == nil {
		return nil, &Error{place, errNoModuleLine.Error()}
	}
	if err := gomodule.CheckImportPath(file.Module.Mod.Path); err != nil {
		place.Line = file.Module.Syntax.Start.Line
		return nil, &Error{place, strings.Replace(err.Error(), "import path", "module path", 1)}
	}
	m := &mainModule{
		module: module{path: file.Module.Mod.Path, dir: dir, goVersion: languageOf(file)},
		file:   file, vendorDir: filepath.Join(dir, "vendor"),
		replacements: map[gomodule.Version]replacement{}, others: map[gomodule.Version]*module{},
	}
	m.addReplacements(filepath.Join(dir, "go.mod"), file.Replace)
	if err := m.joinWorkspace(); err != nil {
		return nil, err
	}
	m.vendored = readVendorList(m.vendorDir)
	m.all = sync.OnceValue(m.allRequirements)
	return m, nil
}

func parseGoMod(path string, parse func(string, []byte, modfile.VersionFixer) (*modfile.File, error)) (*modfile.File, error) {
	text, err := textfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := parse(path, text, nil)
	return file, placed(path, err)
}

// placed turns an error of package modfile into an [Error] for its first mistake.
func placed(path string, err error) error {
	list, ok := errors.AsType[modfile.ErrorList](err)
	if !ok {
		return err
	}
	first := list[0]
	place := token.Position{Filename: ShortPath(path), Line: max(first.Pos.Line, 1)}
	first.Filename, first.Pos = "", modfile.Position{}
	return &Error{place, first.Error()}
}

func languageOf(file *modfile.File) string {
	if file.Go == nil {
		return language("")
	}
	return language(file.Go.Version)
}

// language returns the version of the language that a go line such as "1.21.3"
// asks for. Without a line that is Go 1.16. A module that asks for more than we
// have gets what we have, and is refused only where it uses something newer.
func language(goLine string) string {
	asked := cmp.Or(version.Lang("go"+goLine), "go1.16")
	if version.Compare(asked, stdlib.GoVersion) > 0 {
		return stdlib.GoVersion
	}
	return asked
}

// readVendorList reads the modules of vendor/modules.txt, which looks like this:
//
//	# example.com/geom v1.2.0
//	## explicit; go 1.21
//	example.com/geom/plane
func readVendorList(dir string) map[string]string {
	text, err := textfile.ReadFile(filepath.Join(dir, "modules.txt"))
	if err != nil {
		return nil
	}
	goLines, current := map[string]string{}, ""
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(strings.ReplaceAll(line, ";", " "))
		switch at := slices.Index(words, "go"); {
		case len(words) > 1 && words[0] == "#":
			current = words[1]
		case at > 0 && at+1 < len(words) && words[0] == "##":
			goLines[current] = words[at+1]
		}
	}
	return goLines
}

// requirements returns the version of each module that go.mod requires.
func (m *mainModule) requirements() map[string]string {
	if version.Compare(m.goVersion, "go1.17") < 0 {
		return m.all() // such a go.mod leaves out what its requirements require
	}
	versions := map[string]string{}
	for _, r := range m.file.Require {
		versions[r.Mod.Path] = semverMax(versions[r.Mod.Path], r.Mod.Version)
	}
	return versions
}

// allRequirements follows the requirements of requirements, as far as their
// go.mod files are on this machine, and keeps the highest version of each module.
func (m *mainModule) allRequirements() map[string]string {
	versions, seen := map[string]string{}, map[gomodule.Version]bool{}
	for queue := slices.Clone(m.file.Require); len(queue) > 0; queue = queue[1:] {
		required := queue[0].Mod
		excluded := slices.ContainsFunc(m.file.Exclude, func(e *modfile.Exclude) bool { return e.Mod == required })
		if seen[required] || excluded {
			continue
		}
		seen[required] = true
		versions[required.Path] = semverMax(versions[required.Path], required.Version)
		dir, downloaded := m.locate(required)
		for _, path := range []string{filepath.Join(dir, "go.mod"), downloaded} {
			if file, err := parseGoMod(path, modfile.ParseLax); err == nil {
				queue = append(queue, file.Require...)
				break
			}
		}
	}
	return versions
}

func semverMax(a, b string) string {
	if semver.Compare(a, b) > 0 {
		return a
	}
	return b
}

// replacementOf returns what replaces a module. A directive that names the
// version goes before one that does not.
func (m *mainModule) replacementOf(required gomodule.Version) (replacement, bool) {
	r, ok := m.replacements[required]
	if !ok {
		r, ok = m.replacements[gomodule.Version{Path: required.Path}]
	}
	return r, ok
}

// locate returns the folder that should hold a module. If that is in the module
// cache, it also returns where the cache keeps the go.mod by itself.
func (m *mainModule) locate(required gomodule.Version) (dir, goMod string) {
	if r, ok := m.replacementOf(required); ok {
		if r.to.Version == "" {
			return folderFrom(filepath.Dir(r.file), r.to.Path), ""
		}
		required = r.to
	}
	// What cannot be escaped cannot be in the cache, and is then reported as missing.
	path, _ := gomodule.EscapePath(required.Path)
	version, _ := gomodule.EscapeVersion(required.Version)
	cache := moduleCache()
	return filepath.Join(cache, path+"@"+version), filepath.Join(cache, "cache", "download", path, "@v", version+".mod")
}

// open returns a required module.
func (m *mainModule) open(required gomodule.Version) (*module, error) {
	if other := m.others[required]; other != nil {
		return other, nil
	}
	other := &module{path: required.Path, goVersion: language(m.vendored[required.Path])}
	if m.vendored != nil {
		other.dir = filepath.Join(m.vendorDir, required.Path)
		return other, nil
	}
	dir, cachedGoMod := m.locate(required)
	other.dir, other.readOnly = dir, cachedGoMod != ""
	file, err := parseGoMod(filepath.Join(dir, "go.mod"), modfile.ParseLax)
	switch {
	case err == nil:
		other.goVersion = languageOf(file)
	case !errors.Is(err, fs.ErrNotExist):
		return nil, err
	case !other.readOnly:
		r, _ := m.replacementOf(required)
		place := token.Position{Filename: ShortPath(r.file), Line: r.line}
		return nil, &Error{place, fmt.Sprintf("%s is replaced by %s, which is not a folder with a go.mod", required.Path, r.to.Path)}
	case !hasEntries(dir): // a module from before go.mod has none
		return nil, fmt.Errorf("module %s is not on this machine; to fetch it: go mod download %s", required, required.Path)
	}
	m.others[required] = other
	return other, nil
}

func hasEntries(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return len(entries) > 0
}

// moduleCache returns the folder that go env GOMODCACHE would print.
func moduleCache() string {
	if dir := goEnv("GOMODCACHE"); dir != "" {
		return dir
	}
	home, _ := os.UserHomeDir() // without one, the cache is not found
	roots := append(filepath.SplitList(goEnv("GOPATH")), filepath.Join(home, "go"))
	return filepath.Join(roots[0], "pkg", "mod")
}

// goEnv returns a setting from the environment, or from what go env -w has saved.
func goEnv(name string) string {
	if value := os.Getenv(name); value != "" {
		return value
	}
	config, _ := os.UserConfigDir()
	saved, _ := textfile.ReadFile(cmp.Or(os.Getenv("GOENV"), filepath.Join(config, "go", "env"))) // often there is none
	for line := range strings.Lines(string(saved)) {
		if value, ok := strings.CutPrefix(line, name+"="); ok {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
