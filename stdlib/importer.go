package stdlib

import (
	"bytes"
	"errors"
	"fmt"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/gcexportdata"

	"puzzlelab/stdlib/internal/policy"
	"puzzlelab/stdlib/internal/tables"
)

// ErrNoPackage is the error for an import path that puzzlelab does not have.
var ErrNoPackage = errors.New("no such package in puzzlelab")

// An Importer is a types.Importer that reads embedded export data when a
// package is first asked for. It is not safe for concurrent use.
//
// Besides the Importable packages it has the helper that GenericSource imports.
type Importer struct {
	fset *token.FileSet
	// packages also holds, incomplete, those that others only mention.
	packages map[string]*types.Package
}

// NewImporter returns an Importer whose packages share their types.
func NewImporter(fset *token.FileSet) *Importer {
	return &Importer{fset: fset, packages: map[string]*types.Package{}}
}

// Import returns the package with the given path, or ErrNoPackage.
func (im *Importer) Import(path string) (*types.Package, error) {
	if !Importable(path) && path != policy.Native {
		return nil, ErrNoPackage
	}
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if pkg := im.packages[path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	data, err := tables.Data.ReadFile("data/" + policy.FileName(path) + ".export")
	if err != nil {
		return nil, err
	}
	im.declarePlatformConstants(path)
	pkg, err := gcexportdata.Read(bytes.NewReader(data), im.fset, im.packages, path)
	if err != nil {
		return nil, fmt.Errorf("reading the type information of %s: %w", path, err)
	}
	return pkg, nil
}
