package main

import (
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
)

type worm struct{}

func (worm) Length() int { return 1 }

func (*worm) eat() { where(1) }

func where(skip int) {
	pc, file, line, ok := runtime.Caller(skip)
	fmt.Println(runtime.FuncForPC(pc).Name(), filepath.IsAbs(file), line, ok)
}

func chain() {
	pcs := make([]uintptr, 10)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(1, pcs)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		fmt.Print(frame.Function, " ")
	}
	fmt.Println()
}

func fails() { panic("here") }

func main() {
	where(0)
	for range 3000 { // often enough for the code to become hot
		if _, _, line, _ := runtime.Caller(0); line != 39 {
			fmt.Println("line", line)
		}
	}
	new(worm).eat()
	chain()
	_, _, _, ok := runtime.Caller(10)
	fmt.Println(ok)

	for _, f := range []any{fails, func() {}, worm.Length, (*worm).Length, (*worm).eat, worm{}.Length, new(worm).eat, strings.ToUpper} {
		fmt.Println(runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name())
	}
	fmt.Println(reflect.ValueOf(fails).Pointer() == reflect.ValueOf(fails).Pointer(), reflect.ValueOf(fails).Pointer() == reflect.ValueOf(chain).Pointer())

	defer func() {
		stack := string(debug.Stack())
		fmt.Println(recover(), strings.HasPrefix(stack, "goroutine "), strings.Contains(stack, "main.fails("), strings.Contains(stack, ".go:34"))
	}()
	fails()
}
