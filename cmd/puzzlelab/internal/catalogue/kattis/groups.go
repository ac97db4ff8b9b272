package kattis

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// newScoring turns the folders of data into groups. The kind of their settings
// decides by which version's rules, since real packages mix them.
func newScoring(data *folder, meta metadata, legacy bool) (*Scoring, error) {
	s := &Scoring{Minimize: cmp.Or(meta.Grading.Objective, meta.Scoring.Objective) == "min"}
	isDraft := data.any(func(f *folder) bool { return f.testdata.Draft != nil })
	hasOld := data.any(func(f *folder) bool { return f.testdata.given })
	hasNew := data.any(func(f *folder) bool { return f.scores.MaxScore != "" || f.scores.Aggregation != "" })
	var err error
	switch {
	case hasOld && hasNew:
		err = fmt.Errorf("%s: both testdata.yaml and test_group.yaml are used for scoring; keep one kind", data.path)
	case isDraft:
		s.root, err = draftGroup(data.child("secret"))
	case legacy || hasOld:
		s.root, err = legacyGroup(data, meta.validatesWith("score") || !legacy)
	default:
		s.root, err = secretGroup(data.child("secret"))
	}
	if err != nil {
		return nil, err
	}
	s.prepare(data.allCases(), meta.validatesWith("score"))
	return s, nil
}

// addFolder adds to g the cases of f and a group for each folder in it, in the
// order of their names.
func (g *group) addFolder(f *folder, makeGroup func(*folder) (*group, error)) error {
	for _, c := range f.cases {
		g.addCase(c)
	}
	for _, sub := range f.folders {
		if len(sub.allCases()) == 0 || f.name == "" && sub.name != "sample" && sub.name != "secret" {
			continue
		}
		inner, err := makeGroup(sub)
		if err != nil {
			return err
		}
		g.items = append(g.items, item{name: sub.name, group: inner})
	}
	slices.SortFunc(g.items, func(a, b item) int { return cmp.Compare(a.name, b.name) })
	return nil
}

func (g *group) addCase(c *Case) {
	c.group = g
	g.items = append(g.items, item{name: c.Name})
}

// legacyGroup follows the legacy version's default grader.
func legacyGroup(f *folder, readsScores bool) (*group, error) {
	t := f.testdata
	g := &group{name: f.name, combine: "sum", max: math.Inf(1), caseScore: t.AcceptScore, failScore: t.RejectScore,
		stopsAtFailure: t.OnReject != "continue", legacy: true, readsScores: readsScores}
	mistake := func(format string, args ...any) error {
		return fmt.Errorf("%s: %s", filepath.Join(f.path, "testdata.yaml"), fmt.Sprintf(format, args...))
	}
	if !slices.Contains([]string{"", "break", "continue"}, t.OnReject) {
		return nil, mistake("on_reject is break or continue, not %q", t.OnReject)
	}
	if t.Range != nil {
		var low float64
		if n, _ := fmt.Sscan(strings.Join(t.Range, " "), &low, &g.max); n != 2 || len(t.Range) != 2 {
			return nil, mistake("range is two numbers, as in: 0 100")
		}
		g.min = low
	}
	ignoresSample := false
	for _, flag := range t.GraderFlags {
		switch flag {
		case "sum", "avg", "min", "max":
			g.combine = flag
		case "worst_error", "first_error", "no_errors", "always_accept":
			g.alwaysCounts = flag == "always_accept"
		case "accept_if_any_accepted":
			g.countsIfAny = true
		case "ignore_sample":
			ignoresSample = true
		default:
			return nil, mistake("the default grader has no flag %q", flag)
		}
	}
	err := g.addFolder(f, func(sub *folder) (*group, error) { return legacyGroup(sub, readsScores) })
	if ignoresSample {
		g.items = slices.DeleteFunc(g.items, func(it item) bool { return it.name == "sample" })
	}
	return g, err
}

// draftGroup follows the "scoring" key of the drafts, which the specification's
// own example still has: each case earns the score, and aggregation combines them.
func draftGroup(f *folder) (*group, error) {
	g := &group{name: f.name, max: math.Inf(1), caseScore: f.testdata.AcceptScore, alwaysCounts: true, legacy: true, readsScores: true}
	if f.testdata.Draft != nil {
		g.combine = f.testdata.Draft.Aggregation
	}
	if f.name == "secret" {
		g.combine = cmp.Or(g.combine, "sum")
	}
	if g.combine != "sum" && g.combine != "min" {
		return nil, fmt.Errorf("%s: scoring needs an aggregation, sum or min", filepath.Join(f.path, "testdata.yaml"))
	}
	return g, g.addFolder(f, draftGroup)
}

// secretGroup follows version 2025-09, where secret holds cases or groups.
func secretGroup(secret *folder) (*group, error) {
	isGroup := func(f *folder) bool { return f.isGroup }
	if !slices.ContainsFunc(secret.folders, isGroup) {
		return groupOfCases(secret, "sum", "100")
	}
	if len(secret.cases) > 0 {
		return nil, fmt.Errorf("%s: a case may not lie beside groups; move it into one", secret.cases[0].Input)
	}
	root, err := emptyGroup(secret, "sum", "100")
	if err != nil {
		return nil, err
	}
	earlier, total := []string{"sample"}, 0.0
	for _, f := range secret.folders {
		settings := filepath.Join(f.path, "test_group.yaml")
		g, err := groupOfCases(f, "pass-fail", "unbounded")
		switch {
		case !f.isGroup:
			return nil, fmt.Errorf("%s: missing, though the folders beside it are groups", settings)
		case err != nil:
			return nil, err
		case math.IsInf(g.max, 1) && !math.IsInf(root.max, 1):
			return nil, fmt.Errorf("%s: the group needs a max_score", settings)
		}
		for _, name := range g.requires {
			if !slices.Contains(earlier, name) {
				return nil, fmt.Errorf("%s: require_pass names %q; choose from %s", settings, name, strings.Join(earlier, ", "))
			}
		}
		earlier, total = append(earlier, f.name), total+g.max
		root.items = append(root.items, item{name: f.name, group: g})
	}
	if root.combine == "sum" && total > root.max {
		return nil, fmt.Errorf("%s: the groups are worth %v points, more than its max_score of %v", secret.path, total, root.max)
	}
	return root, nil
}

func groupOfCases(f *folder, aggregation, maxScore string) (*group, error) {
	g, err := emptyGroup(f, aggregation, maxScore)
	if err != nil {
		return nil, err
	}
	for _, sub := range f.folders {
		if sub.any(func(f *folder) bool { return f.isGroup }) {
			return nil, fmt.Errorf("%s: only a folder directly in data/secret may have a test_group.yaml", sub.path)
		}
	}
	for _, c := range f.allCases() {
		g.addCase(c)
	}
	if len(g.items) == 0 {
		return nil, fmt.Errorf("%s: the group has no case", f.path)
	}
	g.caseScore = g.max
	if g.combine == "sum" {
		g.caseScore /= float64(len(g.items))
	}
	return g, nil
}

// emptyGroup reads a folder's scores, with defaults for the two main keys.
func emptyGroup(f *folder, aggregation, maxScore string) (*group, error) {
	settings := filepath.Join(f.path, "test_group.yaml")
	g := &group{name: f.name, combine: cmp.Or(f.scores.Aggregation, aggregation), max: math.Inf(1),
		requires: f.scores.RequirePass, alwaysCounts: true, readsScores: true}
	if text := cmp.Or(f.scores.MaxScore, maxScore); text != "unbounded" {
		n, err := strconv.ParseUint(text, 10, 53)
		if err != nil {
			return nil, fmt.Errorf("%s: max_score is a whole number or unbounded, not %q", settings, text)
		}
		g.max = float64(n)
	}
	switch {
	case !slices.Contains([]string{"pass-fail", "sum", "min"}, g.combine):
		return nil, fmt.Errorf("%s: score_aggregation is pass-fail, sum or min, not %q", settings, g.combine)
	case g.combine == "pass-fail" && math.IsInf(g.max, 1):
		return nil, fmt.Errorf("%s: the group needs a max_score", settings)
	case f.name == "secret" && slices.ContainsFunc(g.requires, func(name string) bool { return name != "sample" }):
		return nil, fmt.Errorf("%s: require_pass may name only sample here", settings)
	}
	return g, nil
}
