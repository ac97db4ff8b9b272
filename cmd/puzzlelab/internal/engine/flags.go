package engine

import (
	"flag"
	"os"
	"reflect"
	"slices"
	"strings"

	"puzzlelab/stdlib"
)

// resetFlags gives the flag package the empty set that a new process has.
func resetFlags(onError flag.ErrorHandling) {
	flag.CommandLine = flag.NewFlagSet(os.Args[0], onError)
	flag.CommandLine.Usage = func() { flag.Usage() }
}

// redefinableFlags returns overrides with which a cell that defines a flag can
// run again. The flag package panics on a name that it already has.
func redefinableFlags() map[string]any {
	overrides := map[string]any{}
	for name, define := range stdlib.Lookup("flag").Funcs {
		params := slices.Collect(define.Type().Ins())
		// Those that define a flag take its name and, later, its usage.
		if len(params) < 3 {
			continue
		}
		nameAt := 0
		if strings.HasSuffix(name, "Var") {
			nameAt = 1
		}
		overrides["flag."+name] = reflect.MakeFunc(define.Type(), func(args []reflect.Value) []reflect.Value {
			forgetFlag(args[nameAt].String())
			return define.Call(args)
		}).Interface()
	}
	return overrides
}

func forgetFlag(name string) {
	old := flag.CommandLine
	if old.Lookup(name) == nil {
		return
	}
	resetFlags(old.ErrorHandling())
	old.VisitAll(func(f *flag.Flag) {
		if f.Name != name {
			flag.Var(f.Value, f.Name, f.Usage)
		}
	})
}
