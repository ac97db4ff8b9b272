// Panics with nil, from a script and from the library, among ordinary ones.
package main

import (
	"fmt"
	"runtime"
	"sync"
)

func try(f func()) {
	defer func() {
		_, isNil := recover().(*runtime.PanicNilError)
		fmt.Println("nil panic:", isNil)
	}()
	f()
	fmt.Println("returned")
}

func replaced() (n int) {
	defer func() { n += recover().(int) }()
	defer panic(20)
	defer func() { n++; panic(10) }()
	panic(nil)
}

func main() {
	try(func() { panic(nil) })
	try(func() { defer panic(nil) })
	try(func() { panic(1) })
	fmt.Println(replaced())

	// Having never returned, the function panics with nil from then on.
	once, done := sync.OnceFunc(runtime.Goexit), make(chan bool)
	go func() { defer close(done); defer func() { recover() }(); once() }()
	<-done
	try(func() { once(); fmt.Println("not reached") })
	try(func() { defer once() })
}
