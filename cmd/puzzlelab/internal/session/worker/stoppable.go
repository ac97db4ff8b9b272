package worker

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// The library's long calls that work in many small steps, and so can stop between
// two of them. The error with which they stop never reaches the cell, whose
// goroutine ends as the call returns.

// removeAll is os.RemoveAll, stopped by ctx. A deferred call that a stopped cell
// makes to tidy up runs to its end.
func removeAll(ctx context.Context, path string) error {
	// Paths such as "." and "link/" are left to os.RemoveAll and its rules for them.
	info, err := os.Lstat(filepath.Clean(path))
	if ctx.Err() == nil && err == nil && info.IsDir() && !strings.HasSuffix(strings.TrimRight(path, `/\`), ".") {
		if root, err := os.OpenRoot(path); err == nil {
			empty(ctx, root)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return os.RemoveAll(path)
}

// empty removes what it can from a folder, and closes it. It ignores errors,
// since os.RemoveAll meets them again.
func empty(ctx context.Context, root *os.Root) {
	defer func() { _ = root.Close() }()
	for _, name := range namesIn(root) {
		if ctx.Err() != nil {
			return
		}
		if root.Remove(name) == nil {
			continue
		}
		// A link that cannot be removed must not be followed.
		if info, err := root.Lstat(name); err != nil || !info.IsDir() {
			continue
		}
		if inner, err := root.OpenRoot(name); err == nil {
			empty(ctx, inner)
		}
		_ = root.Remove(name)
	}
}

// namesIn lists a folder. It is quicker than ReadDir, which in a Root looks up each file.
func namesIn(root *os.Root) []string {
	dir, err := root.Open(".")
	if err != nil {
		return nil
	}
	defer func() { _ = dir.Close() }()
	names, _ := dir.Readdirnames(0)
	return names
}

// copyFS is os.CopyFS, stopped by ctx before the next file.
func copyFS(ctx context.Context, dir string, from fs.FS) error {
	if ctx.Err() != nil {
		return os.CopyFS(dir, from)
	}
	return os.CopyFS(dir, stoppableFS{ctx, from})
}

type stoppableFS struct {
	ctx  context.Context
	from fs.FS
}

func (f stoppableFS) Open(name string) (fs.File, error) {
	if f.ctx.Err() != nil {
		return nil, f.ctx.Err()
	}
	return f.from.Open(name)
}

func (f stoppableFS) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.from, name) }
func (f stoppableFS) ReadLink(name string) (string, error)       { return fs.ReadLink(f.from, name) }
func (f stoppableFS) Lstat(name string) (fs.FileInfo, error)     { return fs.Lstat(f.from, name) }

// stoppable returns a file as a reader that ctx stops, and any other reader as it is.
func stoppable(ctx context.Context, r io.Reader) io.Reader {
	if file, ok := r.(*os.File); ok && ctx.Err() == nil {
		return stoppableFile{ctx, file}
	}
	return r
}

type stoppableFile struct {
	ctx  context.Context
	file *os.File
}

func (f stoppableFile) Read(b []byte) (int, error) {
	if f.ctx.Err() != nil {
		return 0, f.ctx.Err()
	}
	return f.file.Read(b)
}
