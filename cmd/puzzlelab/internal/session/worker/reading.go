package worker

import (
	"os"
	"reflect"
	"sync"
	"sync/atomic"
)

// No system call tells a pipe's writer that a reader waits, but os.File holds a
// lock during each read. This is the one file that knows where that lock is.

// fileLockIndex returns the index of the lock's field within os.File, or nil in
// a version of Go that has moved it.
var fileLockIndex = sync.OnceValue(func() []int {
	return uint64Field(reflect.TypeFor[os.File](), "pfd", "fdmu", "state")
})

// uint64Field follows a path of field names from a struct. It returns nil unless
// the path leads to a uint64.
func uint64Field(t reflect.Type, path ...string) (index []int) {
	for _, name := range path {
		if t.Kind() != reflect.Struct {
			return nil
		}
		field, found := t.FieldByName(name)
		if !found {
			return nil
		}
		t, index = field.Type, append(index, field.Index...)
	}
	if t.Kind() != reflect.Uint64 {
		return nil
	}
	return index
}

// isBeingRead reports whether a goroutine is inside f.Read. It is always false
// if the lock has moved.
func isBeingRead(f *os.File) bool {
	const readLock = 1 << 1 // mutexRLock in internal/poll
	index := fileLockIndex()
	if index == nil {
		return false
	}
	state := reflect.ValueOf(f).Elem().FieldByIndex(index)
	return atomic.LoadUint64((*uint64)(state.Addr().UnsafePointer()))&readLock != 0
}
