package main

// A script can hold values of types that it cannot name: binary.BigEndian has
// an unexported type, and a template's Tree one from a package we do not offer.
// The tables cannot name them either, so they reach each by reflection from an
// exported name:
//
//	"bigEndian": reflect.TypeOf(&binary.BigEndian).Elem()

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A route leads from an exported name to a type.
type route struct {
	to   types.Type
	from string // the import path that expr needs
	expr string // a reflect.Type
}

func (r route) step(to types.Type, format string, args ...any) route {
	return route{to, r.from, fmt.Sprintf(format, append([]any{r.expr}, args...)...)}
}

// next returns the routes to the parts of r's type that a script can reach.
func (r route) next() []route {
	var routes []route
	if named, ok := types.Unalias(r.to).(*types.Named); ok {
		routes = r.methods(named)
	}
	switch t := r.to.Underlying().(type) {
	case *types.Map:
		routes = append(routes, r.step(t.Key(), "%s.Key()"), r.step(t.Elem(), "%s.Elem()"))
	case interface{ Elem() types.Type }:
		routes = append(routes, r.step(t.Elem(), "%s.Elem()"))
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() || field.Embedded() {
				routes = append(routes, r.step(field.Type(), "field(%s, %q)", field.Name()))
			}
		}
	case *types.Signature:
		routes = append(routes, r.signature(t, 0)...)
	}
	return routes
}

func (r route) methods(named *types.Named) []route {
	methods, receivers := named.Methods(), 1
	if i, ok := named.Underlying().(*types.Interface); ok {
		methods, receivers = i.Methods(), 0
	}
	var routes []route
	for m := range methods {
		if m.Exported() {
			routes = append(routes, r.step(nil, "method(%s, %q)", m.Name()).signature(m.Signature(), receivers)...)
		}
	}
	return routes
}

func (r route) signature(sig *types.Signature, receivers int) []route {
	var routes []route
	for i := range sig.Params().Len() {
		routes = append(routes, r.step(sig.Params().At(i).Type(), "%s.In(%d)", receivers+i))
	}
	for i := range sig.Results().Len() {
		routes = append(routes, r.step(sig.Results().At(i).Type(), "%s.Out(%d)", i))
	}
	return routes
}

// unnamedRoutes finds a shortest route to each defined type that has no entry
// in the table of an importable package.
func unnamedRoutes(pkgs []*packages.Package) map[*types.TypeName]route {
	var queue []route
	listed := map[types.Object]bool{}
	for _, p := range pkgs {
		for _, obj := range bindable(p.Types) {
			listed[obj] = true
			queue = append(queue, route{obj.Type(), p.PkgPath, reflectType(identifier(p.PkgPath), obj)})
		}
	}
	found := map[*types.TypeName]route{}
	seen := map[*types.Named]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		if named, ok := types.Unalias(r.to).(*types.Named); ok {
			obj := named.Obj()
			if seen[named] || obj.Pkg() == nil {
				continue
			}
			seen[named] = true
			if !listed[obj] && named.TypeArgs().Len() == 0 {
				found[obj] = r
			}
			if obj.Pkg().Path() == "syscall" {
				continue // its fields differ between systems
			}
		}
		queue = append(queue, r.next()...)
	}
	return found
}

func unnamedSource(pkgs []*packages.Package) string {
	imports := map[string]bool{}
	entries := map[string][]string{}
	for obj, r := range unnamedRoutes(pkgs) {
		imports[r.from] = true
		path := obj.Pkg().Path()
		entries[path] = append(entries[path], fmt.Sprintf("%q: %s,\n", obj.Name(), r.expr))
	}
	var cases strings.Builder
	for _, path := range slices.Sorted(maps.Keys(entries)) {
		slices.Sort(entries[path])
		fmt.Fprintf(&cases, "case %q:\nreturn map[string]reflect.Type{\n%s}\n", path, strings.Join(entries[path], ""))
	}
	return fmt.Sprintf("%sfunc unnamed(path string) map[string]reflect.Type {\nswitch path {\n%s}\nreturn nil\n}\n", importBlock(imports), &cases)
}
