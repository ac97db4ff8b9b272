package engine

// Starting the user's packages, in a program and in a session.

import (
	"cmp"
	"context"
	"go/types"
	"go/version"
	"maps"
	"os"
	"path"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/lower"
)

// collectRarely has the collector run less often, until restore is called. Most of
// what checking and building allocate stays in use, so collecting gains little.
func collectRarely() (restore func()) {
	old := debug.SetGCPercent(400)
	return func() { debug.SetGCPercent(old) }
}

func addAll(program *lower.Program, packages []*check.Unit) {
	defer collectRarely()()
	for _, unit := range packages {
		program.Add(unit)
	}
}

// followGoLine lets rand.Seed work in a module from before Go 1.24, as it does
// when compiled. A setting of the user's comes later, and so counts.
func followGoLine(goVersion string) {
	if version.Compare(goVersion, "go1.24") < 0 {
		_ = os.Setenv("GODEBUG", strings.TrimSuffix("randseednop=0,"+os.Getenv("GODEBUG"), ",")) // the name is valid
	}
}

// initialise gives a package's variables their first values, and calls its init
// functions. It must run as part of a job.
func initialise(program *lower.Program, unit *check.Unit) {
	for _, embed := range unit.Embeds {
		if embed.Var.Name() != "_" {
			setEmbedded(program.Global(embed.Var).Value(), embed.Files)
		}
	}
	program.Func(unit, "init").Call()
}

// reload takes in the edits that have been saved to the session's packages. What
// goes wrong becomes a note, since it is not the fault of the cell that follows.
func (e *Engine) reload(ctx context.Context, c Cell, result *Result) {
	if !e.scope.MayNeedReload() {
		return
	}
	var plan *check.Plan
	err := e.prepare(func() (err error) {
		plan, err = e.scope.Reload()
		if err == nil {
			e.apply(plan, result)
		}
		return err
	})
	if err == nil {
		err = e.startPackages(ctx, c, plan)
	}
	if err != nil {
		result.Notes = append(result.Notes, "while reloading: "+err.Error())
	}
}

// addPackages adds to the program those of a plan's packages that are new to it.
func (e *Engine) addPackages(plan *check.Plan) {
	for _, unit := range plan.Packages {
		if _, added := e.initialised[unit]; added {
			continue
		}
		e.initialised[unit] = false
		e.program.Add(unit)
	}
}

// startPackages initialises those of a plan's packages that need it. One that
// fails is tried again by the next cell that uses it.
func (e *Engine) startPackages(ctx context.Context, c Cell, plan *check.Plan) error {
	for _, unit := range plan.Packages {
		if e.initialised[unit] {
			continue
		}
		failure := e.machine.Run(ctx, jobName(c), func() {
			// An earlier version of the package may have left values in its variables.
			for _, name := range unit.Pkg.Scope().Names() {
				if v, ok := unit.Pkg.Scope().Lookup(name).(*types.Var); ok {
					e.program.Clear(v)
				}
			}
			initialise(e.program, unit)
		})
		if failure != nil {
			return failure
		}
		e.initialised[unit] = true
	}
	return nil
}

// setEmbedded stores files in a string, a []byte or an embed.FS.
func setEmbedded(v reflect.Value, files map[string]string) {
	if v.Kind() == reflect.Struct {
		setFileSystem(v, files)
		return
	}
	for _, data := range files { // there is one
		if v.Kind() == reflect.String {
			v.SetString(data)
		} else {
			v.SetBytes([]byte(data))
		}
	}
}

// setFileSystem fills an embed.FS as the compiler does: with a list of the files
// and of their folders, whose names end in a slash, sorted by parent and then by name.
func setFileSystem(fileSystem reflect.Value, files map[string]string) {
	entries := maps.Clone(files)
	for name := range files {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			entries[dir+"/"] = ""
		}
	}
	names := slices.SortedFunc(maps.Keys(entries), func(a, b string) int {
		a, b = strings.TrimSuffix(a, "/"), strings.TrimSuffix(b, "/")
		return cmp.Or(cmp.Compare(path.Dir(a), path.Dir(b)), cmp.Compare(path.Base(a), path.Base(b)))
	})
	pointer := privateField(fileSystem, "files")
	pointer.Set(reflect.New(pointer.Type().Elem()))
	list := pointer.Elem()
	list.Set(reflect.MakeSlice(list.Type(), len(names), len(names)))
	for i, name := range names {
		privateField(list.Index(i), "name").SetString(name)
		privateField(list.Index(i), "data").SetString(entries[name])
	}
}

// privateField returns an unexported field in a form that can be set.
func privateField(v reflect.Value, name string) reflect.Value {
	field := v.FieldByName(name)
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}
