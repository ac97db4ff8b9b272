// Package kattis reads a folder in the Kattis problem package format, in its
// legacy and 2025-09 versions. It also holds the rules of that format that need
// no program to run: the default output validator, scoring, and what is
// expected of the example submissions.
//
// The specification is at github.com/Kattis/problem-package-format.
package kattis

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/paths"
	"puzzlelab/puzzles/textfile"
)

// A Package is a task. Its paths start with Dir.
type Package struct {
	Dir  string
	Name string // of the folder

	Limits    Limits
	Languages []string // the codes of those that students may use; nil for all
	Constants Constants

	Cases   []*Case  // the samples, then the secret cases
	Scoring *Scoring // nil if the task is pass-fail

	// The cases that test the validators themselves.
	InvalidInputs, InvalidOutputs, ValidOutputs []*Case

	InputValidators  []string
	OutputValidators []string // none means the default one, [Comparison]
	Generator        string   // "" if there is none that follows our convention
	Submissions      []Submission

	// Faults are breaches of the format that change no verdict. Notes name
	// files that are not used.
	Faults, Notes []string

	legacy     bool
	scoringErr error
}

// Read reads the package in a folder, but not the text of its cases. It refuses
// a package that would be misjudged.
func Read(dir string) (*Package, error) {
	switch info, err := os.Stat(dir); {
	case err != nil:
		return nil, textfile.PathError(dir, err)
	case !info.IsDir():
		return nil, fmt.Errorf("%s: a task is a folder; unpack a .zip or .kpp first", dir)
	case !paths.Exists(filepath.Join(dir, "problem.yaml")):
		return nil, fmt.Errorf(`%s: no problem.yaml is here; "puzzlelab new DIR" makes a task`, dir)
	}
	abs, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	p := &Package{Dir: dir, Name: filepath.Base(abs)}
	meta, err := p.readMetadata()
	if err != nil {
		return nil, err
	}
	for _, read := range []func(metadata) error{p.noteStrays, p.findPrograms, p.readData, p.readSubmissions} {
		if err := read(meta); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *Package) path(names ...string) string {
	return filepath.Join(append([]string{p.Dir}, names...)...)
}

func (p *Package) notef(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

func (p *Package) faultf(format string, args ...any) {
	p.Faults = append(p.Faults, fmt.Sprintf(format, args...))
}

// Included returns the folder whose files are added to every solution in a
// language, or "".
func (p *Package) Included(language string) string {
	for _, name := range []string{language, "default"} {
		if dir := p.path("include", name); name != "" && paths.IsDir(dir) {
			return dir
		}
	}
	return ""
}

// noteStrays names what lies in the package's top folder and is no part of the
// format: a misspelt output_validator would change verdicts.
func (p *Package) noteStrays(metadata) error {
	known := strings.Fields(`problem.yaml statement problem_statement attachments solution data generators include submissions
		input_validators input_format_validators output_validator output_validators static_validator graders
		input_visualizer output_visualizer`)
	paths, err := p.list(p.Dir)
	for _, path := range paths {
		if !slices.Contains(known, filepath.Base(path)) && !isProse(path) {
			p.notef("%s: not used, since the format has nothing of that name", path)
		}
	}
	return err
}

// findPrograms finds the validators and the generator.
func (p *Package) findPrograms(meta metadata) error {
	if paths.Exists(p.path("static_validator")) {
		return unsupported(p.path("static_validator"), "a static validator")
	}
	var errs []error
	programs := func(folder string) []string {
		paths, err := p.list(p.path(folder))
		errs = append(errs, err)
		return slices.DeleteFunc(paths, isProse)
	}
	p.InputValidators = append(programs("input_validators"), programs("input_format_validators")...)
	if p.InputValidators == nil {
		p.faultf("%s: there is no input validator", p.path("input_validators"))
	}

	p.OutputValidators = programs("output_validators")
	switch inside := programs("output_validator"); {
	case len(inside) == 1 && paths.IsDir(inside[0]): // as the drafts of 2025-09 had it
		p.OutputValidators = append(p.OutputValidators, inside[0])
	case len(inside) > 0:
		p.OutputValidators = append(p.OutputValidators, p.path("output_validator"))
	}
	switch custom := meta.validatesWith("custom"); {
	case custom && len(p.OutputValidators) == 0:
		return fmt.Errorf("%s: validation is custom, but output_validators holds no program", p.path("problem.yaml"))
	case p.legacy && !custom && len(p.OutputValidators) > 0:
		p.notef(`%s: not used, since problem.yaml lacks "validation: custom"`, p.OutputValidators[0])
		p.OutputValidators = nil
	}

	for _, path := range programs("generators") {
		if name, _, _ := strings.Cut(filepath.Base(path), "."); name == "generate" {
			p.Generator = path
		}
	}
	isStatement := func(path string) bool { return strings.HasPrefix(filepath.Base(path), "problem.") }
	folder := "statement"
	if p.legacy {
		folder = "problem_statement"
	}
	if files, _ := p.list(p.path(folder)); !slices.ContainsFunc(files, isStatement) {
		p.faultf("%s: there is no statement, such as problem.en.tex", p.path(folder))
	}
	return errors.Join(errs...)
}

var allowedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,254}$`) })

// list returns the paths in a folder in the order of their names, or none if
// the folder is missing. The format says to ignore a name with other characters
// than it allows.
func (p *Package) list(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, textfile.PathError(dir, err)
	}
	var paths []string
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."), name == "__pycache__":
		case allowedName().MatchString(name):
			paths = append(paths, filepath.Join(dir, name))
		default:
			p.notef("%s: not used, since a name may hold only a-z, A-Z, digits and _.-", filepath.Join(dir, name))
		}
	}
	return paths, nil
}

// isProse reports whether a file among programs is there to be read.
func isProse(path string) bool {
	return strings.HasPrefix(strings.ToUpper(filepath.Base(path)), "README") || slices.Contains([]string{".md", ".txt"}, filepath.Ext(path))
}

func unsupported(place, what string) error {
	return fmt.Errorf("%s: puzzlelab does not support %s", place, what)
}
