package judge

import (
	"fmt"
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

// Line returns the line for one outcome of a round.
func (st Style) Line(round Round, o Outcome) string {
	width := 0
	for _, c := range round.Cases {
		width = max(width, runewidth.StringWidth(oneLine(c.Name)))
	}
	line := fmt.Sprintf("%s  %s  %8s  %8s  %s", st.verdict(o.Verdict, 3), runewidth.FillRight(oneLine(o.Case.Name), width),
		formatTime(o.Time), formatMemory(o.Memory), oneLine(o.Why))
	return strings.TrimRight(line, " ") + "\n"
}

// Summary returns what follows the lines of a sheet: its smallest failure in
// full, and the total.
func (st Style) Summary(s Sheet) string {
	var b strings.Builder
	var smallest *Outcome
	count := map[Verdict]int{}
	for _, o := range s.Outcomes {
		count[o.Verdict]++
		if o.Verdict != Accepted && o.Verdict != NotRun && (smallest == nil || len(o.Case.Input) < len(smallest.Case.Input)) {
			smallest = &o
		}
	}
	if smallest != nil {
		fmt.Fprintf(&b, "\n%s on %s: %s\n%s\n", st.verdict(smallest.Verdict, 0), oneLine(smallest.Case.Name), oneLine(smallest.Why), st.Evidence(*smallest))
	}
	total := s.Total()
	fmt.Fprintf(&b, "%s: passed %d of %d", st.verdict(total.Verdict, 0), total.Passed, len(s.Outcomes))
	for _, v := range []Verdict{WrongAnswer, TimeLimit, MemoryLimit, RuntimeError} {
		if count[v] > 0 {
			fmt.Fprintf(&b, ", %d %s", count[v], v)
		}
	}
	if count[NotRun] > 0 {
		fmt.Fprintf(&b, ", %d %s", count[NotRun], s.Outcomes[len(s.Outcomes)-1].Why)
	}
	fmt.Fprintf(&b, "; at most %s", formatTime(total.Time))
	if total.Memory > 0 {
		fmt.Fprintf(&b, " and %s", formatMemory(total.Memory))
	}
	return b.String() + "\n"
}

// Heading returns the line that opens the report of a stress test's failure.
func (st Style) Heading(o Outcome, trial int, seed int64) string {
	return fmt.Sprintf("%s in trial %d of seed %d, shrunk: %s\n", st.verdict(o.Verdict, 0), trial, seed, oneLine(o.Why))
}

// maxPictureLines keeps a report within a screen.
const maxPictureLines = 20

// Evidence returns the picture of a failure, and its input beside both answers.
func (st Style) Evidence(o Outcome) string {
	var b strings.Builder
	if o.Picture != nil {
		// The reason and the right answer are given already.
		bare := o.Picture.Draw()
		bare.Title, bare.Caption = "", ""
		picture := display.Render(bare, display.Options(st)).Text
		if strings.Count(picture, "\n") < maxPictureLines {
			b.WriteString(picture + "\n")
		} else {
			fmt.Fprintln(&b, "(too large to draw here; 'puzzlelab show' draws any input)")
		}
	}
	const height = 12
	columns := [][]string{
		append([]string{"input"}, excerpt(o.Case.Input, height)...),
		append([]string{"expected"}, excerpt(o.Case.Answer, height)...),
	}
	if o.Output != "" {
		columns = append(columns, append([]string{"yours"}, excerpt(o.Output, height)...))
	}
	b.WriteString("\n" + sideBySide(columns))
	if strings.TrimSpace(o.Stderr) != "" && o.Verdict != WrongAnswer {
		fmt.Fprintf(&b, "stderr\n%s\n", strings.Join(excerpt(o.Stderr, 6), "\n"))
	}
	return b.String()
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
			if row[c] = runewidth.FillRight(cell, widths[c]); right[c] {
				row[c] = runewidth.FillLeft(cell, widths[c])
			}
		}
		lines = append(lines, strings.TrimRight(strings.Join(row, gap), " "))
	}
	return lines
}

// Table returns a class's results, a line for each solution.
func (st Style) Table(sheets []Sheet) string {
	const first = "verdict"
	rows := [][]string{{"solution", "passed", "time", "memory", "first failure"}}
	verdicts := []string{first}
	right := 0
	for _, s := range sheets {
		t := s.Total()
		failure := t.Failure.Why
		if t.Verdict == Accepted {
			right++
		} else if t.Failure.Time > 0 {
			failure = t.Failure.Case.Name + ": " + failure
		}
		verdicts = append(verdicts, st.verdict(t.Verdict, len(first)))
		rows = append(rows, []string{oneLine(s.Name), fmt.Sprintf("%d/%d", t.Passed, len(s.Outcomes)),
			formatTime(t.Time), formatMemory(t.Memory), oneLine(failure)})
	}
	var b strings.Builder
	for i, line := range align(rows, "  ", map[int]bool{1: true, 2: true, 3: true}) {
		fmt.Fprintf(&b, "%s  %s\n", verdicts[i], line)
	}
	fmt.Fprintf(&b, "%d of %d solutions passed every case\n", right, len(sheets))
	return b.String()
}
