package abi

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"go/token"
	"hash/crc32"
	"reflect"
	"slices"
	"unsafe"
)

// A Decl describes a type that reflect cannot make.
type Decl struct {
	String  string // as %T prints it
	PkgPath string // empty for a type without a name

	// Shape has the type's kind and layout. It stands in for the underlying
	// type until Define, so that a type can refer to itself.
	Shape reflect.Type

	Methods, PointerMethods int // sizes of the method sets of T and *T
}

// Declare makes a type and the pointer to it, distinct from all others.
// They are ready for use after [Define] and [SetMethods].
func Declare(d Decl) reflect.Type {
	t := clone(d.Shape, d.String, d.PkgPath, d.Methods)
	if d.PkgPath != "" {
		t.flags |= isNamed
	}
	ptr := clone(reflect.TypeFor[*byte](), "*"+d.String, d.PkgPath, d.PointerMethods)
	partOf[elemPart](ptr).elem = t
	t.ptrToThis = addReflectOff(unsafe.Pointer(ptr)) // which also keeps both alive for ever
	return t.Reflect()
}

// clone copies the descriptor of shape and adds room for methods.
func clone(shape reflect.Type, str, pkgPath string, methods int) *Type {
	params := 0
	if shape.Kind() == reflect.Func {
		params = shape.NumIn() + shape.NumOut()
	}
	block := reflect.New(reflect.StructOf([]reflect.StructField{
		{Name: "Head", Type: headType(shape.Kind())},
		{Name: "Table", Type: reflect.TypeFor[methodTable]()},
		{Name: "Params", Type: reflect.ArrayOf(params, reflect.TypeFor[*Type]())},
		{Name: "Methods", Type: reflect.ArrayOf(methods, reflect.TypeFor[method]())},
	}))
	t := (*Type)(block.UnsafePointer())
	*t = *Of(shape)
	t.flags = t.flags&^(extraStar|isNamed) | hasMethodTable
	t.hash = crc32.ChecksumIEEE([]byte(str))
	t.str, t.ptrToThis = nameOffset(str, ""), 0
	*t.table() = methodTable{
		pkgPath: nameOffset(pkgPath, ""),
		count:   uint16(methods),
		start:   uint32(unsafe.Sizeof(methodTable{}) + uintptr(params)*unsafe.Sizeof(t)),
	}
	Define(t.Reflect(), shape)
	return t
}

// Define gives a declared type its underlying type. An interface is defined
// by [SetMethods] alone.
func Define(declared, underlying reflect.Type) {
	if declared.Kind() == reflect.Interface {
		return
	}
	t, head := Of(declared), headType(declared.Kind())
	kept := *t
	Of(head).Move(Addr(t), Addr(Of(underlying)))
	*t = kept
	if declared.Kind() == reflect.Func {
		in, out := slices.Collect(underlying.Ins()), slices.Collect(underlying.Outs())
		for i, param := range append(in, out...) {
			*At[*Type](Addr(t.table()).Add(unsafe.Sizeof(methodTable{}) + uintptr(i)*unsafe.Sizeof(t))) = Of(param)
		}
	}
}

// Embed marks the i'th field of a declared and defined struct as embedded,
// which reflect.StructOf refuses to do for most types.
func Embed(declared reflect.Type, i int) {
	part, field := partOf[structPart](Of(declared)), declared.Field(i)
	part.fields = slices.Clone(part.fields)
	part.fields[i].name = newName(field.Name, nameEmbedded, string(field.Tag), "")
}

// A Method is an entry of a method set.
type Method struct {
	Name, PkgPath string       // the path is empty for an exported method
	Type          reflect.Type // without the receiver

	// Direct takes the receiver as declared, and Indirect a pointer to it.
	// Only exported methods of concrete types need them.
	Direct, Indirect Entry
}

// SetMethods fills in the method set of a declared type or of its pointer.
func SetMethods(declared reflect.Type, methods []Method) {
	// The runtime matches method sets by walking them in this order.
	slices.SortFunc(methods, func(a, b Method) int {
		return cmp.Or(cmp.Compare(min(len(a.PkgPath), 1), min(len(b.PkgPath), 1)),
			cmp.Compare(a.Name, b.Name), cmp.Compare(a.PkgPath, b.PkgPath))
	})
	t := Of(declared)
	if declared.Kind() == reflect.Interface {
		part := partOf[ifacePart](t)
		for _, m := range methods {
			part.methods = append(part.methods, ifaceMethod{nameOffset(m.Name, m.PkgPath), typeOffset(m.Type)})
		}
		return
	}
	table := t.table()
	if int(table.count) != len(methods) {
		panic(fmt.Sprintf("abi: %v was declared with %d methods, not %d", declared, table.count, len(methods)))
	}
	for i, m := range methods {
		if m.PkgPath == "" {
			table.exported++
		}
		if t.flags&directInIface != 0 {
			m.Indirect = m.Direct
		}
		*At[method](Addr(table).Add(uintptr(table.start) + uintptr(i)*unsafe.Sizeof(method{}))) = method{
			nameOffset(m.Name, m.PkgPath), typeOffset(m.Type), m.Indirect.offset(), m.Direct.offset(),
		}
	}
}

// head is the start of a descriptor.
type head[Part any] struct {
	Type
	part Part
}

func partOf[Part any](t *Type) *Part { return &(*head[Part])(unsafe.Pointer(t)).part }

func headType(kind reflect.Kind) reflect.Type {
	switch kind {
	case reflect.Pointer, reflect.Slice:
		return reflect.TypeFor[head[elemPart]]()
	case reflect.Array:
		return reflect.TypeFor[head[arrayPart]]()
	case reflect.Chan:
		return reflect.TypeFor[head[chanPart]]()
	case reflect.Func:
		return reflect.TypeFor[head[funcPart]]()
	case reflect.Map:
		return reflect.TypeFor[head[mapPart]]()
	case reflect.Struct:
		return reflect.TypeFor[head[structPart]]()
	case reflect.Interface:
		return reflect.TypeFor[head[ifacePart]]()
	}
	return reflect.TypeFor[Type]()
}

func (t *Type) table() *methodTable {
	return At[methodTable](Addr(t).Add(headType(t.Kind()).Size()))
}

func newName(text string, flags byte, tag, pkgPath string) name {
	b := append(binary.AppendUvarint([]byte{flags}, uint64(len(text))), text...)
	if token.IsExported(text) {
		b[0] |= nameExported
	}
	if tag != "" {
		b = append(binary.AppendUvarint(b, uint64(len(tag))), tag...)
		b[0] |= nameHasTag
	}
	if pkgPath != "" {
		b = binary.NativeEndian.AppendUint32(b, uint32(nameOffset(pkgPath, "")))
		b[0] |= nameHasPkg
	}
	return &b[0]
}

func nameOffset(text, pkgPath string) offset {
	return addReflectOff(unsafe.Pointer(newName(text, 0, "", pkgPath)))
}

func typeOffset(t reflect.Type) offset { return addReflectOff(unsafe.Pointer(Of(t))) }
