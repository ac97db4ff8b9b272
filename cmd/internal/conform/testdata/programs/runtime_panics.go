// Run-time panics that SSA or reflect would word differently, or not raise.
package main

import (
	"fmt"
	"math"
	"runtime"
)

type T int

func (T) F() {}

type Int = int

var unknown interface{ F() } = (*T)(nil)

var none *[2]int

func nowhere() *[2]int { return nil }

func try(name string, f func()) {
	defer func() {
		r := recover()
		_, isRuntime := r.(runtime.Error)
		fmt.Println(name+":", r, isRuntime)
	}()
	f()
}

func main() {
	two, minus := 2, -1
	try("value method", func() { unknown.F() })
	try("method expression", func() { f := []func(*T){(*T).F}; f[0](nil) })
	try("make len", func() { _ = make([]int, minus, 3) })
	try("make cap", func() { _ = make([]int, two, 1) })
	try("make huge", func() { _ = make([]int, 1<<60) })
	try("append", func() { s := make([]struct{}, math.MaxInt); _ = append(s, struct{}{}) })
	try("range", func() {
		for i := range *none {
			fmt.Print(i)
		}
	})
	try("range of call", func() {
		for range *nowhere() {
		}
	})
	try("blank", func() { _ = *none })
	try("unsigned index", func() { _ = []int{1}[uint(two)-3] })
	try("string", func() { _ = "abc"[two+2:] })
	try("array", func() { var a [3]int; _ = a[:two+2] })
	try("to array", func() { _ = [3]int(make([]int, two)) })
	try("three indexes", func() { _ = make([]int, 1, 3)[: two+1 : two] })
	try("low", func() { _ = make([]int, 1, 3)[two:] })
	try("negative", func() { _ = make([]int, 3)[minus:two:3] })
	try("unsigned bound", func() { _ = []int{1}[uint(two)-3:] })
	try("address", func() { fmt.Println(&*none, nowhere()) })
	try("method value", func() { var s fmt.Stringer; _ = s.String })
	try("chan", func() { _ = make(chan int, minus) })
	fmt.Printf("%T\n", struct{ Int }{})
}
