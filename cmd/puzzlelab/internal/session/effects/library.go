package effects

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
)

// The reasons why code may go differently each time.
const (
	byMapOrder   = "goes through a map, whose order varies"
	byGoroutines = "has goroutines, whose order varies"
	byClock      = "reads the clock"
	bySystem     = "reads from the system"
	byAddress    = "takes the address of a value, which varies"
)

// varying gives the reason for the library's functions that have one, apart from
// those that whyVaries finds by their package.
var varying = map[string]string{
	"maps.All": byMapOrder, "maps.Keys": byMapOrder, "maps.Values": byMapOrder, "maps.DeleteFunc": byMapOrder,
	"(*sync.Map).Range": byMapOrder, "(reflect.Value).MapKeys": byMapOrder, "(reflect.Value).MapRange": byMapOrder,

	"(*sync.WaitGroup).Go": byGoroutines, "context.AfterFunc": byGoroutines,

	"time.Now": byClock, "time.Since": byClock, "time.Until": byClock, "time.After": byClock, "time.AfterFunc": byClock,
	"time.Tick": byClock, "time.NewTimer": byClock, "time.NewTicker": byClock,
	"context.WithDeadline": byClock, "context.WithDeadlineCause": byClock, "context.WithTimeout": byClock, "context.WithTimeoutCause": byClock,

	"path/filepath.Glob": bySystem, "path/filepath.Walk": bySystem, "path/filepath.WalkDir": bySystem,
	"runtime.ReadMemStats": bySystem, "runtime/debug.ReadGCStats": bySystem,
	"(*hash/maphash.Hash).Sum": bySystem, "(*hash/maphash.Hash).Sum64": bySystem, // its zero value draws a seed

	"(reflect.Value).Pointer": byAddress, "(reflect.Value).UnsafeAddr": byAddress,
}

// readingCalls change nothing through their arguments, and keep none of them.
var readingCalls = []string{
	"fmt.Print", "fmt.Printf", "fmt.Println", "fmt.Sprint", "fmt.Sprintf", "fmt.Sprintln", "strings.Join", "reflect.DeepEqual",
	"slices.Contains", "slices.Equal", "slices.Index", "slices.Max", "slices.Min", "puzzlelab/stdlib/lab.Show",
}

// copyingCalls hand on only the elements of their argument.
var copyingCalls = []string{"maps.All", "maps.Clone", "maps.Keys", "maps.Values", "slices.Clone"}

// imported notes a use of a name from another package.
func (s scanner) imported(e *Effects, obj types.Object, outer []ast.Node) {
	path := obj.Pkg().Path()
	fn, isFunc := obj.(*types.Func)
	switch {
	case !isFunc && !isVariable(obj):
	case isStream(obj):
		e.Uses[Streams] = true
		e.change(Streams, Change{})
	case check.IsUsers(obj.Pkg()):
		// The variables of one of the user's packages count as one.
		e.Uses["package "+path] = true
		e.change("package "+path, Change{MayShare: true})
		e.Varies = cmp.Or(e.Varies, "uses package "+obj.Pkg().Name()+", whose code is not looked into")
	case isTrackedRead(obj):
		e.ReadsFiles = true
	case isFunc && !s.isMadeSteady(fn, outer):
		e.Varies = cmp.Or(e.Varies, whyVaries(fn))
	}
	if isFunc {
		useMethodsCalledBy(e, fn)
	}
}

// fullName is as [types.Func.FullName], with a generic function under the
// package that the user knows it by.
func fullName(fn *types.Func) string {
	if fn.Pkg() != nil && !check.IsLibrary(fn.Pkg()) && !check.IsUsers(fn.Pkg()) {
		return fn.Pkg().Name() + "." + fn.Name()
	}
	return fn.FullName()
}

func isStream(obj types.Object) bool {
	name := obj.Pkg().Name() + "." + obj.Name()
	isMethod := obj.Parent() == nil
	return name == "os.Stdin" || strings.HasPrefix(name, "fmt.Scan") || strings.HasPrefix(name, "quick.Check") ||
		obj.Pkg().Name() == "rand" && !isMethod && !strings.HasPrefix(obj.Name(), "New")
}

// isTrackedRead picks out the calls that the worker's overrides see the files of.
func isTrackedRead(obj types.Object) bool {
	path := obj.Pkg().Path()
	return obj.Parent() != nil && (path == "os" && slices.Contains([]string{"Open", "OpenFile", "ReadFile"}, obj.Name()) ||
		strings.HasPrefix(path, "puzzlelab/puzzles/") && obj.Name() == "Load")
}

func whyVaries(fn *types.Func) string {
	path, isMethod := fn.Pkg().Path(), fn.Signature().Recv() != nil
	asksTheSystem := slices.Contains([]string{"os", "os/exec", "io/ioutil", "runtime", "runtime/debug", "testing", "hash/maphash"}, path) && !isMethod && fn.Signature().Results().Len() > 0
	loads := strings.HasPrefix(path, "puzzlelab/") && (fn.Name() == "Load" || fn.Name() == "ReadFile")
	if asksTheSystem || loads {
		return bySystem
	}
	return varying[fullName(fn)]
}

// takesAddress reports whether a call turns a pointer into a number or into text.
func (s scanner) takesAddress(call *ast.CallExpr) bool {
	if fun := s.info.Types[call.Fun]; fun.IsType() && len(call.Args) == 1 {
		return isBasic(fun.Type, types.Uintptr) && isBasic(s.info.TypeOf(call.Args[0]), types.UnsafePointer)
	}
	callee, _ := typeutil.Callee(s.info, call).(*types.Func)
	if callee == nil || callee.Pkg() == nil || callee.Pkg().Path() != "fmt" || callee.Name() == "Printf" {
		return false
	}
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		format := s.info.Types[arg].Value
		return format != nil && strings.Contains(format.ExactString(), "%p")
	})
}

func isBasic(t types.Type, kind types.BasicKind) bool {
	return t != nil && t.Underlying() == types.Typ[kind]
}

// isMadeSteady reports whether a call stands within one that hides how it varies:
// the keys of a map are sorted, or the time is a seed, which a session records.
func (s scanner) isMadeSteady(fn *types.Func, outer []ast.Node) bool {
	steadying := map[string][]string{
		byMapOrder: {"slices.Sorted"},
		byClock:    {"math/rand.NewSource", "math/rand.Seed", "math/rand/v2.NewPCG"},
	}[whyVaries(fn)]
	return slices.ContainsFunc(outer, func(n ast.Node) bool {
		call, ok := n.(*ast.CallExpr)
		if !ok {
			return false
		}
		callee, _ := typeutil.Callee(s.info, call).(*types.Func)
		return callee != nil && slices.Contains(steadying, fullName(callee))
	})
}

// useMethodsCalledBy notes the methods of its arguments that an imported function
// may call.
func useMethodsCalledBy(e *Effects, fn *types.Func) {
	for part := range check.Parts(fn.Signature().Params()) {
		iface, ok := part.Underlying().(*types.Interface)
		if !ok {
			continue
		}
		for method := range iface.Methods() {
			e.Uses["."+method.Name()] = true
		}
		if iface.Empty() {
			for _, name := range []string{"String", "Error", "Format", "MarshalJSON", "UnmarshalJSON"} {
				e.Uses["."+name] = true
			}
		}
	}
}
