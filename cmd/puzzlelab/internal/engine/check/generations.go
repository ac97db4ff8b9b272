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

// generation returns the generation of a cell's package-level type, or 0 for any other.
func (e *edit) generation(name *types.TypeName) int {
	return max(e.generations[name], e.Scope.generations[name])
}

// cellTypesIn names the cells' package-level types that t mentions.
func (e *edit) cellTypesIn(t types.Type) (names []string) {
	for name := range Mentions(t) {
		if e.generation(name) != 0 {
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
			return fmt.Sprint(name.Name(), "#", generation)
		}
		return fmt.Sprintf("%p", name)
	})
}

// assignGenerations gives each type that the unit declares its generation, and
// reports whether it had to start a new one. If so, the unit was assembled with
// out-of-date generations, and the caller must assemble and check it again.
func (e *edit) assignGenerations(unit *Unit, decls []*decl) (changed bool) {
	unit.Generations = map[*types.TypeName]int{}
	var names []*types.TypeName
	for _, d := range decls {
		if name, ok := unit.Pkg.Scope().Lookup(d.name).(*types.TypeName); ok && d.typeSpec != nil && !name.IsAlias() {
			names = append(names, name)
			e.generations[name] = max(1, e.version(d.name).generation)
		}
	}
	// A new generation changes the definitions that mention the type, so repeat
	// until nothing changes.
	for settled := false; !settled; {
		settled = true
		for _, name := range names {
			old := e.history[name.Name()]
			if e.generations[name] == old.generation && e.definition(name) != old.definition {
				e.generations[name]++
				settled, changed = false, true
			}
		}
	}
	for _, name := range names {
		unit.Generations[name] = e.generations[name]
		e.versions[name.Name()] = typeVersion{e.generations[name], e.definition(name)}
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
