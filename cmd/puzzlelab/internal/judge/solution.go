package judge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/judge/confine"
	"puzzlelab/puzzles/textfile"
)

// A Solution is a program that is ready to run.
type Solution struct {
	Name string

	args   []string
	source string // the absolute path of its source file, if it has one
	apart  bool   // runs in a fresh folder even without Judge.Files
}

// shorten returns a tool's messages with the solution's name for its long path.
func (s Solution) shorten(messages []byte) string {
	if s.source == "" {
		return string(messages)
	}
	return strings.ReplaceAll(string(messages), s.source, s.Name)
}

// A BuildError is a source file that its compiler refused.
type BuildError struct {
	Name, Messages string
}

func (e *BuildError) Error() string {
	return fmt.Sprintf("%s does not compile:\n%s", oneLine(e.Name), strings.Join(excerpt(e.Messages, 12), "\n"))
}

// A language says how to run the source files with some ending. In build and
// run, $tool is the first of tools that is on PATH, $source the file and
// $program what build makes, in the folder $dir.
type language struct {
	tools      []string // none for puzzlelab itself
	build, run string
	locate     string // a program that makes the tool print its real path
}

func languageOf(path string) (language, bool) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".go":
		return language{build: "$tool check $source", run: "$tool run $source"}, true
	case ".cpp", ".cc", ".cxx":
		return language{tools: []string{"g++", "clang++"}, build: "$tool -O2 -o $program -x c++ $source", run: "$program"}, true
	case ".c":
		return language{tools: []string{"gcc", "clang"}, build: "$tool -O2 -o $program -x c $source -lm", run: "$program"}, true
	case ".pas":
		return language{tools: []string{"fpc"}, build: "$tool -O2 -FU$dir -o$program $source", run: "$program"}, true
	case ".py":
		// What is on PATH is often a launcher, which would add its own time to every run.
		l := language{tools: []string{"python3", "python"}, run: "$tool $source", locate: "import sys; print(sys.executable)"}
		if runtime.GOOS == "windows" { // where python3 may only open the Store
			l.tools = []string{"py", "python"}
		}
		return l, true
	case ".java":
		return language{tools: []string{"java"}, run: "$tool $source"}, true
	case ".js":
		return language{tools: []string{"node"}, run: "$tool $source"}, true
	}
	return language{}, false
}

func (l language) tool(ctx context.Context) (string, error) {
	if l.tools == nil {
		return os.Executable()
	}
	for _, name := range l.tools {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		if l.locate != "" {
			out, _ := exec.CommandContext(ctx, path, "-c", l.locate).Output() // the launcher will do, if this fails
			if actual, err := exec.LookPath(strings.TrimSpace(string(out))); err == nil {
				return actual, nil
			}
		}
		return path, nil
	}
	return "", fmt.Errorf("no %s is on PATH", strings.Join(l.tools, " or "))
}

// Prepare returns the solution that a command line names. If its first word is
// a source file, that is compiled or given to its interpreter.
func (j *Judge) Prepare(ctx context.Context, command []string) (Solution, error) {
	return j.prepare(ctx, strings.Join(command, " "), command)
}

func (j *Judge) prepare(ctx context.Context, name string, command []string) (Solution, error) {
	s, first := Solution{Name: name, args: slices.Clone(command)}, command[0]
	lang, isSource := languageOf(first)
	if !isSource {
		return s, findProgram(s.args)
	}
	if _, err := os.Stat(first); err != nil {
		return s, textfile.PathError(first, err)
	}
	tool, err := lang.tool(ctx)
	if err != nil {
		return s, fmt.Errorf("cannot run %s: %w", first, err)
	}
	if s.source, err = filepath.Abs(first); err != nil {
		return s, err
	}
	dir, err := os.MkdirTemp(j.scratch, "build-")
	if err != nil {
		return s, err
	}
	// Windows needs the ending, and other systems do not mind it.
	values := map[string]string{"tool": tool, "source": s.source, "dir": dir, "program": filepath.Join(dir, "solution.exe")}
	expand := func(template string) (words []string) {
		for word := range strings.FieldsSeq(template) {
			words = append(words, os.Expand(word, func(key string) string { return values[key] }))
		}
		return words
	}
	s.args = append(expand(lang.run), command[1:]...)
	if lang.build == "" {
		return s, nil
	}
	res, err := confine.Run(ctx, confine.Command{Args: expand(lang.build)}, confine.Limits{Time: time.Minute, Memory: 2 << 30, Output: maxOutput})
	switch {
	case err != nil:
		return s, err
	case res.Broke != confine.None:
		return s, &BuildError{name, "error: the compiler ran out of time, memory or room for messages"}
	case res.Crash != "":
		return s, &BuildError{name, s.shorten(slices.Concat(res.Stderr, res.Stdout))}
	}
	return s, nil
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

// FindSolutions returns the source files and programs in and below a folder,
// and the other files, all as paths from that folder.
func FindSolutions(dir string) (solutions, others []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return textfile.PathError(filepath.Join(dir, name), err)
		}
		litter := name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX" || entry.Name() == "__pycache__")
		_, isSource := languageOf(name)
		switch {
		case litter && entry.IsDir():
			return fs.SkipDir
		case litter || entry.IsDir():
		case isSource || isProgram(filepath.Join(dir, name)):
			solutions = append(solutions, name)
		default:
			others = append(others, name)
		}
		return nil
	})
	if err == nil && len(solutions) == 0 {
		err = errors.New(dir + ": holds no source file or program")
	}
	return solutions, others, err
}

// isProgram looks into a file as well as at its mode, since every file that
// comes from a USB stick is marked executable.
func isProgram(path string) bool {
	if runtime.GOOS == "windows" {
		return strings.EqualFold(filepath.Ext(path), ".exe")
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Mode()&0o111 == 0 {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	head, err := io.ReadAll(io.LimitReader(f, 4))
	return errors.Join(err, f.Close()) == nil && slices.ContainsFunc([]string{"#!", "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"},
		func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) })
}
