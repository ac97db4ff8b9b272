package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// notices returns the licences of Go and of every module that is linked into
// a target's program. A module without one stops the release.
func (r release) notices(t target) ([]byte, error) {
	components, err := r.components(t)
	if err != nil {
		return nil, err
	}
	text := []byte("puzzlelab contains the following software, under these terms.\n")
	for _, name := range slices.Sorted(maps.Keys(components)) {
		files := components[name]
		if len(files) == 0 {
			return nil, fmt.Errorf("found no licence file for %s", name)
		}
		slices.Sort(files)
		for _, file := range slices.Compact(files) {
			terms, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "\n%s\n%s: %s\n%[1]s\n\n%[4]s\n", strings.Repeat("=", 72), name, filepath.Base(file), bytes.TrimSpace(terms))
		}
	}
	return text, nil
}

// components returns the paths of the licence files of each component.
func (r release) components(t target) (map[string][]string, error) {
	toolchain, err := r.output(nil, "go", "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	version, goroot, _ := strings.Cut(toolchain, "\n")
	own := licenceFiles(goroot)
	if len(own) == 0 {
		own = licenceFiles(filepath.Dir(goroot)) // where Homebrew moves them
	}
	components := map[string][]string{"Go " + version: own}

	listing, err := r.output(t.env(), "go", "list", "-deps", "-json=ImportPath,Dir,Module", r.pkg)
	if err != nil {
		return nil, err
	}
	for packages := json.NewDecoder(strings.NewReader(listing)); packages.More(); {
		var p struct {
			ImportPath, Dir string
			Module          *struct {
				Path, Version, Dir string
				Main               bool
			}
		}
		if err := packages.Decode(&p); err != nil {
			return nil, err
		}
		if p.Module == nil || p.Module.Main {
			continue
		}
		name := p.Module.Path + " " + p.Module.Version
		// A package may have terms of its own, beside those of its module.
		for dir := p.Dir; strings.HasPrefix(dir, p.Module.Dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			components[name] = append(components[name], licenceFiles(dir)...)
		}
		// The Go fonts have other authors, whose terms are in a README.
		if strings.HasPrefix(p.ImportPath, "golang.org/x/image/font/gofont/") {
			components["Go fonts"] = []string{filepath.Join(p.Module.Dir, "font", "gofont", "ttfs", "README")}
		}
	}
	return components, nil
}

func licenceFiles(dir string) []string {
	isLicence := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)(-\w+)?(\.txt|\.md)?$`).MatchString
	entries, _ := os.ReadDir(dir) // an unreadable folder shows up as a missing licence
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() && isLicence(entry.Name()) {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files
}
