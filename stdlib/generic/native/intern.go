package native

import (
	"reflect"
	"runtime"
	"sync"
	"unsafe"
	"weak"
)

type internKey struct {
	pointer reflect.Type
	value   any
}

// interned holds a weak.Pointer[byte] to the shared copy of each internKey.
var interned sync.Map

// Intern takes a *T, and returns the *T that it returns for every equal value.
// The copy is forgotten when nothing else refers to it.
func Intern(pointer any) any {
	given := reflect.ValueOf(pointer)
	key := internKey{given.Type(), given.Elem().Interface()}
	for {
		if old, ok := interned.Load(key); ok {
			if shared := old.(weak.Pointer[byte]).Value(); shared != nil {
				return reflect.NewAt(key.pointer.Elem(), unsafe.Pointer(shared)).Interface()
			}
			interned.CompareAndDelete(key, old)
		}
		shared := reflect.New(key.pointer.Elem())
		shared.Elem().Set(given.Elem())
		if !shared.Elem().Equal(given.Elem()) { // a NaN, which could never be found again
			return shared.Interface()
		}
		start := (*byte)(shared.UnsafePointer())
		entry := weak.Make(start)
		if _, lost := interned.LoadOrStore(key, entry); !lost {
			runtime.AddCleanup(start, func(key internKey) { interned.CompareAndDelete(key, entry) }, key)
			return shared.Interface()
		}
	}
}
