package kattis

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

type files = map[string]string

const (
	modern = "problem_format_version: 2025-09\n"
	scored = "type: scoring\n"
)

// read writes a package with the named cases and files, and reads it.
func read(t *testing.T, cases string, more files) (*Package, error) {
	t.Helper()
	dir := t.TempDir()
	write := func(name, text string) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("problem.yaml", modern)
	for name := range strings.FieldsSeq(cases) {
		write("data/"+name+".in", "1\n")
		write("data/"+name+".ans", "1\n")
	}
	for name, text := range more {
		write(name, text)
	}
	p, err := Read(dir)
	if err != nil {
		return nil, err
	}
	return p, p.CheckCases()
}

func mustRead(t *testing.T, cases string, more files) *Package {
	t.Helper()
	p, err := read(t, cases, more)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestRefusals(t *testing.T) {
	const group, other = "data/secret/a/test_group.yaml", "data/secret/b/test_group.yaml"
	for want, more := range map[string]files{
		"does not support interactive":     {"problem.yaml": "validation: custom interactive"},
		"does not support multi-pass":      {"problem.yaml": modern + "type: [pass-fail, multi-pass]"},
		"does not support submit-answer":   {"problem.yaml": modern + "type: submit-answer"},
		"does not support a custom grader": {"problem.yaml": scored, "data/testdata.yaml": "grading: custom"},
		"does not support a static":        {"static_validator/v.py": ""},
		`not "2031-01"`:                    {"problem.yaml": "problem_format_version: 2031-01"},
		`problem.yaml:3: unknown key "ti"`: {"problem.yaml": modern + "limits:\n  ti: 1"},
		"problem.yaml:3: want a number":    {"problem.yaml": modern + "limits:\n  memory: 256MB"},
		"problem.yaml:2: want a number":    {"problem.yaml": "limits:\n  time_limit: -1"},
		"indent with spaces":               {"problem.yaml": "limits:\n\tmemory: 1"},
		"line 2 has a no-break space":      {"problem.yaml": modern + "type:\u00a0scoring\nname: a"},
		"type is pass-fail or scoring":     {"problem.yaml": "type: SCORING"},
		"keys of the legacy version":       {"problem.yaml": modern + "validator_flags: case_sensitive"},
		"holds no program":                 {"problem.yaml": "validation: custom"},
		`there is no flag "exact"`:         {group: "output_validator_args: [exact]"},
		"needs a number after it":          {"problem.yaml": "validator_flags: float_tolerance"},
		"this file needs":                  {"problem.yaml": "", group: ""},
		"there is no .ans file":            {"data/secret/a/2.in": ""},
		"the group needs a max_score":      {"problem.yaml": modern + scored, group: "", other: ""},
		"the folders beside it are groups": {"problem.yaml": modern + scored, group: "max_score: 1"},
		"are worth 120 points":             {"problem.yaml": modern + scored, group: "max_score: 60", other: "max_score: 60"},
		`require_pass names "secret/b"`:    {"problem.yaml": modern + scored, group: "max_score: 1\nrequire_pass: secret/b", other: "max_score: 1"},
		`"RE" is no verdict`:               {"submissions/accepted/a.c": "", "submissions/submissions.yaml": "accepted: {permitted: [RE]}"},
		`"secret/c" is neither`:            {"submissions/accepted/a.c": "", "submissions/submissions.yaml": "accepted: {secret/c: {}}"},
	} {
		if _, err := read(t, "secret/a/1 secret/b/1", more); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSettingsAreInherited(t *testing.T) {
	p := mustRead(t, "sample/1 secret/a/1 secret/a/10 secret/a/2 secret/b/deep/1", files{
		"problem.yaml":                  "\uFEFF" + strings.ReplaceAll(modern+"constants: {eps: 1e-6}\nlimits:\n  memory: 64\n  time_limit: 0.5\n", "\n", "\r\n"),
		"data/secret/test_group.yaml":   "output_validator_args: [float_tolerance, '{{eps}}']\ninput_validator_args: {strict: [x, 1]}",
		"data/secret/b/test_group.yaml": "output_validator_args: []\nfull_feedback: true",
		"data/secret/a/2.yaml":          "output_validator_args: [case_sensitive]",
		"data/secret/a/3.ans":           "",
		"data/secret/a/my case.in":      "",
	})
	var got []string
	for _, c := range p.Cases {
		got = append(got, fmt.Sprint(c.Name, c.OutputArgsFor(""), c.InputArgs.For("strict.py"), c.InputArgs.For("other"), c.FullFeedback))
	}
	want := []string{
		"sample/1[] [] [] true",
		"secret/a/1[float_tolerance 1e-6] [x 1] [] false",
		"secret/a/10[float_tolerance 1e-6] [x 1] [] false",
		"secret/a/2[case_sensitive] [x 1] [] false",
		"secret/b/deep/1[] [x 1] [] true",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	if notes := strings.Join(p.Notes, "\n"); len(p.Notes) != 2 || !strings.Contains(notes, "3.ans") || !strings.Contains(notes, "my case.in") {
		t.Errorf("notes:\n%s", notes)
	}
	if l := p.Limits; l.Memory != 64<<20 || l.Time != time.Second/2 || l.TimeFor(501*time.Millisecond) != 2*time.Second {
		t.Errorf("limits %+v", l)
	}
}

func TestWhatHasNoEffectIsNamed(t *testing.T) {
	p := mustRead(t, "secret/a/1", files{"output-validator/v.py": "", "README.md": "", "data/secret/a/test_group.yaml": "max_score: 40"})
	if len(p.Notes) != 2 || !strings.Contains(p.Notes[0], "output-validator: not used") || !strings.Contains(p.Notes[1], `lacks "type: scoring"`) {
		t.Errorf("notes: %q", p.Notes)
	}
}

// scoreWithout scores a solution that fails the named cases.
func scoreWithout(t *testing.T, p *Package, failed string) Score {
	results := map[string]Result{}
	for _, c := range p.Cases {
		points, err := c.Points(nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		results[c.Name] = Result{!slices.Contains(strings.Fields(failed), c.Name), points}
	}
	return p.Scoring.Score(results)
}

func TestScoring(t *testing.T) {
	const a, b = "data/secret/a/", "data/secret/b/"
	for name, test := range map[string]struct {
		files  files
		points map[string]float64 // by the cases failed
	}{
		"no groups": {files{"problem.yaml": modern + scored}, map[string]float64{"": 100, "sample/1": 100, "secret/b/2": 80}},
		"groups": {files{"problem.yaml": modern + scored, a + "test_group.yaml": "max_score: 40", b + "test_group.yaml": "max_score: 60\nscore_aggregation: sum"},
			map[string]float64{"": 100, "secret/a/2": 60, "secret/b/1": 80}},
		"required in a chain": {files{"problem.yaml": modern + scored, a + "test_group.yaml": "max_score: 40\nrequire_pass: sample",
			b + "test_group.yaml": "max_score: 60\nscore_aggregation: min\nrequire_pass: [secret/a]"},
			map[string]float64{"": 100, "sample/1": 0, "secret/a/1": 0, "secret/b/3": 40}},
		"legacy defaults": {files{"problem.yaml": scored}, map[string]float64{"": 6, "secret/b/3": 0}},
		"legacy subtasks": {files{"problem.yaml": scored, "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
			"data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted",
			a + "testdata.yaml":         "on_reject: break\naccept_score: 30\ngrader_flags: min", b + "testdata.yaml": "accept_score: 10\ngrader_flags: always_accept"},
			map[string]float64{"": 60, "sample/1": 60, "secret/a/2": 30, "secret/b/1": 50}},
		"legacy break": {files{"problem.yaml": scored, "data/testdata.yaml": "grader_flags: always_accept"}, map[string]float64{"": 6, "secret/b/2": 4}},
		"draft": {files{"problem.yaml": modern + scored, a + "testdata.yaml": "scoring: {score: 30, aggregation: min}", b + "testdata.yaml": "scoring: {score: 5, aggregation: sum}"},
			map[string]float64{"": 45, "secret/a/1": 15, "secret/b/1": 40}},
	} {
		p := mustRead(t, "sample/1 secret/a/1 secret/a/2 secret/b/1 secret/b/2 secret/b/3", test.files)
		if p.Scoring.Max != test.points[""] {
			t.Errorf("%s: the most is %v", name, p.Scoring.Max)
		}
		for failed, want := range test.points {
			if got := scoreWithout(t, p, failed).Points; got != want {
				t.Errorf("%s: failing %q earns %v, want %v", name, failed, got, want)
			}
		}
	}
}

func TestPointsFromAValidator(t *testing.T) {
	c := mustRead(t, "secret/1 secret/2", files{"problem.yaml": modern + scored}).Cases[0]
	for _, test := range []struct {
		score, multiplier []byte
		want              float64 // -1 for an error
	}{
		{nil, nil, 50}, {[]byte("12.5\n"), nil, 12.5}, {nil, []byte(".5"), 25},
		{[]byte("51"), nil, -1}, {nil, []byte("1.1"), -1}, {[]byte("-1"), nil, -1}, {[]byte{}, nil, -1}, {[]byte("1"), []byte("1"), -1},
	} {
		if got, err := c.Points(test.score, test.multiplier); (err != nil) != (test.want < 0) || err == nil && got != test.want {
			t.Errorf("score %q, multiplier %q: got %v, %v", test.score, test.multiplier, got, err)
		}
	}
}

func TestDemands(t *testing.T) {
	const custom = "'*/{x,y}.c':\n  secret/a: {permitted: [AC]}\n  secret/b*: {required: [TLE]}\n"
	for _, test := range []struct {
		version, folder, yaml, verdicts string
		met                             bool
	}{
		{modern, "accepted", "", "AC AC", true},
		{modern, "accepted", "", "AC WA", false},
		{modern, "wrong_answer", "", "AC AC", false},
		{modern, "wrong_answer", "", "WA RTE", false},
		{modern, "time_limit_exceeded", "", "WA TLE", false},
		{"", "time_limit_exceeded", "", "WA TLE", true},
		{modern, "run_time_error", "", "WA RTE", false},
		{"", "run_time_error", "", "WA RTE", true},
		{modern, "brute_force", "", "RTE TLE", true},
		{modern, "time_limit_exceeded", "time_limit_exceeded: {permitted: [AC, WA, TLE]}", "WA TLE", true},
		{modern, "time_limit_exceeded", "time_limit_exceeded: {permitted: [AC, WA, TLE]}", "WA AC", false},
		{modern, "time_limit_exceeded", "time_limit_exceeded/*: {permitted: [AC, WA, TLE]}", "WA TLE", false},
		{modern, "rejected", custom, "AC TLE", true},
		{modern, "rejected", custom, "TLE TLE", false},
		{modern, "rejected", custom, "AC WA", false},
		{modern, "rejected", "rejected: {message: said}", "AC WA", true},
		{modern, "rejected", "rejected: {message: unsaid}", "AC WA", false},
	} {
		p := mustRead(t, "secret/a/1 secret/b/1", files{"problem.yaml": test.version, "submissions/" + test.folder + "/x.c": "", "submissions/submissions.yaml": test.yaml})
		var runs []Run
		for i, verdict := range strings.Fields(test.verdicts) {
			runs = append(runs, Run{p.Cases[i].Name, verdict, "it said so"})
		}
		if why := p.Submissions[0].Unmet(runs, nil, Score{}); (why == "") != test.met {
			t.Errorf("%+v: unmet %q", test, why)
		}
	}
}

func TestDemandsOnPoints(t *testing.T) {
	p := mustRead(t, "secret/a/1 secret/b/1", files{
		"problem.yaml": modern + scored, "data/secret/a/test_group.yaml": "max_score: 40", "data/secret/b/test_group.yaml": "max_score: 60",
		"submissions/own/x.c": "", "submissions/partially_accepted/x.c": "",
		"submissions/submissions.yaml": "own: {score: [30, 70], secret/a: {score: 40}}",
	})
	for failed, want := range map[string][2]bool{"": {}, "secret/b/1": {true, true}, "secret/a/1": {false, true}, "secret/a/1 secret/b/1": {}} {
		for i, sub := range p.Submissions {
			if why := sub.Unmet(nil, p.Scoring, scoreWithout(t, p, failed)); (why == "") != want[i] {
				t.Errorf("%s, failing %q: unmet %q", sub.Name, failed, why)
			}
		}
	}
}
