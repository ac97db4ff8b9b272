package kattis

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"puzzlelab/cmd/puzzlelab/internal/paths"
	"puzzlelab/puzzles/textfile"
)

// A Case names the files of one test, and says how to run it.
type Case struct {
	Name                  string // its path under data, such as "secret/small/3"
	Input, Answer, Output string // the .in, .ans and .out files; "" if one is missing
	Files                 string // a folder to copy beside the solution, or ""
	Settings

	group *group
}

// Settings are what a case takes from the folders above it, and from its own file.
type Settings struct {
	Args         []string  `yaml:"args"`
	InputArgs    Arguments `yaml:"input_validator_args"`
	OutputArgs   Arguments `yaml:"output_validator_args"`
	FullFeedback bool      `yaml:"full_feedback"` // a student who fails the case may see it
	Hint         string    `yaml:"hint"`

	// These change no verdict.
	Description          yaml.Node `yaml:"description"`
	InputVisualizerArgs  yaml.Node `yaml:"input_visualizer_args"`
	OutputVisualizerArgs yaml.Node `yaml:"output_visualizer_args"`

	commonFlags []string // the legacy validator_flags of problem.yaml
}

// OutputArgsFor returns the arguments of the output validator with a name, or
// of the default one for "".
func (s Settings) OutputArgsFor(name string) []string {
	return slices.Concat(s.commonFlags, s.OutputArgs.For(name))
}

// A folder is a folder under data, with what its files of settings say.
type folder struct {
	name     string // such as "secret/small"; "" for data itself
	path     string
	settings Settings
	testdata testdata // inherited
	scores   groupScores
	isGroup  bool // it has a test_group.yaml

	cases   []*Case
	folders []*folder
}

// allCases returns the cases in and below f, in the order of their names.
func (f *folder) allCases() []*Case {
	if f == nil {
		return nil
	}
	cases := slices.Clone(f.cases)
	for _, sub := range f.folders {
		cases = append(cases, sub.allCases()...)
	}
	slices.SortFunc(cases, func(a, b *Case) int { return slices.Compare(strings.Split(a.Name, "/"), strings.Split(b.Name, "/")) })
	return cases
}

// child returns the folder of a name directly under data, or nil.
func (f *folder) child(name string) *folder {
	for _, sub := range f.folders {
		if sub.name == name {
			return sub
		}
	}
	return nil
}

// any reports whether f or a folder below it passes a test.
func (f *folder) any(test func(*folder) bool) bool {
	return test(f) || slices.ContainsFunc(f.folders, func(sub *folder) bool { return sub.any(test) })
}

func (p *Package) readData(meta metadata) error {
	data := &folder{path: p.path("data"), settings: Settings{commonFlags: meta.Flags}, testdata: testdata{AcceptScore: 1}}
	if err := p.readFolder(data); err != nil {
		return err
	}
	secret := data.child("secret").allCases()
	if len(secret) == 0 {
		p.faultf("%s: there is no secret case", p.path("data", "secret"))
	}
	p.Cases = append(data.child("sample").allCases(), secret...)
	p.InvalidInputs = data.child("invalid_input").allCases()
	p.InvalidOutputs = data.child("invalid_output").allCases()
	p.ValidOutputs = data.child("valid_output").allCases()
	for _, c := range slices.Concat(p.Cases, p.InvalidOutputs, p.ValidOutputs) {
		if len(p.OutputValidators) > 0 {
			break
		}
		if _, err := ParseComparison(c.OutputArgsFor("")); err != nil {
			return fmt.Errorf("%s: the default validator's flags for %s: %w", p.Dir, c.Name, err)
		}
	}
	hasPoints := func(f *folder) bool {
		return f.scores.MaxScore != "" || f.scores.Aggregation != "" || f.scores.RequirePass != nil
	}
	if !meta.isScored() && data.any(hasPoints) {
		p.notef(`%s: lacks "type: scoring", so max_score, score_aggregation and require_pass are not used`, p.path("problem.yaml"))
	}
	if !meta.isScored() || len(secret) == 0 {
		return nil
	}
	p.Scoring, p.scoringErr = newScoring(data, meta, p.legacy)
	return nil
}

// CheckCases returns an error if solutions cannot be graded on the cases as they
// are. [Read] does not mind that, so that gen and solve can write what is missing.
func (p *Package) CheckCases() error {
	if len(p.Cases) == 0 {
		return fmt.Errorf("%s: there is no case; a case is NAME.in with NAME.ans", p.path("data", "secret"))
	}
	for _, c := range slices.Concat(p.Cases, p.InvalidOutputs, p.ValidOutputs) {
		if c.Answer == "" {
			return fmt.Errorf(`%s: there is no .ans file beside it; "puzzlelab solve" can write one`, c.Input)
		}
	}
	return p.scoringErr
}

// maxDepth ends a loop of symbolic links.
const maxDepth = 12

// readFolder reads the settings of f over those that it has inherited, and then
// what it holds.
func (p *Package) readFolder(f *folder) error {
	if strings.Count(f.name, "/") > maxDepth {
		return fmt.Errorf("%s: folders are nested more than %d deep", f.path, maxDepth)
	}
	if err := p.readSettings(f); err != nil {
		return err
	}
	entries, err := p.list(f.path)
	if err != nil {
		return err
	}
	known := []string{"sample", "secret", "invalid_input", "invalid_output", "valid_output"}
	for _, path := range entries {
		base := filepath.Base(path)
		name := strings.TrimPrefix(f.name+"/"+base, "/")
		switch {
		case base == "test_group.yaml" || base == "testdata.yaml" || belongsToCase(path):
		case f.name == "" && !slices.Contains(known, base):
			p.notef("%s: not used, since cases belong in data/sample and data/secret", path)
		case paths.IsDir(path):
			sub := &folder{name: name, path: path, settings: f.settings, testdata: f.testdata}
			sub.settings.FullFeedback = f.settings.FullFeedback || name == "sample"
			f.folders = append(f.folders, sub)
			err = p.readFolder(sub)
		case filepath.Ext(base) == ".in":
			err = p.readCase(f, strings.TrimSuffix(name, ".in"), strings.TrimSuffix(path, ".in"))
		default:
			p.notef("%s: not used, since it is no part of a case", path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// belongsToCase reports whether a file goes with an input beside it.
func belongsToCase(path string) bool {
	for ending := range strings.FieldsSeq(`.ans .out .interaction .in.statement .ans.statement .in.download .ans.download
		.files .yaml .hint .desc .png .jpg .jpeg .svg`) {
		if stem, ok := strings.CutSuffix(path, ending); ok && paths.Exists(stem+".in") {
			return true
		}
	}
	return false
}

func (p *Package) readCase(f *folder, name, stem string) error {
	optional := func(ending string) string {
		if paths.Exists(stem + ending) {
			return stem + ending
		}
		return ""
	}
	c := &Case{Name: name, Input: stem + ".in", Answer: optional(".ans"), Output: optional(".out"), Files: optional(".files"), Settings: f.settings}
	f.cases = append(f.cases, c)
	if path := optional(".hint"); path != "" {
		hint, err := textfile.ReadFile(path)
		if err != nil {
			return err
		}
		c.Hint = string(hint)
	}
	return p.readYAML(stem+".yaml", &c.Settings)
}

// groupScores are the keys of test_group.yaml that no folder inherits.
type groupScores struct {
	MaxScore    string `yaml:"max_score"`
	Aggregation string `yaml:"score_aggregation"`
	RequirePass words  `yaml:"require_pass"`

	StaticScore yaml.Node `yaml:"static_validation_score"`
	StaticArgs  yaml.Node `yaml:"static_validator_args"`
}

// testdata is testdata.yaml, of the legacy version and of the drafts after it.
type testdata struct {
	OnReject    string     `yaml:"on_reject"`
	Grading     string     `yaml:"grading"`
	GraderFlags words      `yaml:"grader_flags"`
	InputFlags  *Arguments `yaml:"input_validator_flags"`
	OutputFlags *Arguments `yaml:"output_validator_flags"`
	AcceptScore float64    `yaml:"accept_score"`
	RejectScore float64    `yaml:"reject_score"`
	Range       words      `yaml:"range"`

	Draft *struct {
		Score       *float64  `yaml:"score"`
		MaxScore    yaml.Node `yaml:"max_score"`
		Aggregation string    `yaml:"aggregation"`
	} `yaml:"scoring"`

	given bool // some key is set here or above
}

// readSettings reads both kinds of file, whatever the version: real packages
// have changed their version and kept testdata.yaml.
func (p *Package) readSettings(f *folder) error {
	oldPath, newPath := filepath.Join(f.path, "testdata.yaml"), filepath.Join(f.path, "test_group.yaml")
	old := &f.testdata
	old.InputFlags, old.OutputFlags, old.Draft = nil, nil, nil
	var keys map[string]yaml.Node
	if err := cmp.Or(p.readYAML(oldPath, old), p.readYAML(oldPath, &keys)); err != nil {
		return err
	}
	old.given = old.given || len(keys) > 0
	f.settings.InputArgs = *cmp.Or(old.InputFlags, &f.settings.InputArgs)
	f.settings.OutputArgs = *cmp.Or(old.OutputFlags, &f.settings.OutputArgs)
	if old.Draft != nil && old.Draft.Score != nil {
		old.AcceptScore = *old.Draft.Score
	}
	if old.Grading != "" && old.Grading != "default" {
		return unsupported(oldPath, "a custom grader")
	}

	f.isGroup = paths.Exists(newPath)
	if f.isGroup && p.legacy {
		return errors.New(newPath + `: this file needs "problem_format_version: 2025-09" in problem.yaml`)
	}
	file := struct {
		Settings    `yaml:",inline"`
		groupScores `yaml:",inline"`
	}{Settings: f.settings}
	if err := p.readYAML(newPath, &file); err != nil {
		return err
	}
	if !file.StaticScore.IsZero() {
		return unsupported(newPath, "static validation")
	}
	f.settings, f.scores = file.Settings, file.groupScores
	return nil
}
