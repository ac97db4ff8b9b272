package worker

import (
	"os"
	"reflect"
	"sync/atomic"
)

// isBeingRead reports whether a goroutine is inside f.Read.
//
// No system call tells a pipe's writer that a reader waits, but os.File holds a
// lock during each read. This is the one place that knows where: a test fails
// on a Go version that moves it.
func isBeingRead(f *os.File) bool {
	const readLock = 1 << 1 // mutexRLock in internal/poll
	state := reflect.ValueOf(f).Elem().Field(0).Elem().FieldByName("pfd").FieldByName("fdmu").FieldByName("state")
	return atomic.LoadUint64((*uint64)(state.Addr().UnsafePointer()))&readLock != 0
}
