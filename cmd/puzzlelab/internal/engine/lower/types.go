package lower

// Types.
//
//	type Node struct{ next *Node }      a reflect.Type that prints as main.Node
//
// Every type of a script becomes the run-time type that the compiler would have
// made, so library code needs no help with it. reflect makes the types that
// have no name and no methods. The others are declared with a stand-in of the
// same layout and completed afterwards, which lets them refer to themselves.

import (
	"fmt"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/types/typeutil"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
	"puzzlelab/stdlib"
)

type realTypes struct {
	generations
	localTypes
	declareMethods func(reflect.Type, types.Type)

	cache      typeutil.Map // to reflect.Type
	declared   map[string]declaration
	incomplete []declaration
	sources    map[*abi.Type]types.Type
}

// A declaration is a type that reflect could not make.
type declaration struct {
	real   reflect.Type
	source types.Type
}

func newRealTypes(declareMethods func(reflect.Type, types.Type)) *realTypes {
	return &realTypes{
		generations: newGenerations(), localTypes: newLocalTypes(), declareMethods: declareMethods,
		declared: map[string]declaration{}, sources: map[*abi.Type]types.Type{},
	}
}

// of returns the run-time type of t, ready for use.
func (r *realTypes) of(t types.Type) reflect.Type {
	real := r.build(t)
	for len(r.incomplete) > 0 {
		next := r.incomplete[0]
		r.incomplete = r.incomplete[1:]
		r.complete(next)
	}
	return real
}

// build is like of, but may leave declarations incomplete.
func (r *realTypes) build(t types.Type) reflect.Type {
	if basic, ok := t.(*types.Basic); ok {
		return basicType(basic)
	}
	if real, ok := r.cache.At(t).(reflect.Type); ok {
		return real
	}
	real := r.make(types.Unalias(t))
	r.cache.Set(t, real)
	r.sources[abi.Of(real)] = t
	return real
}

func (r *realTypes) make(t types.Type) reflect.Type {
	switch t := t.(type) {
	case *types.Named:
		if real := libraryType(t); real != nil {
			return real
		}
		return r.declare(t)
	case *types.Interface:
		if t.NumMethods() > 0 {
			return r.declare(t)
		}
	case *types.Struct:
		for field := range t.Fields() {
			if field.Embedded() {
				return r.declare(t)
			}
		}
	}
	return r.compose(t, r.build)
}

// compose makes a type without a name, given what to use for its parts. It
// takes no notice of embedding or of an interface's methods.
func (r *realTypes) compose(t types.Type, part func(types.Type) reflect.Type) reflect.Type {
	switch t := t.(type) {
	case *types.Basic:
		return basicType(t)
	case *types.Pointer:
		return reflect.PointerTo(part(t.Elem()))
	case *types.Slice:
		return reflect.SliceOf(part(t.Elem()))
	case *types.Array:
		return reflect.ArrayOf(int(t.Len()), part(t.Elem()))
	case *types.Map:
		return reflect.MapOf(part(t.Key()), part(t.Elem()))
	case *types.Chan:
		dirs := [...]reflect.ChanDir{types.SendRecv: reflect.BothDir, types.SendOnly: reflect.SendDir, types.RecvOnly: reflect.RecvDir}
		return reflect.ChanOf(dirs[t.Dir()], part(t.Elem()))
	case *types.Signature:
		list := func(vars *types.Tuple) (list []reflect.Type) {
			for v := range vars.Variables() {
				list = append(list, part(v.Type()))
			}
			return list
		}
		return reflect.FuncOf(list(t.Params()), list(t.Results()), t.Variadic())
	case *types.Struct:
		fields := make([]reflect.StructField, t.NumFields())
		for i := range fields {
			v := t.Field(i)
			fields[i] = reflect.StructField{Name: v.Name(), PkgPath: privatePath(v), Type: part(v.Type()), Tag: reflect.StructTag(t.Tag(i))}
		}
		return abi.MarkIfPlain(abi.StructOf(fields))
	case *types.Interface:
		if t.NumMethods() > 0 {
			return reflect.TypeFor[error]()
		}
		return reflect.TypeFor[any]()
	}
	panic(fmt.Sprintf("no run-time type for %v", t))
}

// shape returns a type with the layout of t that refers to no other.
func (r *realTypes) shape(t types.Type) reflect.Type {
	switch t := t.Underlying().(type) {
	case *types.Pointer, *types.Map, *types.Chan:
		return r.compose(t, func(types.Type) reflect.Type { return reflect.TypeFor[int]() })
	case *types.Slice, *types.Signature:
		return r.compose(t, func(types.Type) reflect.Type { return reflect.TypeFor[[]int]() })
	default:
		return r.compose(t, func(part types.Type) reflect.Type {
			if _, named := types.Unalias(part).(*types.Named); named {
				return r.build(part) // a value cannot contain itself, so this ends
			}
			return r.shape(part)
		})
	}
}

func (r *realTypes) declare(t types.Type) reflect.Type {
	key := r.key(t)
	if d, ok := r.declared[key]; ok {
		return d.real
	}
	t = r.newest(t)
	decl := abi.Decl{String: check.PrintedType(t, r.local), Shape: r.shape(t)}
	if named, ok := t.(*types.Named); ok {
		decl.PkgPath = named.Obj().Pkg().Path()
	}
	if !types.IsInterface(t) {
		decl.Methods, decl.PointerMethods = types.NewMethodSet(t).Len(), types.NewMethodSet(types.NewPointer(t)).Len()
	}
	d := declaration{abi.Declare(decl), t}
	r.declared[key] = d
	r.sources[abi.Of(reflect.PointerTo(d.real))] = types.NewPointer(t)
	r.incomplete = append(r.incomplete, d)
	return d.real
}

func (r *realTypes) complete(d declaration) {
	underlying := d.source.Underlying()
	if iface, ok := underlying.(*types.Interface); ok {
		var methods []abi.Method
		for m := range iface.Methods() {
			methods = append(methods, abi.Method{Name: m.Name(), PkgPath: privatePath(m), Type: r.build(m.Type())})
		}
		abi.SetMethods(d.real, methods)
		return
	}
	abi.Define(d.real, r.compose(underlying, r.build))
	if fields, ok := underlying.(*types.Struct); ok {
		for i := range fields.NumFields() {
			if fields.Field(i).Embedded() {
				abi.Embed(d.real, i)
			}
		}
	}
	r.declareMethods(d.real, d.source)
}

// libraryType returns the compiled type behind t, or nil if there is none.
func libraryType(t *types.Named) reflect.Type {
	switch name := t.Obj(); {
	case name == types.Universe.Lookup("error"):
		return reflect.TypeFor[error]()
	case check.IsLibrary(name.Pkg()) && t.TypeArgs().Len() == 0:
		if symbols := stdlib.Lookup(name.Pkg().Path()); symbols != nil {
			return symbols.Types[name.Name()]
		}
	}
	return nil
}

func basicType(t *types.Basic) reflect.Type {
	return reflect.TypeOf([...]any{
		types.Bool: false, types.String: "", types.Uintptr: uintptr(0), types.UnsafePointer: reflect.ValueOf((*int)(nil)).UnsafePointer(),
		types.Int: 0, types.Int8: int8(0), types.Int16: int16(0), types.Int32: int32(0), types.Int64: int64(0),
		types.Uint: uint(0), types.Uint8: uint8(0), types.Uint16: uint16(0), types.Uint32: uint32(0), types.Uint64: uint64(0),
		types.Float32: float32(0), types.Float64: 0.0, types.Complex64: complex64(0), types.Complex128: 0i,
		types.UntypedNil: (*int)(nil),
	}[types.Default(t).(*types.Basic).Kind()])
}

// fieldOffset returns where the i'th field lies in a struct of type t.
func (r *realTypes) fieldOffset(t types.Type, i int) uintptr {
	real, name := r.of(t), t.Underlying().(*types.Struct).Field(i).Name()
	if i < real.NumField() && real.Field(i).Name == name {
		return real.Field(i).Offset
	}
	// The library's type information is Linux's, and other systems have other private fields.
	field, _ := real.FieldByName(name)
	return field.Offset
}
