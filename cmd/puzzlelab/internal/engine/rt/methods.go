package rt

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Method is the code behind an entry of a method set.
type Method struct {
	Func  *Func
	Deref *ValueMethod // set if the receiver arrives as a pointer, and Func takes the value
}

// A ValueMethod names a method with a value receiver that is called on a pointer.
type ValueMethod struct{ Type, Name string }

// receiver returns the pointer, which must not be nil.
func (v *ValueMethod) receiver(pointer abi.Ptr) abi.Ptr {
	if pointer.IsNil() {
		_, bare, _ := strings.Cut(v.Type, ".")
		panic(plainError(fmt.Sprintf("value method %s.%s called using nil *%s pointer", v.Type, v.Name, bare)))
	}
	return pointer
}

// Check sets dst to the pointer, which must not be nil.
func (v *ValueMethod) Check(dst, pointer *Var) Op {
	return func(f *Frame) { *as[abi.Ptr](f, dst) = v.receiver(*as[abi.Ptr](f, pointer)) }
}

// A MethodSpec describes a method of a script's type T.
type MethodSpec struct {
	Name, PkgPath string       // the path is empty for an exported method
	Type          reflect.Type // without the receiver
	Func          *Func
	Pointer       bool // only *T has it
}

type methodKey struct {
	receiver *abi.Type
	name     string
}

// An entryKey names an entry across the times that a type is made again.
type entryKey struct {
	typ, name string
	pointer   bool
}

// SetMethods fills in the method sets of a declared type and of its pointer.
// A type that replaces another must have the same key.
func (m *Machine) SetMethods(t reflect.Type, key string, specs []MethodSpec) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var ofValue, ofPointer []abi.Method
	for _, spec := range specs {
		entry := abi.Method{Name: spec.Name, PkgPath: spec.PkgPath, Type: spec.Type}
		entry.Direct = m.addMethod(reflect.PointerTo(t), entryKey{key, spec.Name, true}, spec, !spec.Pointer)
		ofPointer = append(ofPointer, entry)
		if !spec.Pointer {
			entry.Indirect = entry.Direct
			entry.Direct = m.addMethod(t, entryKey{key, spec.Name, false}, spec, false)
			ofValue = append(ofValue, entry)
		}
	}
	abi.SetMethods(t, ofValue)
	abi.SetMethods(reflect.PointerTo(t), ofPointer)
}

// addMethod records a method for scripts and, if compiled code can call it,
// returns its entry.
func (m *Machine) addMethod(receiver reflect.Type, key entryKey, spec MethodSpec, deref bool) abi.Entry {
	method := Method{Func: spec.Func}
	if deref {
		method.Deref = &ValueMethod{receiver.Elem().String(), spec.Name}
	}
	if spec.PkgPath != "" {
		m.methods[methodKey{abi.Of(receiver), spec.PkgPath + "." + spec.Name}] = method
		return 0
	}
	m.methods[methodKey{abi.Of(receiver), spec.Name}] = method
	entry, ok := m.entries[key]
	if !ok {
		entry, ok = abi.NewEntry()
		if !ok {
			Refuse(fmt.Sprintf("not supported: more than %d exported methods", abi.MaxEntries/2))
		}
		m.entries[key] = entry
	}
	in := append([]reflect.Type{receiver}, slices.Collect(spec.Type.Ins())...)
	typ := reflect.FuncOf(in, slices.Collect(spec.Type.Outs()), spec.Type.IsVariadic())
	kind := &closureKind{callback: newCallback(typ, method.Deref)}
	entry.Point(kind.funcValue(&Closure{Func: method.Func, closureKind: kind}))
	return entry
}

// A target is the method that one dynamic type has for a call site.
type target struct {
	receiver *abi.Type
	Method
	library *Library
}

// target finds the method that a call reaches on a value of the type dyn.
func (c *Call) target(m *Machine, dyn *abi.Type) *target {
	var targets []target
	if seen := c.targets.Load(); seen != nil {
		targets = *seen
	}
	for i := range targets {
		if targets[i].receiver == dyn {
			return &targets[i]
		}
	}
	longer := append(slices.Clip(targets), m.target(dyn, c.Method))
	c.targets.Store(&longer)
	return &longer[len(targets)]
}

// MethodOf returns the script's method that a call has just reached on a value
// of the type dyn.
func (c *Call) MethodOf(f *Frame, dyn *abi.Type) Method {
	return c.target(f.thread.job.machine, dyn).Method
}

// startMethod is the part of [Call.Start] for a method of an interface value.
func (c *Call) startMethod(f *Frame) *Frame {
	v := as[abi.Iface](f, c.Value)
	dyn := c.Value.Type.Dynamic(*v)
	if dyn == nil {
		PanicNil()
	}
	target, self := c.target(f.thread.job.machine, dyn), dyn.Unbox(v)
	if target.library != nil {
		f.callLibrary(target.library, self, c)
		return nil
	}
	if target.Deref != nil {
		self = target.Deref.receiver(*abi.At[abi.Ptr](self))
	}
	callee := f.thread.frame(target.Func)
	receiver := callee.Code.Params[0]
	receiver.Type.Move(callee.Addr(receiver), self)
	return callee
}

func (m *Machine) target(receiver *abi.Type, name string) target {
	m.mu.Lock()
	method, ok := m.methods[methodKey{receiver, name}]
	m.mu.Unlock()
	if ok {
		return target{receiver: receiver, Method: method}
	}
	lib := m.LibraryMethod(receiver.Reflect(), name)
	if lib == nil {
		Refuse(fmt.Sprintf("not supported: calling the unexported method %s of %v", name, receiver.Reflect()))
	}
	return target{receiver: receiver, library: lib}
}
