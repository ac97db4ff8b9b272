package lower

import (
	"reflect"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// handleValue returns the method Value of a unique.Handle[T], which has no
// compiled form for a script's T. A handle's one field points to the value.
func (f *function) handleValue(fn *ssa.Function) *rt.Library {
	handle, value := f.types.of(fn.Signature.Recv().Type()), f.types.of(fn.Signature.Results().At(0).Type())
	signature := reflect.FuncOf([]reflect.Type{handle}, []reflect.Type{value}, false)
	method := reflect.MakeFunc(signature, func(args []reflect.Value) []reflect.Value {
		shared := abi.Pointer(args[0].Field(0))
		if shared.IsNil() {
			rt.PanicNil()
		}
		return []reflect.Value{abi.Of(value).Value(shared)}
	})
	return f.machine.LibraryFunc("unique", "Handle.Value", map[string]reflect.Value{"Handle.Value": method})
}
