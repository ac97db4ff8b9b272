// Generate writes the package stdlib/internal/tables: for each importable
// package a symbol table and export data, and for our own their documentation.
// Run it with go generate ./stdlib.
package main

import (
	"bytes"
	"fmt"
	"go/token"
	"go/types"
	"go/version"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"

	"puzzlelab/stdlib/internal/policy"
)

const outputDir = "internal/tables"

func main() {
	log.SetFlags(0)
	log.SetPrefix("generate: ")
	if version.Lang(runtime.Version()) != policy.GoVersion {
		log.Fatalf("tables made by %s would not build with %s: set GOTOOLCHAIN=%[2]s.8", runtime.Version(), policy.GoVersion)
	}
	pkgs, err := load()
	if err != nil {
		log.Fatal(err)
	}
	files, err := generate(pkgs)
	if err != nil {
		log.Fatal(err)
	}
	if err := replace(outputDir, files); err != nil {
		log.Fatal(err)
	}
}

// load returns the packages that get a table, in order of import path.
func load() ([]*packages.Package, error) {
	config := &packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedTypes,
		// One fixed platform makes the output the same on every machine. The
		// importer corrects the few constants that depend on it.
		Env: append(os.Environ(), "GOOS=linux", "GOARCH=amd64"),
	}
	pkgs, err := packages.Load(config, slices.Concat(policy.Standard(), policy.Ours(), []string{policy.Native})...)
	if err != nil {
		return nil, err
	}
	if n := packages.PrintErrors(pkgs); n > 0 {
		return nil, fmt.Errorf("%d errors in the packages", n)
	}
	slices.SortFunc(pkgs, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	return pkgs, nil
}

// generate returns the content of every generated file, by name.
func generate(pkgs []*packages.Package) (map[string][]byte, error) {
	files := map[string][]byte{}
	sources := map[string]string{"index.gen.go": indexSource(pkgs), "unnamed.gen.go": unnamedSource(pkgs)}
	for _, p := range pkgs {
		stem := policy.FileName(p.PkgPath)
		sources[stem+".gen.go"] = tableSource(p.Types)

		if p.Types == types.Unsafe {
			continue // go/types has it built in
		}

		// An empty file set leaves out positions, and with them the machine's paths.
		var export bytes.Buffer
		if err := gcexportdata.Write(&export, token.NewFileSet(), p.Types); err != nil {
			return nil, err
		}
		files["data/"+stem+".export"] = export.Bytes()

		if strings.HasPrefix(p.PkgPath, policy.Module) && p.PkgPath != policy.Native {
			docs, err := documentation(p)
			if err != nil {
				return nil, err
			}
			files["data/"+stem+".json"] = docs
		}
	}
	for name, source := range sources {
		formatted, err := formatSource(source)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		files[name] = formatted
	}
	return files, nil
}

// replace makes files the only generated files in dir.
func replace(dir string, files map[string][]byte) error {
	old, err := filepath.Glob(filepath.Join(dir, "*.gen.go"))
	if err != nil {
		return err
	}
	data := filepath.Join(dir, "data")
	for _, name := range append(old, data) {
		if err := os.RemoveAll(name); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(data, 0o755); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
