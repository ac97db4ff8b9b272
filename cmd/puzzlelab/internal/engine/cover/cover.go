// Package cover counts which statements of a package run. It puts counters into
// the source text, on the same lines, so it needs nothing of the interpreter.
package cover

import (
	"bytes"
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
)

// Variable is the name of the package's array of uint32 that holds the counts.
const Variable = "_puzzlelab_counts"

// Counters are those of one package.
type Counters struct {
	Counts []uint32 // Variable[:], once the package runs

	mode   string
	blocks []block
}

// Instrument puts counters into the files of a package that compiles. The mode
// is set, count or atomic.
func Instrument(pkg *load.Package, mode string) (*Counters, error) {
	c := &Counters{mode: mode}
	files := slices.Clone(pkg.Files)
	for i, file := range files {
		fset := token.NewFileSet()
		syntax, err := parser.ParseFile(fset, file.Name, load.WithoutShebang(file.Text), parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		s := splitter{Counters: c, name: pkg.Path + "/" + filepath.Base(file.Name), text: file.Text, file: fset.File(syntax.Pos())}
		s.visit(syntax)
		files[i].Text = withInsertions(file.Text, s.insertions)
	}
	const declarations = `package %s
import _puzzlelab_atomic "sync/atomic"
var %s [%d]uint32
func _puzzlelab_add(count *uint32) { _puzzlelab_atomic.AddUint32(count, 1) }`
	pkg.Files = append(files, load.File{Name: "_cover.go", Text: fmt.Appendf(nil, declarations, pkg.Name, Variable, len(c.blocks))})
	return c, nil
}

// statement returns the code that counts block i.
func (c *Counters) statement(i int) string {
	counter := fmt.Sprintf("%s[%d]", Variable, i)
	switch c.mode {
	case "count":
		return counter + "++;"
	case "atomic":
		return "_puzzlelab_add(&" + counter + ");"
	}
	return counter + " = 1;"
}

func withInsertions(text []byte, insertions []insertion) []byte {
	slices.SortStableFunc(insertions, func(a, b insertion) int { return cmp.Compare(a.offset, b.offset) })
	var out []byte
	done := 0
	for _, in := range insertions {
		out = append(append(out, text[done:in.offset]...), in.text...)
		done = in.offset
	}
	return append(out, text[done:]...)
}

// Mode returns the mode that Instrument was given.
func (c *Counters) Mode() string { return c.mode }

func (c *Counters) count(i int) uint32 {
	if c.Counts == nil {
		return 0
	}
	return atomic.LoadUint32(&c.Counts[i])
}

// Statements returns how many statements the package has.
func (c *Counters) Statements() (n int) {
	for _, b := range c.blocks {
		n += b.statements
	}
	return n
}

// Share returns the part of the statements that have run, from 0 to 1.
func (c *Counters) Share() float64 {
	covered := 0
	for i, b := range c.blocks {
		if c.count(i) > 0 {
			covered += b.statements
		}
	}
	return float64(covered) / float64(max(c.Statements(), 1))
}

// Summary returns the line that go test prints.
func (c *Counters) Summary() string {
	if c.Statements() == 0 {
		return "coverage: [no statements]"
	}
	return fmt.Sprintf("coverage: %.1f%% of statements", 100*c.Share())
}

// WriteProfile writes the file that editors and go tool cover read, unless path is empty.
func (c *Counters) WriteProfile(path string) error {
	if path == "" {
		return nil
	}
	var out bytes.Buffer
	fmt.Fprintln(&out, "mode:", c.mode)
	for i, b := range c.blocks {
		fmt.Fprintf(&out, "%s:%d.%d,%d.%d %d %d\n", b.file, b.start.Line, b.start.Column, b.end.Line, b.end.Column, b.statements, c.count(i))
	}
	return os.WriteFile(path, out.Bytes(), 0o666)
}
