package judge

import (
	"cmp"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"puzzlelab/puzzles/atomicfile"
	"puzzlelab/puzzles/scene/render"
	"puzzlelab/puzzles/textfile"
)

//go:embed feedback.html
var feedbackHTML string

// A page is what a student is told. Nothing is put in it that tells of a secret
// case more than its verdict, time and memory: a reason may quote the answer,
// and a solution can copy the input to its output or its stderr.
type page struct {
	Puzzle, Name, Total, Library string
	Refusal                      string // why it did not run
	Groups                       []string
	Failure                      *failurePanel
	OnlySecret                   bool // it fails, but on no case that may be shown
	Rows                         []pageRow
}

type pageRow struct {
	Verdict                 Verdict
	Name, Time, Memory, Why string
}

type failurePanel struct {
	Verdict                                    Verdict
	Name, Why, Hint                            string
	Picture                                    template.URL
	Input, AnswerTitle, Answer, Output, Stderr string
}

// FeedbackPath returns the page in dir for a solution: its path in the class's
// folder, with ".html" added. A command or a path elsewhere gives its last word.
func FeedbackPath(dir, name string, inClass bool) string {
	if !inClass {
		name = regexp.MustCompile(`[^\pL\d._-]+`).ReplaceAllString(filepath.Base(name), "-")
		name = strings.Trim(name[max(0, len(name)-100):], ".-")
	}
	if name == "" {
		name = "solution"
	}
	return filepath.Join(dir, name+".html")
}

// SaveFeedback writes the page for a sheet. It shows a secret case only if showSecret.
func (g Gradebook) SaveFeedback(path string, s Sheet, showSecret bool) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return textfile.PathError(filepath.Dir(path), err)
	}
	p := g.page(s, func(c Case) bool { return showSecret || !c.Secret })
	return atomicfile.Write(path, func(w io.Writer) error {
		return template.Must(template.New("feedback").Parse(feedbackHTML)).Execute(w, p)
	})
}

func (g Gradebook) page(s Sheet, mayShow func(Case) bool) page {
	total := s.Total()
	p := page{Puzzle: g.Judge.Task.Name, Name: oneLine(s.Name), Library: s.Library,
		Total: fmt.Sprintf("%s: passed %d of %d cases", total.Verdict, total.Passed, len(s.Outcomes))}
	if s.Score != nil {
		p.Total += fmt.Sprintf("; %s points", outOf(s.Score.Points, g.Round.Scoring.Max))
		for i, group := range s.Score.Groups {
			p.Groups = append(p.Groups, fmt.Sprintf("%s: %s points", group.Name, outOf(group.Points, g.Round.Scoring.Groups[i].Points)))
		}
	}
	if first := s.Outcomes[0]; !first.wasRun() {
		p.Refusal = strings.Join(excerpt(cmp.Or(first.Stderr, first.Why), 40), "\n")
		return p
	}
	for _, o := range s.Outcomes {
		why := o.Why
		if !mayShow(o.Case) && o.Verdict != TimeLimit && o.Verdict != MemoryLimit {
			why = o.teamMessage
		}
		p.Rows = append(p.Rows, pageRow{o.Verdict, oneLine(o.Case.Name), formatTime(o.Time), formatMemory(o.Memory), oneLine(why)})
	}
	if o := s.smallestFailure(mayShow); o != nil {
		p.Failure = newFailurePanel(*o)
	} else {
		p.OnlySecret = s.smallestFailure(func(Case) bool { return true }) != nil
	}
	return p
}

func newFailurePanel(o Outcome) *failurePanel {
	shown := func(text string) string { return strings.Join(excerpt(text, 60), "\n") }
	panel := &failurePanel{Verdict: o.Verdict, Name: oneLine(o.Case.Name), Why: oneLine(o.Why),
		Input: shown(o.Case.Input), AnswerTitle: o.answerTitle(), Answer: shown(o.Case.Answer), Output: shown(o.Output), Stderr: shown(o.Stderr)}
	if o.Case.test != nil {
		panel.Hint = o.Case.test.Hint
	}
	if picture := o.draw(); picture != nil {
		panel.Picture = template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(render.SVG(*picture)))
	}
	return panel
}
