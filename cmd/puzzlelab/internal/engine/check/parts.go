package check

import (
	"go/types"
	"iter"
)

// Parts yields t and every type that is written in it, each once. It stops at
// a defined type, and yields only its type arguments.
func Parts(t types.Type) iter.Seq[types.Type] {
	return func(yield func(types.Type) bool) {
		seen := map[types.Type]bool{}
		for queue := []types.Type{t}; len(queue) > 0; queue = queue[1:] {
			part := types.Unalias(queue[0])
			if seen[part] {
				continue
			}
			seen[part] = true
			if !yield(part) {
				return
			}
			queue = appendChildren(queue, part)
		}
	}
}

// Mentions yields the names of the defined types among the [Parts] of t.
func Mentions(t types.Type) iter.Seq[*types.TypeName] {
	return func(yield func(*types.TypeName) bool) {
		for part := range Parts(t) {
			if named, ok := part.(*types.Named); ok && !yield(named.Origin().Obj()) {
				return
			}
		}
	}
}

func appendChildren(list []types.Type, t types.Type) []types.Type {
	switch t := t.(type) {
	case *types.Map:
		list = append(list, t.Key(), t.Elem())
	case interface{ Elem() types.Type }:
		list = append(list, t.Elem())
	case *types.Signature:
		list = append(list, t.Params(), t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			list = append(list, v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			list = append(list, field.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			list = append(list, method.Type())
		}
	case *types.Named:
		for arg := range t.TypeArgs().Types() {
			list = append(list, arg)
		}
	}
	return list
}
