package stdlib

// The type information describes one release of Go on one system. The compiled
// library may be of a newer release, or for another system.

import (
	"go/types"
	"reflect"
	"runtime"
	"slices"

	"puzzlelab/stdlib/internal/policy"
)

const (
	// GoVersion is the release whose language and library names scripts get.
	GoVersion = policy.GoVersion

	// NewerRelease is the release after it, as messages name it.
	NewerRelease = policy.NewerRelease
)

// NewerNames lists what NewerRelease added to the importable packages.
func NewerNames() []RefusedNames { return policy.NewerNames() }

// Newer reports whether NewerRelease added a name, such as "CutLast" or
// "Int.Divide", to a package, and says what to write instead.
func Newer(path, name string) (wayRound string, newer bool) {
	for _, group := range NewerNames() {
		if group.Path == path && slices.Contains(group.Names, name) {
			return group.WayRound, true
		}
	}
	return "", false
}

// FieldsDiffer reports whether the compiled form of a library's struct type has
// other fields than the type information says. Such a type works, since its
// fields are found by name, but its fields cannot be copied into another type.
func FieldsDiffer(t *types.Named) bool {
	described, isStruct := t.Underlying().(*types.Struct)
	symbols := Lookup(t.Obj().Pkg().Path())
	if !isStruct || symbols == nil || symbols.Types[t.Obj().Name()] == nil {
		return false
	}
	compiled := symbols.Types[t.Obj().Name()]
	fields := slices.Collect(described.Fields())
	sizes := types.SizesFor("gc", runtime.GOARCH)
	return !slices.EqualFunc(fields, slices.Collect(compiled.Fields()), func(a *types.Var, b reflect.StructField) bool {
		return a.Name() == b.Name && sizes.Sizeof(a.Type()) == int64(b.Type.Size())
	})
}
