package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
)

// projectPiece is 20 lines of everyday code, for any number in place of @.
const projectPiece = `type Tally@ struct {
	counts map[string]int
	order  []string
}
var limit@ = len("piece") + @
func (t *Tally@) Add(words ...string) {
	for _, w := range words {
		if t.counts[w]++; t.counts[w] == 1 && len(t.order) < limit@ {
			t.order = append(t.order, strings.ToLower(w))
		}
	}
}
func Report@(text string) string {
	t := &Tally@{counts: map[string]int{}}
	t.Add(strings.Fields(text)...)
	slices.SortFunc(t.order, func(a, b string) int {
		return t.counts[b] - t.counts[a]
	})
	return fmt.Sprint(t.order, t.counts)
}
`

// writeProject writes a module of about so many lines, in files of 200, with
// filesEach to a package. Each package imports the one before, and main the last.
func writeProject(tb testing.TB, lines, filesEach int) string {
	dir, packages := tb.TempDir(), lines/200/filesEach
	write := func(name, text string) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
	write("go.mod", "module big\ngo 1.26\n")
	write("main.go", fmt.Sprintf("package main\nimport last \"big/p%d\"\nfunc main() { _ = last.Report0(\"a b a\") }\n", packages-1))
	for file := range packages * filesEach {
		pkg, first := file/filesEach, file%filesEach*10
		text := fmt.Sprintf("package p%d\nimport (\"fmt\"; \"slices\"; \"strings\")\n", pkg)
		if pkg > 0 {
			text += fmt.Sprintf("import before \"big/p%d\"\nvar _ before.Tally0\n", pkg-1)
		}
		for piece := first; piece < first+10; piece++ {
			text += strings.ReplaceAll(projectPiece, "@", fmt.Sprint(piece))
		}
		write(fmt.Sprintf("p%d/f%d.go", pkg, file), text)
	}
	return dir
}

// BenchmarkProjectStart measures from reading go.mod to the end of a short main.
func BenchmarkProjectStart(b *testing.B) {
	for _, lines := range []int{20_000, 200_000} {
		for _, filesEach := range []int{1, 5, lines / 200} {
			b.Run(fmt.Sprintf("%d lines/%d packages", lines, lines/200/filesEach), func(b *testing.B) {
				dir, args := writeProject(b, lines, filesEach), os.Args
				defer func() { os.Args = args }()
				for b.Loop() {
					main, err := load.Folder(dir)
					if err != nil {
						b.Fatal(err)
					}
					if status := RunPackage(main, []string{"big"}); status != 0 {
						b.Fatal("exit status", status)
					}
				}
			})
		}
	}
}
