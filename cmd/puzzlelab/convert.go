package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/notebook"
)

func convertCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Convert a notebook between .ipynb, .md and .go",
		Long: `Convert rewrites a notebook in the form that OUT's extension names: Jupyter's
.ipynb, Markdown with go code blocks, or Go with "// %%" between its cells.

An .ipynb keeps its metadata and any field that puzzlelab does not know. So does
an existing OUT.ipynb that is replaced from a text form, along with the outputs
of the cells that did not change. Nothing is run: for that, see "run -o".

IN must be UTF-8 or UTF-16. In any other encoding its accents would be lost.`,
		Example: `  puzzlelab convert lesson.md lesson.ipynb
  puzzlelab convert homework.ipynb homework.go`,
		Args: argsAsInUse,
		RunE: func(_ *cobra.Command, args []string) error {
			in, out := args[0], args[1]
			if err := checkNotebookTarget(out); err != nil {
				return err
			}
			if err := checkSameForm(out, in); err != nil {
				return err
			}
			from, named := notebook.FormOf(in)
			if !named {
				return checkNotebookName(in)
			}
			file, err := notebook.ReadFile(in)
			if err != nil {
				return err
			}
			if file.Notebook == nil {
				return fmt.Errorf("%s: this is a program, not a notebook: a notebook has no package clause", in)
			}
			if len(file.Notebook.Cells) == 0 && from != notebook.Jupyter {
				return fmt.Errorf("%s: the file is empty", in)
			}
			if to, _ := notebook.FormOf(out); from == notebook.Jupyter && to != from {
				file.Notebook.ClearOutputs()
			}
			return file.Notebook.WriteFile(out)
		},
	}
}

// checkSameForm lets a notebook replace its own file only in the form that it has.
func checkSameForm(output, input string) error {
	from, _ := notebook.FormOf(input)
	to, _ := notebook.FormOf(output)
	if from == to {
		return nil
	}
	return checkOutput(output, input)
}

// checkNotebookName refuses a name that does not tell a notebook's form.
func checkNotebookName(name string) error {
	if _, named := notebook.FormOf(name); !named {
		return usagef("%s: a notebook's name must end in .ipynb, .md or .go", name)
	}
	return nil
}

// checkNotebookTarget also refuses to write a notebook over a Go program.
func checkNotebookTarget(path string) error {
	if err := checkNotebookName(path); err != nil {
		return err
	}
	form, _ := notebook.FormOf(path)
	if info, err := os.Stat(path); form == notebook.Go && err == nil && info.Mode().IsRegular() {
		if old, err := notebook.ReadFile(path); err == nil && old.Notebook == nil {
			return fmt.Errorf("%s: this is a program, which a notebook would replace; name another file, or delete it first", path)
		}
	}
	return nil
}
