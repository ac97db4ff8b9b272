package rt

import (
	"reflect"
	"unicode/utf8"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// MakeMap is make for a map. The size may be left out.
func MakeMap(dst, size *Var) Op {
	t := dst.Type.Reflect()
	return func(f *Frame) {
		n := 0
		if size.given() {
			n = max(*as[int](f, size), 0)
			reserve(n, t.Key().Size()+t.Elem().Size())
		}
		*as[abi.Ptr](f, dst) = abi.Pointer(reflect.MakeMapWithSize(t, n))
	}
}

// Lookup reads an element of a map. The variable ok may be left out. Go
// counts the read in m[k]++ as part of the write.
//
//go:noinline
func Lookup(dst, ok, m, key *Var, updating bool) Op {
	clash := "read and map write"
	if updating {
		clash = "writes"
	}
	access := m.Type.Access()
	return func(f *Frame) {
		guard := f.readMap(*as[abi.Ptr](f, m), clash)
		if guard != nil {
			defer guard.endRead()
		}
		elem, found := access.Lookup(*as[abi.Ptr](f, m), f.Addr(key))
		if found {
			dst.Type.Move(f.Addr(dst), elem)
		} else {
			dst.Type.Clear(f.Addr(dst))
		}
		if ok.given() {
			*as[bool](f, ok) = found
		}
	}
}

// Update stores an element of a map.
//
//go:noinline
func Update(m, key, elem *Var) Op {
	access := m.Type.Access()
	return func(f *Frame) {
		entries := *as[abi.Ptr](f, m)
		guard := f.writeMap(entries)
		if guard != nil {
			defer guard.endWrite()
		}
		elem.Type.Move(access.Assign(entries, f.Addr(key)), f.Addr(elem))
	}
}

// Element sets dst to the address of a key's element, which it adds if need be.
//
//go:noinline
func Element(dst, m, key *Var) Op {
	access := m.Type.Access()
	return func(f *Frame) {
		entries := *as[abi.Ptr](f, m)
		guard := f.writeMap(entries)
		if guard != nil {
			defer guard.endWrite()
		}
		*as[abi.Ptr](f, dst) = access.Assign(entries, f.Addr(key))
	}
}

// ElementIfNegative is [Element] if the 64-bit count is negative, and otherwise does nothing.
func ElementIfNegative(dst, m, key, count *Var) Op {
	element := Element(dst, m, key)
	return func(f *Frame) {
		if *as[int](f, count) < 0 {
			element(f)
		}
	}
}

// Delete is the built-in delete.
func Delete(m, key *Var) Op {
	keyType := abi.Of(m.Type.Reflect().Key())
	return func(f *Frame) {
		guard := f.writeMap(*as[abi.Ptr](f, m))
		if guard != nil {
			defer guard.endWrite()
		}
		f.value(m).SetMapIndex(keyType.Value(f.Addr(key)), reflect.Value{})
	}
}

// An Iterator is the state of a loop over a map.
type Iterator struct {
	entries reflect.MapIter
	m       abi.Ptr
}

// Range starts a loop over a map.
//
//go:noinline
func Range(iterator, x *Var) Op {
	return func(f *Frame) {
		it := as[Iterator](f, iterator)
		it.m = *as[abi.Ptr](f, x)
		it.entries.Reset(x.Type.Value(abi.Addr(&it.m)))
	}
}

// Runes is the state of a loop over a string. The VM knows its layout.
type Runes struct {
	text   string
	offset int
}

// NextRune advances a loop over a string.
//
//go:noinline
func NextRune(ok, index, char, runes *Var) Op {
	return func(f *Frame) {
		it := as[Runes](f, runes)
		r, size := utf8.DecodeRuneInString(it.text[it.offset:])
		*as[bool](f, ok), *as[int](f, index), *as[rune](f, char) = size > 0, it.offset, r
		it.offset += size
	}
}

// NextEntry advances a loop over a map of type t. The key and element may be
// left out.
func NextEntry(ok, key, elem, iterator *Var, t reflect.Type) Op {
	keyType, elemType := abi.Of(t.Key()), abi.Of(t.Elem())
	return func(f *Frame) {
		guard := f.readMap(as[Iterator](f, iterator).m, "iteration and map write")
		if guard != nil {
			defer guard.endRead()
		}
		entries := &as[Iterator](f, iterator).entries
		more := entries.Next()
		*as[bool](f, ok) = more
		if more && key.given() {
			keyType.Value(f.Addr(key)).SetIterKey(entries)
		}
		if more && elem.given() {
			elemType.Value(f.Addr(elem)).SetIterValue(entries)
		}
	}
}
