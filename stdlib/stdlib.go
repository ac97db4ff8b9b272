// Package stdlib describes what scripts can import, with no Go toolchain at
// hand: type information for the checker, the compiled functions, variables and
// types for the interpreter, source for generic functions, and documentation.
//
// Run go generate ./stdlib after changing the exported names or the doc
// comments of a package in policy.Ours.
package stdlib

//go:generate go run ./internal/generate

import (
	"encoding/json"
	"go/types"
	"slices"
	"strings"
	"sync"

	"puzzlelab/stdlib/internal/policy"
	"puzzlelab/stdlib/internal/tables"
)

// Paths returns the import paths that scripts may use, sorted.
func Paths() []string {
	paths := make([]string, len(tables.Packages))
	for i, p := range tables.Packages {
		paths[i] = p.Path
	}
	return paths
}

// Names returns the names that PathOf knows, sorted.
func Names() []string {
	names := make([]string, len(tables.Packages))
	for i, p := range tables.Packages {
		names[i] = p.Name
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Importable reports whether scripts may import the package.
func Importable(path string) bool {
	return slices.ContainsFunc(tables.Packages[:], func(p tables.Package) bool { return p.Path == path })
}

// PathOf returns the package that a name means in a cell that has not imported
// it. Of two versions it takes the later: rand is math/rand/v2.
func PathOf(name string) (path string, ok bool) {
	for _, p := range slices.Backward(tables.Packages[:]) {
		if p.Name == name {
			return p.Path, true
		}
	}
	return "", false
}

// Refusal reports whether a name that type-checks is one that we do not run,
// and says what to do instead.
func Refusal(path, name string) (wayRound string, refused bool) {
	if path == policy.Native {
		return "use the slices, maps and iter packages", true
	}
	return policy.Refused(path, name)
}

// MemberRefusal is [Refusal] for a field or method. It returns the name as Type.Name.
func MemberRefusal(member types.Object) (name, wayRound string, refused bool) {
	for _, group := range memberRefusals() {
		if member.Pkg() == nil || group.Path != member.Pkg().Path() {
			continue
		}
		for _, name := range group.Names {
			owner, _, _ := strings.Cut(name, ".")
			if found, _, _ := types.LookupFieldOrMethod(member.Pkg().Scope().Lookup(owner).Type(), true, nil, member.Name()); found == member && name == owner+"."+member.Name() {
				return name, group.WayRound, true
			}
		}
	}
	return "", "", false
}

var memberRefusals = sync.OnceValue(policy.MemberRefusals)

// RefusedNames is a group of names of one package that share a way round.
type RefusedNames = policy.Refusal

// Refusals lists the refused names of the importable packages.
func Refusals() []RefusedNames { return policy.Refusals() }

// Doc returns the doc comment and the examples of a name in one of our own
// packages. The name is "" for the package, or has the form "Solve",
// "Rules.Solve" or "Rules.Allow".
func Doc(path, name string) (string, bool) {
	data, err := tables.Data.ReadFile("data/" + policy.FileName(path) + ".json")
	var entries map[string]string
	if err != nil || json.Unmarshal(data, &entries) != nil {
		return "", false
	}
	text, ok := entries[name]
	return text, ok
}
