package check

import (
	"fmt"
	"go/types"
)

// A typeVersion is one definition of a type's name. Entering the same
// definition again keeps the generation; any change, to it or to a type that it
// mentions, starts the next.
type typeVersion struct {
	generation int
	definition string
}

// generation returns the generation of a package-level type of the user's, or 0 for any other.
func (e *edit) generation(name *types.TypeName) int {
	return max(e.generations[name], e.Scope.generations[name])
}

// usesIn returns what a declaration uses by having the type t: the names of the
// cells' types in it, and the user's packages that declare the others.
func (e *edit) usesIn(t types.Type) (names []string) {
	for name := range Mentions(t) {
		switch {
		case e.generation(name) == 0:
		case IsImported(name.Pkg()):
			names = append(names, importUse(name.Pkg().Path()))
		default:
			names = append(names, name.Name())
		}
	}
	return names
}

func (e *edit) version(name string) typeVersion {
	if version, ok := e.versions[name]; ok {
		return version
	}
	return e.history[name]
}

// key returns a text that identical types share, whichever check made them.
func (e *edit) key(t types.Type) string {
	return TypeString(t, func(name *types.TypeName, _ bool) string {
		if generation := e.generation(name); generation != 0 {
			return fmt.Sprint(Qualified(name), "#", generation)
		}
		return fmt.Sprintf("%p", name)
	})
}

// assignGenerations gives the types among the declared names their generations, and
// reports whether it had to start a new one. If so, the unit was assembled with
// out-of-date generations, and the caller must assemble and check it again.
func (e *edit) assignGenerations(unit *Unit, declared []string) (changed bool) {
	unit.Generations = map[*types.TypeName]int{}
	var names []*types.TypeName
	for _, text := range declared {
		if name, ok := unit.Pkg.Scope().Lookup(text).(*types.TypeName); ok && !name.IsAlias() {
			names = append(names, name)
			e.generations[name] = max(1, e.version(Qualified(name)).generation)
		}
	}
	// A new generation changes the definitions that mention the type, so repeat
	// until nothing changes.
	for settled := false; !settled; {
		settled = true
		for _, name := range names {
			old := e.history[Qualified(name)]
			if e.generations[name] == old.generation && e.definition(name) != old.definition {
				e.generations[name]++
				settled, changed = false, true
			}
		}
	}
	for _, name := range names {
		unit.Generations[name] = e.generations[name]
		e.versions[Qualified(name)] = typeVersion{e.generations[name], e.definition(name)}
	}
	return changed
}

func (e *edit) definition(name *types.TypeName) string {
	text := e.key(name.Type().Underlying())
	if named, ok := name.Type().(*types.Named); ok {
		for param := range named.TypeParams().TypeParams() {
			text += "; " + e.key(param.Constraint())
		}
	}
	return text
}
