package rt

import (
	"go/token"
	"go/types"
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Watcher is told of everything that the user's functions do. While there is one,
// those functions are lowered anew: with a call of the watcher at each statement,
// no inlining, and each variable in memory of its own. So other code pays nothing.
//
// Its methods run on the script's goroutines, and the script waits for them.
type Watcher interface {
	// Enter is called when a call begins, before its first statement.
	Enter(f *Frame)

	// Statement is called before each statement, and before each further round of a loop.
	Statement(f *Frame, s *Statement)

	// Leave is called when a call returns. The results are valid only meanwhile.
	// A call that a panic ends does not return, which shows in the next f.Depth.
	Leave(f *Frame, results []reflect.Value)
}

// A MemoryWatcher is a Watcher that is also told what statements read and write.
type MemoryWatcher interface {
	Watcher

	// Read is called after a load, with the value where it lies in memory.
	Read(f *Frame, v reflect.Value)

	// Wrote is called after a store, likewise.
	Wrote(f *Frame, v reflect.Value)

	// Passed is called after an operation that may have changed whatever its
	// operands lead to: a built-in such as append, an update of a map, or a call
	// that may be of the library. The operands are valid only meanwhile.
	// It is also called after a "lookup" in a map, after a cell's "define NAME", and
	// with "calling" before each "call" that may turn out to be of the user's code.
	// Each slice that such a call returns is passed as a "result".
	Passed(f *Frame, operation string, operands []reflect.Value)
}

// A Statement is one of the user's.
type Statement struct {
	Site
	Pos token.Pos
}

// An Activation is one call in progress, as the user wrote it.
type Activation struct {
	Site
	Pos       token.Pos  // that it has reached
	Variables []Variable // those of the function that are in scope there, in the order of their declarations

	TypeParams []*types.TypeName // of a generic function, each standing for its argument
}

// A Variable is a variable of a call.
type Variable struct {
	Name     string
	Type     types.Type // with a generic function's type arguments put in
	Captured bool       // it belongs to a function round this one
	Param    bool

	// Value is invalid if it is no longer known. Under a Watcher it is always
	// the variable itself, which can be set and keeps its address.
	Value reflect.Value
}

// WatchStatement tells a watcher of a statement.
func WatchStatement(w Watcher, s *Statement) Op {
	return func(f *Frame) {
		f.Poll()
		w.Statement(f, s)
	}
}

// WatchLeave tells a watcher that a call returns.
func WatchLeave(w Watcher, results []*Var) Op {
	return func(f *Frame) { w.Leave(f, f.values(results)) }
}

// WatchAccess calls Read or Wrote with the t that a pointer points to.
func WatchAccess(tell func(*Frame, reflect.Value), pointer *Var, t *abi.Type) Op {
	return func(f *Frame) { tell(f, t.Value(*as[abi.Ptr](f, pointer))) }
}

// WatchPassed tells a watcher of an operation.
func WatchPassed(w MemoryWatcher, operation string, operands []*Var) Op {
	return func(f *Frame) { w.Passed(f, operation, f.values(operands)) }
}

func (f *Frame) values(vars []*Var) []reflect.Value {
	values := make([]reflect.Value, len(vars))
	for i, v := range vars {
		values[i] = f.value(v)
	}
	return values
}
