package worker

import (
	"io/fs"
	"path"
	"path/filepath"
	"reflect"
	"strings"

	"puzzlelab/examples"
	"puzzlelab/puzzles"
	"puzzlelab/stdlib"
)

// loadOverrides let each puzzle's Load find the built-in examples by the
// paths that the manual gives, in a folder that has no examples of its own.
func (w *worker) loadOverrides() map[string]any {
	overrides := map[string]any{}
	for _, name := range puzzles.Names() {
		pkg := "puzzlelab/puzzles/" + name
		symbols := stdlib.Lookup(pkg)
		if symbols == nil || !symbols.Funcs["Load"].IsValid() || !symbols.Funcs["Parse"].IsValid() {
			continue
		}
		load, parse := symbols.Funcs["Load"], symbols.Funcs["Parse"]
		overrides[pkg+".Load"] = reflect.MakeFunc(load.Type(), func(args []reflect.Value) []reflect.Value {
			w.filesRead.add(args[0].String())
			if text, ok := builtInExample(args[0].String()); ok {
				return parse.Call([]reflect.Value{reflect.ValueOf(text)})
			}
			return load.Call(args)
		}).Interface()
	}
	return overrides
}

func builtInExample(name string) (text string, ok bool) {
	name, inside := strings.CutPrefix(path.Clean(filepath.ToSlash(name)), "examples/")
	if !inside || !examples.UsedIn(".") {
		return "", false
	}
	data, err := fs.ReadFile(examples.FS(), name)
	return string(data), err == nil
}
