package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"puzzlelab/stdlib/display"
)

// A Style words reports for one terminal or pipe.
type Style display.Options

// verdict returns v, padded to a width and coloured if the terminal likes it.
func (st Style) verdict(v Verdict, width int) string {
	text := fmt.Sprintf("%-*s", width, v)
	switch {
	case !st.Color || v == NotRun:
		return text
	case v == Accepted:
		return "\x1b[32m" + text + "\x1b[0m"
	}
	return "\x1b[1;31m" + text + "\x1b[0m"
}

// Lines returns a function that gives the line for each outcome of a round.
func (st Style) Lines(round Round) func(Outcome) string {
	width := 0
	for _, c := range round.Cases {
		width = max(width, runewidth.StringWidth(oneLine(c.Name)))
	}
	return func(o Outcome) string {
		line := fmt.Sprintf("%s  %s  %8s  %8s  %s", st.verdict(o.Verdict, 3), runewidth.FillRight(oneLine(o.Case.Name), width),
			formatTime(o.Time), formatMemory(o.Memory), oneLine(o.Why))
		return strings.TrimRight(line, " ") + "\n"
	}
}

// Summary returns what follows the lines of a sheet: its smallest failure in
// full, and the total.
func (st Style) Summary(round Round, s Sheet) string {
	var b strings.Builder
	count := map[Verdict]int{}
	for _, o := range s.Outcomes {
		count[o.Verdict]++
	}
	if smallest := s.smallestFailure(func(Case) bool { return true }); smallest != nil {
		fmt.Fprintf(&b, "\n%s on %s: %s\n%s\n", st.verdict(smallest.Verdict, 0), oneLine(smallest.Case.Name), oneLine(smallest.Why), st.Evidence(*smallest))
	}
	if s.Score != nil {
		for i, g := range s.Score.Groups {
			fmt.Fprintf(&b, "%s: %s points\n", g.Name, outOf(g.Points, round.Scoring.Groups[i].Points))
		}
	}
	if s.Library != "" {
		fmt.Fprintf(&b, "it imports %s\n", s.Library)
	}
	total := s.Total()
	fmt.Fprintf(&b, "%s: passed %d of %d", st.verdict(total.Verdict, 0), total.Passed, len(s.Outcomes))
	for _, v := range []Verdict{WrongAnswer, TimeLimit, MemoryLimit, RuntimeError, JudgeError} {
		if count[v] > 0 {
			fmt.Fprintf(&b, ", %d %s", count[v], v)
		}
	}
	if count[NotRun] > 0 {
		fmt.Fprintf(&b, ", %d %s", count[NotRun], s.Outcomes[len(s.Outcomes)-1].Why)
	}
	if s.Score != nil {
		fmt.Fprintf(&b, "; %s points", outOf(s.Score.Points, round.Scoring.Max))
	}
	fmt.Fprintf(&b, "; at most %s", formatTime(total.Time))
	if total.Memory > 0 {
		fmt.Fprintf(&b, " and %s", formatMemory(total.Memory))
	}
	if s.Spared > 0 {
		fmt.Fprintf(&b, ", not counting the interpreter's own %s", formatMemory(s.Spared))
	}
	return b.String() + "\n"
}

// Heading returns the line that opens the report of a stress test's failure.
func (st Style) Heading(o Outcome, trial int, seed int64) string {
	return fmt.Sprintf("%s in trial %d of seed %d, shrunk: %s\n", st.verdict(o.Verdict, 0), trial, seed, oneLine(o.Why))
}

// Doubt returns a line about a failure that does not always recur, or "".
func (f Find) Doubt() string {
	const causes = "the solution may depend on chance, time, the order of a map or memory that it never set"
	switch f.Recurred {
	case f.Reruns:
		return ""
	case 0:
		return fmt.Sprintf("The failure did not recur when this input was run again: %s.\n", causes)
	}
	return fmt.Sprintf("The failure did not recur in %d of %d more runs on this input: %s.\n", f.Reruns-f.Recurred, f.Reruns, causes)
}

// maxPictureLines keeps a report within a screen.
const maxPictureLines = 20

// Evidence returns the picture of a failure, and its input beside both answers.
func (st Style) Evidence(o Outcome) string {
	var b strings.Builder
	if bare := o.draw(); bare != nil {
		picture := display.Render(*bare, display.Options(st)).Text
		if strings.Count(picture, "\n") < maxPictureLines {
			b.WriteString(picture + "\n")
		} else {
			fmt.Fprintln(&b, "(too large to draw here; 'puzzlelab show' draws any input)")
		}
	}
	const height = 12
	columns := [][]string{
		append([]string{"input"}, excerpt(o.Case.Input, height)...),
		append([]string{o.answerTitle()}, excerpt(o.Case.Answer, height)...),
	}
	if o.Output != "" {
		columns = append(columns, append([]string{"yours"}, excerpt(o.Output, height)...))
	}
	b.WriteString("\n" + sideBySide(columns))
	if strings.TrimSpace(o.Stderr) != "" {
		fmt.Fprintf(&b, "stderr\n%s\n", strings.Join(excerpt(o.Stderr, 6), "\n"))
	}
	return b.String()
}

// answerTitle names the answer of a case, which need not be the only right one
// if a validator has ruled.
func (o Outcome) answerTitle() string {
	if o.validated {
		return "jury's answer"
	}
	return "expected"
}

func sideBySide(columns [][]string) string {
	const maxWidth = 36
	var rows [][]string
	for c, lines := range columns {
		for r, line := range lines {
			if r == len(rows) {
				rows = append(rows, make([]string, len(columns)))
			}
			rows[r][c] = runewidth.Truncate(line, maxWidth, "...")
		}
	}
	return strings.Join(align(rows, "    ", nil), "\n") + "\n"
}

// align lays out rows as lines, with the columns in right set to the right.
func align(rows [][]string, gap string, right map[int]bool) []string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for c, cell := range row {
			widths[c] = max(widths[c], runewidth.StringWidth(cell))
		}
	}
	var lines []string
	for _, row := range rows {
		for c, cell := range row {
			row[c] = runewidth.FillRight(cell, widths[c])
			if right[c] {
				row[c] = runewidth.FillLeft(cell, widths[c])
			}
		}
		lines = append(lines, strings.TrimRight(strings.Join(row, gap), " "))
	}
	return lines
}

// Table returns a class's results, a line for each solution.
func (st Style) Table(round Round, sheets []Sheet) string {
	var remarks []string
	right, unjudged, spared := 0, 0, int64(0)
	for _, s := range sheets {
		t := s.Total()
		remark := t.Failure.Why
		switch t.Verdict {
		case Accepted:
			right++
		case NotRun, JudgeError:
			unjudged++
		}
		if t.Failure.wasRun() {
			remark = t.Failure.Case.Name + ": " + remark
		}
		if mark := "imports " + s.Library; s.Library != "" && !strings.Contains(remark, mark) {
			remark = strings.TrimSpace("[" + mark + "] " + remark)
		}
		remarks, spared = append(remarks, remark), max(spared, s.Spared)
	}
	table := st.table(round, sheets, "first failure", remarks)
	if spared > 0 {
		table += fmt.Sprintf("the memory of Go solutions leaves out the interpreter's own %s\n", formatMemory(spared))
	}
	table += fmt.Sprintf("%d of %d solutions passed every case", right, len(sheets))
	if unjudged > 0 {
		table += fmt.Sprintf("; %d not judged", unjudged)
	}
	return table + "\n"
}

// Trials returns the table of a package's own submissions.
func (st Style) Trials(round Round, trials []Trial) string {
	var sheets []Sheet
	var remarks []string
	met, skipped := 0, 0
	for _, t := range trials {
		remark := "yes"
		switch {
		case t.Skipped != "":
			remark = "skipped: " + t.Skipped
			skipped++
		case t.Unmet != "":
			remark = "NO: " + t.Unmet
		default:
			met++
		}
		sheets, remarks = append(sheets, t.Sheet), append(remarks, remark)
	}
	table := st.table(round, sheets, "as its folder says", remarks)
	table += fmt.Sprintf("%d of %d submissions got the verdict of their folder", met, len(trials)-skipped)
	if skipped > 0 {
		table += fmt.Sprintf("; %d skipped", skipped)
	}
	return table + "\n"
}

// table lays out a line for each sheet, with a last column of remarks.
func (st Style) table(round Round, sheets []Sheet, title string, remarks []string) string {
	const first = "verdict"
	rows := [][]string{slices.Concat([]string{"solution", "passed"}, pointsHeader(round), []string{"time", "memory", title})}
	verdicts := []string{first}
	for i, s := range sheets {
		t := s.Total()
		verdicts = append(verdicts, st.verdict(t.Verdict, len(first)))
		rows = append(rows, slices.Concat([]string{oneLine(s.Name), fmt.Sprintf("%d/%d", t.Passed, len(s.Outcomes))},
			pointsCells(round, s, "-"), []string{formatTime(t.Time), formatMemory(t.Memory), oneLine(remarks[i])}))
	}
	numbers := map[int]bool{}
	for column := 1; column < len(rows[0])-1; column++ {
		numbers[column] = true
	}
	var b strings.Builder
	for i, line := range align(rows, "  ", numbers) {
		fmt.Fprintf(&b, "%s  %s\n", verdicts[i], line)
	}
	return b.String()
}

// pointsHeader names the columns of points: the total, then each group's.
func pointsHeader(round Round) []string {
	if round.Scoring == nil {
		return nil
	}
	names := []string{"points"}
	for _, g := range round.Scoring.Groups {
		names = append(names, strings.TrimPrefix(g.Name, "secret/"))
	}
	return names
}

// pointsCells fills the columns of [pointsHeader].
func pointsCells(round Round, s Sheet, unknown string) []string {
	if s.Score == nil {
		return slices.Repeat([]string{unknown}, len(pointsHeader(round)))
	}
	cells := []string{formatPoints(s.Score.Points)}
	for _, g := range s.Score.Groups {
		cells = append(cells, formatPoints(g.Points))
	}
	return cells
}
