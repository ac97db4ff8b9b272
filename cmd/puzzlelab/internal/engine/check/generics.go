package check

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"maps"
	"slices"

	"puzzlelab/stdlib"
)

// A generic function has no compiled form, so stdlib carries source for each.
// Code is checked against the real signatures, and then its uses of them are
// pointed at that source.

// genericPrefix starts the package path of such source.
const genericPrefix = "generic/"

func (c *Checker) redirectGenerics(unit *Unit) error {
	for id, obj := range unit.Info.Uses {
		fn, ok := obj.(*types.Func)
		if !ok || !IsLibrary(fn.Pkg()) || fn.Signature().Recv() != nil ||
			fn.Signature().TypeParams().Len() == 0 && !stdlib.RunsAsSource(fn.Pkg().Path(), fn.Name()) {
			continue
		}
		source, err := c.genericSource(fn.Pkg().Path())
		if err != nil {
			return err
		}
		ours := source.Pkg.Scope().Lookup(fn.Name())
		if ours == nil {
			return Errors{c.errorAt(id.Pos(), "not supported: %s; write it out for your type", fn.FullName())}
		}
		unit.Info.Uses[id] = ours
		if !slices.Contains(unit.Generics, source) {
			unit.Generics = append(unit.Generics, source)
		}
	}
	return nil
}

func (c *Checker) genericSource(path string) (*Unit, error) {
	if unit := c.generics[path]; unit != nil {
		return unit, nil
	}
	var files []*ast.File
	texts := stdlib.GenericSource(path)
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		file, err := parser.ParseFile(c.Fset, name, texts[name], parser.SkipObjectResolution)
		if err != nil {
			return nil, fmt.Errorf("internal error in the source of %s: %w", path, err)
		}
		files = append(files, file)
	}
	unit, problems := c.typeCheck(types.NewPackage(genericPrefix+path, ""), files...)
	if err := c.errors(problems).err(); err != nil {
		return nil, fmt.Errorf("internal error in the source of %s: %s", path, err.Error())
	}
	c.generics[path] = unit
	return unit, c.redirectGenerics(unit)
}
