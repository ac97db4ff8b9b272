// Package lesson plays a notebook step by step: its prose is shown, and each
// code cell waits for Enter while the student is free to type code of their own.
package lesson

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"text/tabwriter"

	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/scripts"
)

const (
	folder = "lessons"
	first  = "tour"
)

// Names returns the built-in lessons, starting with the one to start with.
func Names() []string {
	files, _ := fs.Glob(scripts.FS(), folder+"/*.md") // the pattern is well formed
	var names []string
	for _, file := range files {
		switch name := strings.TrimSuffix(path.Base(file), ".md"); name {
		case "README":
		case first:
			names = slices.Insert(names, 0, name)
		default:
			names = append(names, name)
		}
	}
	return names
}

// Open returns a built-in lesson, or the notebook in the file of that name.
func Open(name string) (*notebook.Notebook, error) {
	n, err := read(name)
	if err == nil {
		n.HideTagged()
	}
	return n, err
}

func read(name string) (*notebook.Notebook, error) {
	if slices.Contains(Names(), name) {
		data, err := fs.ReadFile(scripts.FS(), folder+"/"+name+".md")
		if err != nil {
			return nil, err
		}
		file, err := notebook.Parse(name+".md", data)
		return file.Notebook, err
	}
	if _, named := notebook.FormOf(name); !named {
		if _, err := os.Stat(name); err != nil {
			return nil, fmt.Errorf("no lesson is called %q: choose %s, or name a Markdown file", name, strings.Join(Names(), ", "))
		}
	}
	file, err := notebook.ReadFile(name)
	switch {
	case err != nil:
		return nil, err
	case file.Notebook == nil:
		return nil, fmt.Errorf("%s: this is a program, and a lesson is a notebook", name)
	case len(file.Notebook.Cells) == 0:
		return nil, fmt.Errorf("%s: the lesson is empty", name)
	}
	return file.Notebook, nil
}

// List writes the name and title of each built-in lesson.
func List(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, name := range Names() {
		n, err := Open(name)
		if err != nil {
			return err
		}
		heading, _, _ := strings.Cut(n.Cells[0].Source, "\n")
		_, _ = fmt.Fprintf(table, "%s\t%s\n", name, cmp.Or(strings.TrimLeft(heading, "# "), name)) // Flush returns the error
	}
	return table.Flush()
}
