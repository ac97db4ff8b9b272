package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/puzzles/atomicfile"
)

func convertCommand() *cobra.Command {
	var student bool
	cmd := &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Convert a notebook between .ipynb, .md and .go",
		Long: `Convert rewrites a notebook in the form that OUT's extension names: Jupyter's
.ipynb, Markdown with go code blocks, or Go with "// %%" between its cells.

An .ipynb keeps its metadata and any field that puzzlelab does not know. So does
an existing OUT.ipynb that is replaced from a text form, along with the outputs
of the cells that did not change. Nothing is run: for that, see "run -o".

With --student, OUT has no solutions: no "go solution" block, and no cell with
the tag "solution". It has no outputs either, since they may give answers away.
Hints stay.

IN must be UTF-8 or UTF-16. In any other encoding its accents would be lost.`,
		Example: `  puzzlelab convert lesson.md lesson.ipynb
  puzzlelab convert homework.ipynb homework.go
  puzzlelab convert --student lesson.md handout.ipynb`,
		Args: argsAsInUse,
		RunE: func(cmd *cobra.Command, args []string) error {
			in, out := args[0], args[1]
			if err := checkNotebookTarget(out); err != nil {
				return err
			}
			if err := checkSameForm(out, in); err != nil {
				return err
			}
			if student {
				if err := checkOutput(out, in); err != nil {
					return err
				}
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
			if warning := file.Notebook.Warning(); warning != nil && file.Notebook.CheckWritable() == nil {
				cmd.PrintErrln(warning)
			}
			if student {
				return writeHandout(cmd, file.Notebook, in, out)
			}
			if to, _ := notebook.FormOf(out); from == notebook.Jupyter && to != from {
				file.Notebook.ClearOutputs()
			}
			return file.Notebook.WriteFile(out)
		},
	}
	cmd.Flags().BoolVar(&student, "student", false, "leave out the solutions and all outputs")
	return cmd
}

// writeHandout writes a notebook for students. It takes nothing from an
// existing file, whose outputs may have come from the solutions.
func writeHandout(cmd *cobra.Command, n *notebook.Notebook, in, out string) error {
	if n.Drop(notebook.Solution) == 0 {
		cmd.PrintErrf("%s: note: nothing is marked as a solution, so no cell was left out\n", in)
	}
	n.ClearOutputs()
	form, _ := notebook.FormOf(out)
	data, err := n.Encode(form)
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(out, data)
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
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil // there is no file to lose
	}
	form, named := notebook.FormOf(target)
	if info, err := os.Stat(target); form == notebook.Go && named && err == nil && info.Mode().IsRegular() {
		if old, err := notebook.ReadFile(target); err == nil && old.Notebook == nil {
			return fmt.Errorf("%s: this is a program, which a notebook would replace; name another file, or delete it first", path)
		}
	}
	return nil
}
