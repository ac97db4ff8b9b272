package main

import (
	"fmt"
	"reflect"
	"unsafe"
)

type record struct {
	flag  bool
	count int64
	name  string
}

type handle unsafe.Pointer

func sizeOf[T any]() (size, align uintptr) {
	var zero T
	return unsafe.Sizeof(zero), unsafe.Alignof(*new(T))
}

func bitsOf(x float64) uint64 { return *(*uint64)(unsafe.Pointer(&x)) }

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func main() {
	r := record{true, 7, "seven"}
	fmt.Println(unsafe.Sizeof(r), unsafe.Offsetof(r.name), unsafe.Alignof(r.flag))
	fmt.Println(sizeOf[record]())
	fmt.Println(sizeOf[[3]int16]())

	var sum uint64
	for i := range 100_000 {
		sum ^= bitsOf(float64(i)) + uint64(i)
		*(*int64)(unsafe.Pointer(uintptr(unsafe.Pointer(&r)) + unsafe.Offsetof(r.count)))++
		sum += uint64(r.count)
	}
	fmt.Println(sum, r)

	numbers := [5]int32{1, 2, 3, 4, 5}
	last := unsafe.Pointer(&numbers[4])
	back := int8(-8)
	third := (*int32)(unsafe.Add(last, back))
	*third = 30
	fmt.Println(numbers, unsafe.Slice(third, uint8(3)), unsafe.Slice((*int)(nil), 0) == nil)

	letters := []byte("worm")
	view := unsafe.String(unsafe.SliceData(letters), len(letters))
	letters[0] = 'n'
	fmt.Println(view, *(*string)(unsafe.Pointer(&letters)), unsafe.Slice(unsafe.StringData(r.name), 2))

	field := reflect.ValueOf(&r).Elem().Field(2)
	reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem().SetString("set")
	seen := map[unsafe.Pointer]bool{last: true}
	var none handle
	fmt.Println(r.name, seen[unsafe.Pointer(handle(last))], none == nil, any(last) == any(unsafe.Pointer(third)))
	fmt.Printf("%T %T %v\n", last, none, unsafe.Pointer(uintptr(0)))

	type gapped struct{ a, _ int32 }
	left, right := *(*gapped)(unsafe.Pointer(&[2]int32{1, 2})), *(*gapped)(unsafe.Pointer(&[2]int32{1, 3}))
	fmt.Println(left == right, any([1]gapped{left}) == any([1]gapped{right}), map[gapped]int{left: 4}[right], left == gapped{})

	negative := -1
	try(func() { _ = unsafe.Slice(third, negative) })
	try(func() { _ = unsafe.Slice(third, -negative<<62) })
	try(func() { _ = unsafe.Slice((*int)(nil), -negative) })
	try(func() { _ = unsafe.String(nil, -negative) })
}
