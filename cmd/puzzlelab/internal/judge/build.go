package judge

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/judge/confine"
	"puzzlelab/cmd/puzzlelab/internal/paths"
	"puzzlelab/puzzles/textfile"
)

// A role says whose a program is, and so which rules it is held to.
type role int

const (
	student    role = iota
	reference       // given with --reference
	submission      // in a package's submissions
	taskTool        // a package's validator or generator
)

// A program is source code on its way to being a Solution.
type program struct {
	name, path           string // path is a file or a folder
	role                 role
	language, entrypoint string // "" unless the package gives them
}

// A layout is where a program's source files are, once they have been gathered.
type layout struct {
	language language
	dir      string   // holds the sources
	sources  []string // absolute
	main     string   // one of the sources, or dir for a Go program of several files
	staged   bool     // dir is a copy
}

// build compiles a program, or checks it and finds its interpreter.
func (j *Judge) build(ctx context.Context, p program) (s Solution, err error) {
	s = Solution{Name: p.name, apart: j.Package != nil}
	if _, err := os.Stat(p.path); err != nil {
		return s, textfile.PathError(p.path, err)
	}
	original, err := filepath.Abs(p.path)
	if err != nil {
		return s, err
	}
	dir, err := os.MkdirTemp(j.scratch, "build-")
	if err != nil {
		return s, err
	}
	if p.role == taskTool && hasScripts(original) {
		return j.buildByScript(ctx, p, dir)
	}
	l, err := j.gather(p, original, filepath.Join(dir, "source"))
	if err != nil {
		return s, err
	}
	short := []string{l.main, p.name}
	if paths.IsDir(original) {
		short = []string{l.dir, p.name}
	}
	if paths.IsDir(original) && p.role == student {
		if others := solutionsBeside(original, l.language); others != nil {
			j.Notef("%s is judged as one program, without %s", p.name, List(others))
		}
	}
	if l.staged {
		s.files = l.dir
	}
	var imports []string
	if l.language.code == "go" {
		imports = ourImports(original)
		s.Library = puzzleAmong(imports)
	}
	if rule := j.brokenRule(p, l, s.Library); rule != "" {
		return s, &BuildError{Name: p.name, Messages: rule, Library: s.Library, rule: true}
	}
	if l.language, err = j.wayToRun(p, l, imports); err != nil {
		return s, err
	}
	if l.language.code == "java" && len(l.sources) == 1 {
		if l.sources[0], err = renameJava(l.main, dir); err != nil {
			return s, err
		}
		short = append(short, l.sources[0], p.name)
	}
	s.paths, s.noFiles = strings.NewReplacer(short...), !mentions(l.sources, ".out")
	return j.compile(ctx, p, l, dir, s)
}

// wayToRun chooses among the ways to run Go. Other languages have one.
func (j *Judge) wayToRun(p program, l layout, ourImports []string) (language, error) {
	if l.language.code != "go" {
		return l.language, nil
	}
	_, isNotebook := notebookCode(l.main)
	way := l.language
	switch {
	case isMainNotebook(l.main):
		way = goNotebook
	case isNotebook && p.role == student && filepath.Ext(l.main) != ".go":
		return way, &BuildError{Name: p.name, Messages: "a notebook must define main to be a solution", rule: true}
	}
	switch {
	case !j.Compile:
	case isNotebook || len(ourImports) > 0:
		j.Notef("%s stays in the interpreter: the Go toolchain builds no notebook, and lacks puzzlelab's packages", p.name)
	default:
		way = compiledGo
	}
	return way, nil
}

// brokenRule returns the rule of the round or the task that refuses a program, or "".
func (j *Judge) brokenRule(p program, l layout, library string) string {
	switch task := j.Package; {
	case p.role != student:
	case j.NoLibrary && library != "":
		return "it imports " + library
	case task == nil:
	case task.Languages != nil && !slices.Contains(task.Languages, l.language.code):
		return "the task allows only " + List(task.Languages)
	case task.Limits.Code > 0 && sizeOf(p.path) > task.Limits.Code:
		return fmt.Sprintf("the task allows only %d KB of code", task.Limits.Code>>10)
	}
	return ""
}

// compile runs the language's build command in dir, and gives s its command line.
func (j *Judge) compile(ctx context.Context, p program, l layout, dir string, s Solution) (Solution, error) {
	tool, err := l.language.tool(ctx)
	if err != nil {
		return s, fmt.Errorf("%w %s: %w", errCannotRun, p.path, err)
	}
	memory := j.Limits.Memory
	if p.role == reference || p.role == taskTool {
		memory = j.toolLimits().Memory
	}
	values := map[string]string{
		"tool": tool, "main": l.main, "dir": dir,
		"program": filepath.Join(dir, "solution.exe"), // Windows needs the ending, and other systems do not mind it
		"mb":      fmt.Sprint(max(16, memory>>20)),
		"stackKB": fmt.Sprint(max(984, min(memory, confine.MaxStack(), 1<<30)>>10*7/8)),
	}
	expand := func(template string) (words []string) {
		for word := range strings.FieldsSeq(template) {
			if word == "$sources" {
				words = append(words, l.sources...)
			} else {
				words = append(words, os.Expand(word, func(key string) string { return values[key] }))
			}
		}
		return words
	}
	s.args = expand(l.language.run)
	if l.language.build != "" {
		c := confine.Command{Args: expand(l.language.build)}
		if l.language.build == compiledGo.build {
			c.Dir = l.dir // where the toolchain looks for go.mod
			s.paths = strings.NewReplacer("./"+filepath.Base(l.main), p.name, l.main, p.name, l.dir, filepath.Dir(p.name))
		}
		if err := j.runCompiler(ctx, s, c); err != nil {
			return s, err
		}
	}
	switch {
	case l.language.code == "java":
		class := mainClass(dir, p.entrypoint, "Main", strings.TrimSuffix(filepath.Base(l.sources[0]), ".java"))
		if class == "" {
			return s, &BuildError{Name: p.name, Messages: "error: no class has a main method"}
		}
		s.args = append(s.args, class)
	case l.language.tools == nil && (p.role == student || p.role == submission):
		s.spared = j.interpreterMemory(ctx, tool)
	}
	return s, nil
}

func (j *Judge) runCompiler(ctx context.Context, s Solution, c confine.Command) error {
	limits := confine.Limits{Time: time.Minute, Memory: 2 << 30, Output: maxOutput}
	if j.Package != nil {
		limits.Time, limits.Memory = cmp.Or(j.Package.Limits.BuildTime, limits.Time), cmp.Or(j.Package.Limits.BuildMemory, limits.Memory)
	}
	res, err := confine.Run(ctx, c, limits)
	switch {
	case err != nil:
		return err
	case res.Broke != confine.None:
		return &BuildError{Name: s.Name, Messages: "error: the compiler ran out of time, memory or room for messages", Library: s.Library}
	case res.Crash != "":
		return &BuildError{Name: s.Name, Messages: s.shorten(slices.Concat(res.Stderr, res.Stdout)), Library: s.Library}
	}
	return nil
}

// hasScripts reports whether a tool's folder is to be built and run by its own
// scripts. The format wants a build script beside Go, which the interpreter can
// do without.
func hasScripts(dir string) bool {
	goFiles, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	return paths.Exists(filepath.Join(dir, "run")) || paths.Exists(filepath.Join(dir, "build")) && goFiles == nil
}

func (j *Judge) buildByScript(ctx context.Context, p program, dir string) (Solution, error) {
	s := Solution{Name: p.name, apart: true, files: dir}
	s.paths = strings.NewReplacer(dir, p.name)
	if err := copyTree(p.path, dir, j.Package.Constants.Replace); err != nil {
		return s, err
	}
	if build := filepath.Join(dir, "build"); paths.Exists(build) {
		if err := j.runCompiler(ctx, s, confine.Command{Args: scriptCommand(build), Dir: dir}); err != nil {
			return s, err
		}
	}
	if !paths.Exists(filepath.Join(dir, "run")) {
		return s, &BuildError{Name: p.name, Messages: "error: the build script made no file named run"}
	}
	s.args = scriptCommand(filepath.Join(dir, "run"))
	return s, nil
}

// scriptCommand runs a copied file whose mode an archive may have lost.
func scriptCommand(path string) []string {
	if os.Chmod(path, 0o755) == nil && isProgram(path) {
		return []string{path}
	}
	return []string{"sh", path}
}

// interpreterMemory returns the peak of the interpreter on a program that only
// prints, measured once.
func (j *Judge) interpreterMemory(ctx context.Context, self string) int64 {
	j.shared.measuring.Do(func() {
		path := filepath.Join(j.scratch, "idle.go")
		if os.WriteFile(path, []byte("package main\nimport \"fmt\"\nfunc main() { fmt.Println(1) }\n"), 0o666) != nil {
			return
		}
		// If this fails, the solution's own run says why.
		res, _ := confine.Run(ctx, confine.Command{Args: []string{self, "run", path}}, j.toolLimits())
		j.shared.interpreter = res.Memory
	})
	return j.shared.interpreter
}

// mentions reports whether some file holds a word, in either letter case.
func mentions(paths []string, word string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		text, _ := textfile.ReadFile(path) // building it has reported that
		return strings.Contains(strings.ToLower(strings.ReplaceAll(string(text), "System.out", "")), word)
	})
}
