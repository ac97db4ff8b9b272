package worker

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"reflect"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/puzzles/atomicfile"
	"puzzlelab/stdlib/lab"
)

// fileOverrides watch the calls that change files or other processes.
//
// Writing to an open file needs no watch: the cell that opened it for writing
// is not replayed, so there is no such file on replay.
func (w *worker) fileOverrides() map[string]any {
	overrides := map[string]any{
		"os.Chmod": os.Chmod, "os.Chown": os.Chown, "os.Chtimes": os.Chtimes, "os.CopyFS": copyFS,
		"os.Create": os.Create, "os.CreateTemp": os.CreateTemp, "os.Lchown": os.Lchown, "os.Link": os.Link,
		"os.Mkdir": os.Mkdir, "os.MkdirAll": os.MkdirAll, "os.MkdirTemp": os.MkdirTemp, "os.Remove": os.Remove,
		"os.RemoveAll": removeAll, "os.Rename": os.Rename, "os.StartProcess": os.StartProcess,
		"os.Symlink": os.Symlink, "os.Truncate": os.Truncate, "os.WriteFile": os.WriteFile,

		"(*os.File).Chmod": (*os.File).Chmod, "(*os.File).Chown": (*os.File).Chown,
		"(*os.Process).Kill": (*os.Process).Kill, "(*os.Process).Signal": (*os.Process).Signal,

		"(*os.Root).Chmod": (*os.Root).Chmod, "(*os.Root).Chown": (*os.Root).Chown,
		"(*os.Root).Chtimes": (*os.Root).Chtimes, "(*os.Root).Create": (*os.Root).Create,
		"(*os.Root).Lchown": (*os.Root).Lchown, "(*os.Root).Link": (*os.Root).Link,
		"(*os.Root).Mkdir": (*os.Root).Mkdir, "(*os.Root).MkdirAll": (*os.Root).MkdirAll,
		"(*os.Root).OpenFile": (*os.Root).OpenFile, "(*os.Root).Remove": (*os.Root).Remove,
		"(*os.Root).RemoveAll": (*os.Root).RemoveAll, "(*os.Root).Rename": (*os.Root).Rename,
		"(*os.Root).Symlink": (*os.Root).Symlink, "(*os.Root).WriteFile": (*os.Root).WriteFile,

		"io/ioutil.TempDir": os.MkdirTemp, "io/ioutil.TempFile": os.CreateTemp, "io/ioutil.WriteFile": os.WriteFile,

		"puzzlelab/puzzles/atomicfile.Write":     atomicfile.Write,
		"puzzlelab/puzzles/atomicfile.WriteFile": atomicfile.WriteFile,
		"puzzlelab/stdlib/lab.Save":              lab.SaveContext,
	}
	for name, f := range overrides {
		overrides[name] = w.watched(path.Base(name), reflect.ValueOf(f))
	}
	overrides["puzzlelab/stdlib/lab.SaveContext"] = func(cell, ctx context.Context, path string, v any) error {
		w.changing(cell, "lab.Save")
		return lab.SaveContext(ctx, path, v)
	}
	overrides["os.OpenFile"] = func(ctx context.Context, path string, flags int, perm fs.FileMode) (*os.File, error) {
		if f := standardFile(path); f != nil {
			return f, nil
		}
		if flags&(os.O_WRONLY|os.O_RDWR|os.O_CREATE|os.O_TRUNC|os.O_APPEND) != 0 {
			w.changing(ctx, "os.OpenFile")
		}
		w.filesRead.add(path)
		return os.OpenFile(path, flags, perm)
	}
	return overrides
}

// watched returns f with a call of changing in front, and a leading context if
// it has none.
func (w *worker) watched(name string, f reflect.Value) any {
	in, added := slices.Collect(f.Type().Ins()), 0
	if contextType := reflect.TypeFor[context.Context](); in[0] != contextType {
		in, added = slices.Insert(in, 0, contextType), 1
	}
	return reflect.MakeFunc(reflect.FuncOf(in, slices.Collect(f.Type().Outs()), false), func(args []reflect.Value) []reflect.Value {
		ctx, _ := reflect.TypeAssert[context.Context](args[0])
		w.changing(ctx, name)
		return f.Call(args[added:])
	}).Interface()
}

// changing tells the session, before it happens, that a cell changes files. A
// replayed cell, which did not the first time, is stopped instead.
func (w *worker) changing(ctx context.Context, call string) {
	j, ok := ctx.Value(jobKey{}).(*job)
	if !ok {
		w.mu.Lock()
		j = w.last
		w.mu.Unlock()
	}
	if j.Op == wire.Replay {
		j.stop(fmt.Errorf("it was about to change files (%s)", call))
		j.unwind()
	}
	j.changed.Do(func() { w.out.send(wire.Report{Change: &wire.Change{ID: j.ID, Call: call}}) })
}
