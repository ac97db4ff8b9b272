package assist

import (
	"fmt"
	"go/types"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
)

// typeString writes t as a cell would, or as the source of package home would.
func typeString(t types.Type, home *types.Package) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == home || pkg.Path() == check.MainPath {
			return ""
		}
		return pkg.Name()
	})
}

// summary returns the declaration of obj in one line.
func summary(obj types.Object) string {
	name, t := check.PlainName(obj.Name()), typeString(obj.Type(), obj.Pkg())
	switch obj := obj.(type) {
	case *types.Func:
		if receiver := obj.Signature().Recv(); receiver != nil {
			name = "(" + strings.TrimSpace(receiver.Name()+" "+typeString(receiver.Type(), obj.Pkg())) + ") " + name
		}
		return "func " + name + strings.TrimPrefix(t, "func")
	case *types.Const:
		if strings.HasPrefix(t, "untyped ") {
			return fmt.Sprintf("const %s = %s", name, obj.Val())
		}
		return fmt.Sprintf("const %s %s = %s", name, t, obj.Val())
	case *types.Var:
		if obj.IsField() {
			return "field " + docName(obj) + " " + t
		}
		return "var " + name + " " + t
	case *types.TypeName:
		switch underlying := obj.Type().Underlying().(type) {
		case *types.Struct:
			return "type " + t + " struct"
		case *types.Interface:
			return "type " + t + " interface"
		default:
			return "type " + t + " " + typeString(underlying, obj.Pkg())
		}
	case *types.Builtin:
		return "func " + name + builtinSignature(name)
	}
	return name
}

// declaration is summary, with the members of a struct or an interface.
func declaration(scope *check.Scope, obj types.Object) string {
	if _, ok := obj.(*types.TypeName); !ok {
		return summary(obj)
	}
	var body string
	member := func(m types.Object, declared string) {
		if !visible(m) {
			return
		}
		if inPackage(obj) {
			comment := commentIn(scope, obj.Pkg(), obj.Name()+"."+m.Name())
			for line := range strings.Lines(comment) {
				body += strings.TrimSpace("// "+line) + "\n"
			}
		}
		body += declared + "\n"
	}
	switch t := obj.Type().Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			member(field, fieldDeclaration(field, obj.Pkg()))
		}
	case *types.Interface:
		for method := range t.Methods() {
			member(method, method.Name()+strings.TrimPrefix(typeString(method.Type(), obj.Pkg()), "func"))
		}
	}
	if body == "" {
		return summary(obj)
	}
	return summary(obj) + " {\n" + indent(body) + "}"
}

// fieldDeclaration names, beside an embedded struct, the fields that it brings.
func fieldDeclaration(field *types.Var, home *types.Package) string {
	t := typeString(field.Type(), home)
	if !field.Embedded() {
		return field.Name() + " " + t
	}
	var promoted []string
	for _, member := range members(field.Type(), true) {
		if _, isField := member.(*types.Var); isField && visible(member) {
			promoted = append(promoted, member.Name())
		}
	}
	if promoted == nil {
		return t
	}
	return t + " // with " + strings.Join(promoted, ", ")
}

// methodList returns a line for each method of a concrete type.
func methodList(obj types.Object) string {
	if _, ok := obj.(*types.TypeName); !ok || types.IsInterface(obj.Type()) {
		return ""
	}
	var list string
	for _, member := range members(obj.Type(), true) {
		if _, ok := member.(*types.Func); ok && visible(member) {
			list += summary(member) + "\n"
		}
	}
	return list
}

// builtinSignature is informal, since no Go signature fits these functions.
func builtinSignature(name string) string {
	return map[string]string{
		"append":  "(slice []T, more ...T) []T",
		"cap":     "(sliceOrChannel) int",
		"clear":   "(mapOrSlice)",
		"close":   "(channel)",
		"complex": "(re, im float64) complex128",
		"copy":    "(to, from []T) int",
		"delete":  "(m map[K]V, key K)",
		"imag":    "(c complex128) float64",
		"len":     "(stringOrCollection) int",
		"make":    "(T, sizes ...int) T",
		"max":     "(x T, more ...T) T",
		"min":     "(x T, more ...T) T",
		"new":     "(typeOrValue) *T",
		"panic":   "(value any)",
		"print":   "(values ...any)",
		"println": "(values ...any)",
		"real":    "(c complex128) float64",
		"recover": "() any",
	}[name]
}
