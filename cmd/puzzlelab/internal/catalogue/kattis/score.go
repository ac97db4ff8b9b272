package kattis

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Scoring gives points for the results of a solution.
type Scoring struct {
	Minimize bool // fewer points are better

	// Groups are those to report on: the ones directly in data/secret. Max and
	// the groups' Points are the most that can be earned, or +Inf.
	Groups []GroupPoints
	Max    float64

	root    *group
	samples []string
}

// GroupPoints are the points of one group.
type GroupPoints struct {
	Name   string // such as "secret/small"
	Points float64
}

// A Result is how a solution did on a case.
type Result struct {
	Accepted bool
	Points   float64 // from [Case.Points], if it was accepted
}

// A Score is what a solution earned.
type Score struct {
	Points float64
	Groups []GroupPoints // as in Scoring.Groups
	counts bool          // the legacy grader's verdict is "accepted"
}

// A group combines the points of its items. It serves every version of the format.
type group struct {
	name     string
	items    []item
	combine  string // sum, avg, min, max or pass-fail
	min, max float64
	requires []string // groups that must have been passed in full

	caseScore, failScore float64 // of a case that is accepted, and of one that is not
	readsScores          bool    // an output validator may give a case's points
	legacy               bool    // it gives them in score.txt alone, with no bound

	// A legacy group earns nothing unless it counts as accepted, which by
	// default takes all of its items.
	stopsAtFailure, alwaysCounts, countsIfAny bool
}

// An item is a group, or else the case of that name.
type item struct {
	name  string
	group *group
}

// prepare works out the most points, by scoring a solution that passes everything.
func (s *Scoring) prepare(cases []*Case, validatorScores bool) {
	best := map[string]Result{}
	for _, c := range cases {
		result := Result{Accepted: true}
		if c.group != nil && validatorScores {
			result.Points = math.Inf(1)
		} else if c.group != nil {
			result.Points = c.group.caseScore
		}
		best[c.Name] = result
		if strings.HasPrefix(c.Name, "sample/") {
			s.samples = append(s.samples, c.Name)
		}
	}
	s.walk(s.root, func(g *group) {
		if strings.Count(g.name, "/") == 1 && strings.HasPrefix(g.name, "secret/") {
			s.Groups = append(s.Groups, GroupPoints{Name: g.name})
		}
	})
	most := s.Score(best)
	s.Max, s.Groups = min(most.Points, s.root.max), most.Groups
	s.walk(s.root, func(g *group) {
		if i := slices.IndexFunc(s.Groups, func(p GroupPoints) bool { return p.Name == g.name }); i >= 0 {
			s.Groups[i].Points = min(s.Groups[i].Points, g.max)
		}
	})
}

func (s *Scoring) walk(g *group, visit func(*group)) {
	visit(g)
	for _, it := range g.items {
		if it.group != nil {
			s.walk(it.group, visit)
		}
	}
}

// Score returns the points for the results, which are keyed by the cases' names.
func (s *Scoring) Score(results map[string]Result) Score {
	passed := map[string]bool{"sample": !slices.ContainsFunc(s.samples, func(name string) bool { return !results[name].Accepted })}
	t := tally{results, passed, map[string]float64{}}
	var score Score
	score.Points, score.counts = t.score(s.root)
	for _, g := range s.Groups {
		score.Groups = append(score.Groups, GroupPoints{g.Name, t.points[g.Name]})
	}
	return score
}

// A tally is the scoring of one solution.
type tally struct {
	results map[string]Result
	passed  map[string]bool // by group: it was run, and every case was accepted
	points  map[string]float64
}

// score returns a group's points, and whether it counts as accepted.
func (t tally) score(g *group) (points float64, counts bool) {
	if slices.ContainsFunc(g.requires, func(name string) bool { return !t.passed[name] }) {
		return 0, false
	}
	var scores []float64
	allCount, anyCounts, allPassed := true, false, true
	for _, it := range g.items {
		result := t.results[it.name]
		points, counts, passed := result.Points, result.Accepted, result.Accepted
		if it.group != nil {
			points, counts = t.score(it.group)
			passed = t.passed[it.name]
		} else if !counts {
			points = g.failScore
		}
		scores = append(scores, points)
		allCount, anyCounts, allPassed = allCount && counts, anyCounts || counts, allPassed && passed
		if !counts && g.stopsAtFailure {
			break
		}
	}
	counts = allCount || g.alwaysCounts || g.countsIfAny && anyCounts
	if counts {
		points = g.combined(scores, allPassed)
	}
	t.passed[g.name], t.points[g.name] = allPassed, points
	return points, counts
}

func (g *group) combined(scores []float64, allPassed bool) float64 {
	var sum float64
	for _, score := range scores {
		sum += score
	}
	switch g.combine {
	case "min":
		return slices.Min(scores)
	case "max":
		return slices.Max(scores)
	case "avg":
		return sum / float64(len(scores))
	case "sum":
		// A third of 100, taken three times, must give 100.
		if whole := math.Round(sum); math.Abs(sum-whole) < 1e-9 {
			return whole
		}
		return sum
	}
	if allPassed {
		return g.max
	}
	return 0
}

// Points returns what an accepted output earns. The arguments are the contents
// of the validator's score.txt and score_multiplier.txt, or nil for a file that
// it did not write. An error is the validator's fault.
func (c *Case) Points(score, multiplier []byte) (float64, error) {
	g := c.group
	if g == nil {
		return 0, nil // a sample, or a case of a pass-fail task
	}
	given := score
	if multiplier != nil {
		given = multiplier
	}
	unbounded := math.IsInf(g.caseScore, 1)
	switch {
	case !g.readsScores, given == nil && !unbounded:
		return g.caseScore, nil
	case score == nil && (unbounded || g.legacy):
		return 0, errors.New("wrote no score.txt, which this group needs")
	case score != nil && multiplier != nil:
		return 0, errors.New("wrote both score.txt and score_multiplier.txt")
	case g.combine == "pass-fail":
		return 0, errors.New("gave a score in a pass-fail group")
	}
	n, ok := parseFloat(strings.TrimSpace(string(given)))
	if multiplier != nil {
		n *= g.caseScore
	}
	if !ok || !g.legacy && (n < 0 || n > g.caseScore*(1+1e-9)) {
		return 0, fmt.Errorf("gave %.30q, which is no score for a case worth %v points", strings.TrimSpace(string(given)), g.caseScore)
	}
	return n, nil
}
