package lower

// The identity of types across cells.
//
//	[1] type Pos struct{ X, Y int }             Pos#1
//	[2] func (p Pos) String() string { ... }    Pos#1, checked again and made anew
//	[3] type Pos struct{ X, Y, Z int }          Pos#2
//
// go/types makes a new object each time a declaration is checked, so types are
// told apart by a key of text. When a type's methods change, its run-time type
// is replaced, as is that of every type which mentions it.

import (
	"crypto/sha256"
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

type generations struct {
	names   map[*types.TypeName]string
	origins map[string]*types.Named // the newest check of each of a session's types
}

func newGenerations() generations {
	return generations{map[*types.TypeName]string{}, map[string]*types.Named{}}
}

// name tells a defined type from all others.
func (g generations) name(name *types.TypeName, _ bool) string {
	if name.Pkg() == nil || check.IsLibrary(name.Pkg()) {
		return check.QualifiedName(name, true)
	}
	if g.names[name] == "" {
		g.names[name] = fmt.Sprint(name.Name(), "@", len(g.names))
		// A local type stays the same when its function is checked again, unless
		// it has changed. SSA's copies for instances have no parent.
		if name.Parent() != nil && name.Parent() != name.Pkg().Scope() {
			g.names[name] = fmt.Sprint(name.Name(), "@", int(name.Pos()), "=")
			g.names[name] += fmt.Sprintf("%x", sha256.Sum256([]byte(g.key(name.Type().Underlying()))))
		}
	}
	return g.names[name]
}

func (g generations) key(t types.Type) string { return check.TypeString(t, g.name) }

// newest returns the latest check of t, which has all its methods.
func (g generations) newest(t types.Type) types.Type {
	named, ok := t.(*types.Named)
	if !ok {
		return t
	}
	origin := g.origins[g.name(named.Origin().Obj(), false)]
	switch {
	case origin == nil || origin == named.Origin():
		return t
	case named.TypeArgs().Len() == 0:
		return origin
	}
	instance, _ := types.Instantiate(nil, origin, slices.Collect(named.TypeArgs().Types()), false) // fails only when it validates
	return instance
}

// update records a unit's types, and names those whose methods have changed.
func (g generations) update(unit *check.Unit) (changed []string) {
	for name, generation := range unit.Generations {
		g.names[name] = fmt.Sprint(check.Qualified(name), "#", generation)
	}
	for name := range unit.Generations {
		key, t := g.names[name], name.Type().(*types.Named)
		if old := g.origins[key]; old != nil && !slices.Equal(g.methodList(old), g.methodList(t)) {
			changed = append(changed, key)
		}
		g.origins[key] = t
	}
	return changed
}

// methodList describes the method sets of t and *t.
func (g generations) methodList(t types.Type) []string {
	var list []string
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for selection := range types.NewMethodSet(receiver).Methods() {
			list = append(list, selection.Obj().Name()+g.key(selection.Obj().Type()))
		}
		list = append(list, "*")
	}
	return list
}

// forget drops the run-time types of the given names and of all that mention
// them. It returns the types that they stood for.
func (r *realTypes) forget(names []string) (dropped []types.Type) {
	stale := func(t types.Type) bool {
		return slices.ContainsFunc(slices.Collect(check.Mentions(t)), func(name *types.TypeName) bool {
			return slices.Contains(names, r.name(name, false))
		})
	}
	for again := true; again; {
		again = false
		for key, d := range r.declared {
			if !stale(d.source) {
				if !slices.ContainsFunc(definingParts(d.source), stale) {
					continue
				}
				if named, ok := d.source.(*types.Named); ok {
					names, again = append(names, r.name(named.Origin().Obj(), false)), true
				}
			}
			delete(r.declared, key)
			dropped = append(dropped, d.source)
		}
	}
	r.cache = typeutil.Map{}
	return dropped
}

// definingParts returns the underlying type of t and the types of its methods.
func definingParts(t types.Type) []types.Type {
	parts := []types.Type{t.Underlying()}
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		parts = append(parts, selection.Obj().Type())
	}
	return parts
}

// successor returns the run-time type that now stands for t.
func (r *realTypes) successor(t *abi.Type) *abi.Type {
	if source, ok := r.sources[t]; ok {
		return abi.Of(r.of(source))
	}
	return t
}
