package kattis

import (
	"fmt"
	"maps"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"puzzlelab/cmd/puzzlelab/internal/paths"
)

// A Submission is one of the package's own solutions, right or wrong.
type Submission struct {
	Name string // such as "accepted/right.go"
	Path string

	Language, Entrypoint string // "" unless submissions.yaml gives them
	IsModel              bool

	demands []demand
	partial bool // it must earn some of the points, but not all
}

// A Run is what a submission did on a case.
type Run struct {
	Case    string
	Verdict string // AC, WA, TLE or RTE
	Message string // the validator's judgemessage.txt
}

// A demand is an entry of submissions.yaml, or a part of one.
type demand struct {
	Permitted  words  `yaml:"permitted"`
	Required   words  `yaml:"required"`
	Score      scores `yaml:"score"`
	Message    string `yaml:"message"`
	TimeLimit  string `yaml:"use_for_time_limit"`
	Language   string `yaml:"language"`
	Entrypoint string `yaml:"entrypoint"`
	IsModel    bool   `yaml:"model_solution"`

	Authors yaml.Node         `yaml:"authors"`
	ByCases map[string]demand `yaml:",inline"`

	cases string // the pattern of the cases that it is about; "" for all
}

// scores are one score, or the least and the most.
type scores []float64

func (s *scores) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*s = scores{0}
		return node.Decode(&(*s)[0])
	}
	return node.Decode((*[]float64)(s))
}

// folderDemands returns what the names of the folders demand.
func folderDemands(legacy bool) map[string]demand {
	verdicts := func(permitted, required string) demand {
		return demand{Permitted: strings.Fields(permitted), Required: strings.Fields(required)}
	}
	demands := map[string]demand{
		"accepted":            verdicts("AC", ""),
		"rejected":            verdicts("", "RTE TLE WA"),
		"wrong_answer":        verdicts("AC WA", "WA"),
		"time_limit_exceeded": verdicts("AC TLE", "TLE"),
		"run_time_error":      verdicts("AC RTE", "RTE"),
		"brute_force":         verdicts("AC RTE TLE", "RTE TLE"),
	}
	if legacy {
		demands["time_limit_exceeded"] = verdicts("AC WA TLE", "TLE")
		demands["run_time_error"] = verdicts("", "RTE")
		demands["wrong_answer"] = demand{Permitted: words{"AC", "WA"}, Required: words{"WA"}, TimeLimit: "false"}
	}
	return demands
}

func (p *Package) readSubmissions(metadata) error {
	file := p.path("submissions", "submissions.yaml")
	var entries map[string]demand
	if err := p.readYAML(file, &entries); err != nil {
		return err
	}
	demands := folderDemands(p.legacy)
	for pattern, d := range entries {
		// An entry named as a folder changes that folder's demands key by key.
		if d.Permitted == nil {
			d.Permitted = demands[pattern].Permitted
		}
		if d.Required == nil {
			d.Required = demands[pattern].Required
		}
		demands[pattern] = d
	}
	folders, err := p.list(p.path("submissions"))
	if err != nil {
		return err
	}
	for _, folder := range slices.DeleteFunc(folders, func(path string) bool { return path == file || isProse(path) }) {
		if !paths.IsDir(folder) {
			p.notef("%s: not used, since a submission belongs in a folder such as accepted", folder)
			continue
		}
		programs, err := p.list(folder)
		if err != nil {
			return err
		}
		for _, program := range slices.DeleteFunc(programs, isProse) {
			s := Submission{Name: filepath.Base(folder) + "/" + filepath.Base(program), Path: program}
			s.partial = filepath.Base(folder) == "partially_accepted" && p.Scoring != nil
			if err := p.addSubmission(s, demands); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	if !slices.ContainsFunc(p.Submissions, Submission.IsAccepted) {
		p.faultf("%s: there is no accepted submission", p.path("submissions", "accepted"))
	}
	return nil
}

func (p *Package) addSubmission(s Submission, demands map[string]demand) error {
	for _, pattern := range slices.Sorted(maps.Keys(demands)) {
		d := demands[pattern]
		if !matches(pattern, s.Name) {
			continue
		}
		s.IsModel = s.IsModel || d.IsModel
		if d.Language != "" {
			s.Language = d.Language
		}
		if d.Entrypoint != "" {
			s.Entrypoint = d.Entrypoint
		}
		s.demands = append(s.demands, d)
		for _, cases := range slices.Sorted(maps.Keys(d.ByCases)) {
			if !slices.ContainsFunc(p.Cases, func(c *Case) bool { return matches(cases, c.Name) }) {
				return fmt.Errorf("%s: %q is neither a key nor the name of any case or group", pattern, cases)
			}
			part := d.ByCases[cases]
			part.cases = cases
			s.demands = append(s.demands, part)
		}
	}
	for _, d := range s.demands {
		for _, verdict := range slices.Concat(d.Permitted, d.Required) {
			if !slices.Contains([]string{"AC", "WA", "TLE", "RTE"}, verdict) {
				return fmt.Errorf("%q is no verdict: choose from AC, WA, TLE, RTE", verdict)
			}
		}
	}
	p.Submissions = append(p.Submissions, s)
	return nil
}

// matches reports whether a pattern with * and {a,b} matches a name or one of
// the folders above it.
func matches(pattern, name string) bool {
	if end := strings.IndexByte(pattern, '}'); end >= 0 {
		if start := strings.LastIndexByte(pattern[:end], '{'); start >= 0 {
			return slices.ContainsFunc(strings.Split(pattern[start+1:end], ","), func(choice string) bool {
				return matches(pattern[:start]+choice+pattern[end+1:], name)
			})
		}
	}
	for ; name != "."; name = path.Dir(name) {
		if ok, _ := path.Match(strings.TrimSuffix(pattern, "/"), name); ok {
			return true
		}
	}
	return false
}

func (d demand) covers(name string) bool { return d.cases == "" || matches(d.cases, name) }

// IsAccepted reports whether the submission is in the folder of right ones.
func (s Submission) IsAccepted() bool { return strings.HasPrefix(s.Name, "accepted/") }

// HasDemands reports whether its folder or submissions.yaml says how it should do.
func (s Submission) HasDemands() bool {
	return s.partial || slices.ContainsFunc(s.demands, func(d demand) bool {
		return len(d.Permitted)+len(d.Required)+len(d.Score)+len(d.Message) > 0
	})
}

// BoundsTime reports whether the time limit must leave room for the
// submission's run on a case.
func (s Submission) BoundsTime(name string) bool {
	return slices.ContainsFunc(s.demands, func(d demand) bool {
		inTime := len(d.Permitted) > 0 && !slices.Contains(d.Permitted, "TLE")
		return d.covers(name) && (d.TimeLimit == "lower" || inTime && d.TimeLimit != "false")
	})
}

// Unmet returns the first demand that the runs and their score do not meet, or
// "". The scoring is nil for a pass-fail task.
func (s Submission) Unmet(runs []Run, scoring *Scoring, score Score) string {
	for _, d := range s.demands {
		if why := d.unmetByRuns(runs); why != "" {
			return why
		}
		if len(d.Score) == 0 || scoring == nil {
			continue
		}
		for _, g := range append([]GroupPoints{{"secret", score.Points}}, score.Groups...) {
			low, high := d.Score[0], d.Score[len(d.Score)-1]
			isMeant := g.Name == "secret" && d.cases == "" || matches(d.cases, g.Name) && (g.Name == "secret" || !matches(d.cases, "secret"))
			if isMeant && (g.Points < low-1e-6 || g.Points > high+1e-6) {
				return fmt.Sprintf("should earn %s points in %s, but earns %v", strings.ReplaceAll(strings.Trim(fmt.Sprint(d.Score), "[]"), " ", " to "), g.Name, g.Points)
			}
		}
	}
	if !s.partial {
		return ""
	}
	best := scoring.Max
	if scoring.Minimize {
		best = scoring.root.min
	}
	if !score.counts || math.Abs(score.Points-best) < 1e-9 || score.Points == 0 && !scoring.root.legacy {
		return fmt.Sprintf("should earn some points but not all, and earns %v", score.Points)
	}
	return ""
}

func (d demand) unmetByRuns(runs []Run) string {
	required, said := len(d.Required) == 0, d.Message == ""
	for _, run := range runs {
		if !d.covers(run.Case) {
			continue
		}
		if len(d.Permitted) > 0 && !slices.Contains(d.Permitted, run.Verdict) {
			return fmt.Sprintf("may get only %s, but gets %s on %s", strings.Join(d.Permitted, " or "), run.Verdict, run.Case)
		}
		required = required || slices.Contains(d.Required, run.Verdict)
		said = said || strings.Contains(run.Message, d.Message)
	}
	switch {
	case !required:
		return strings.TrimSuffix(fmt.Sprintf("should get %s on some case of %s", strings.Join(d.Required, " or "), d.cases), " of ")
	case !said:
		return fmt.Sprintf("the validator should say %q of some case", d.Message)
	}
	return ""
}
