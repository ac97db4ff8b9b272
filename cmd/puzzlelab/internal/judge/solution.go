package judge

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Solution is a program that is ready to run.
type Solution struct {
	Name    string
	Library string // the puzzle's package that it imports, if any

	args    []string
	paths   *strings.Replacer // shortens the paths in its messages; may be nil
	files   string            // a folder to copy into that of each run, or ""
	apart   bool              // runs in a fresh folder even without Judge.Files
	spared  int64             // the interpreter's own memory, which is not charged
	noFiles bool              // its source shows that it writes no PUZZLE.out
}

// shorten returns a tool's messages with the solution's name for its long path.
func (s Solution) shorten(messages []byte) string {
	if s.paths == nil {
		return string(messages)
	}
	return s.paths.Replace(string(messages))
}

// A BuildError is a solution that its compiler refused, or the rules of the round.
type BuildError struct {
	Name, Messages string
	Library        string // as in Solution

	rule bool // Messages is the rule that it breaks
}

func (e *BuildError) Error() string {
	if e.rule {
		return fmt.Sprintf("%s is refused: %s", oneLine(e.Name), e.Messages)
	}
	return fmt.Sprintf("%s does not compile:\n%s", oneLine(e.Name), strings.Join(excerpt(e.Messages, 12), "\n"))
}

// why returns the error on one line, without the name.
func (e *BuildError) why() string {
	if e.rule {
		return "refused: " + e.Messages
	}
	return withCause("does not compile", e.Messages)
}

// Prepare returns the student's solution that a command line names. If its first
// word is source code, that is compiled or given to its interpreter.
func (j *Judge) Prepare(ctx context.Context, command []string) (Solution, error) {
	return j.prepare(ctx, strings.Join(command, " "), command, student)
}

func (j *Judge) prepare(ctx context.Context, name string, command []string, role role) (Solution, error) {
	first := command[0]
	_, isSource := languageOf(first)
	_, isNotebook := notebookCode(first)
	if !isSource && !isNotebook && !IsOneProgram(first) {
		s := Solution{Name: name, args: slices.Clone(command), apart: j.Package != nil}
		if j.Package != nil {
			s.files = j.Package.Included("")
		}
		return s, findProgram(s.args)
	}
	s, err := j.build(ctx, program{name: name, path: first, role: role})
	s.args = append(s.args, command[1:]...)
	return s, err
}

// findProgram checks that args[0] can be run. A bare name that is not on PATH
// but is a file here is made to say so.
func findProgram(args []string) error {
	_, err := exec.LookPath(args[0])
	if err == nil {
		return nil
	}
	_, statErr := os.Stat(args[0])
	switch {
	case statErr == nil:
		local := args[0]
		if filepath.Base(local) == local {
			local = "." + string(filepath.Separator) + local
		}
		if _, err := exec.LookPath(local); err != nil {
			return fmt.Errorf("%s: not a program, nor a source file of a known language; name the command that runs it", args[0])
		}
		args[0] = local
		return nil
	case len(args) == 1 && strings.Contains(args[0], " "):
		return fmt.Errorf("%s: no such program; no shell reads the command, so give its words without quotes around them all", args[0])
	}
	return fmt.Errorf("%s: no such program", args[0])
}
