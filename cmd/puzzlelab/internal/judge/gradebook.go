package judge

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"regexp"
	"strconv"
)

// WriteCSV writes a row for each sheet: its total, then each case's verdict.
// All sheets must be of one round.
func WriteCSV(w io.Writer, sheets []Sheet) error {
	header := []string{"solution", "verdict", "passed", "cases", "time_ms", "memory_kb", "failed_case", "reason"}
	for _, o := range sheets[0].Outcomes {
		header = append(header, asText(o.Case.Name))
	}
	rows := [][]string{header}
	for _, s := range sheets {
		t := s.Total()
		row := []string{asText(s.Name), stored(t.Verdict), strconv.Itoa(t.Passed), strconv.Itoa(len(s.Outcomes)),
			measured(milliseconds(t.Time)), measured(t.Memory >> 10), asText(t.Failure.Case.Name), asText(t.Failure.Why)}
		for _, o := range s.Outcomes {
			row = append(row, stored(o.Verdict))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// asText puts an apostrophe before whatever a spreadsheet would take for a
// formula. Where lists are divided by semicolons, one of those starts a cell too.
func asText(s string) string {
	return regexp.MustCompile(`(^|;)([\s\pZ"]*[-=+@－＝＋＠])`).ReplaceAllString(oneLine(s), "$1'$2")
}

// stored returns a verdict as a file holds it: empty for a case that was not run.
func stored(v Verdict) string {
	if v == NotRun {
		return ""
	}
	return string(v)
}

func measured(n int64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatInt(n, 10)
}

// gradebookVersion rises when a field of the JSON changes its meaning or goes.
const gradebookVersion = 1

// WriteJSON writes the judge's terms and every outcome of the sheets.
func (j *Judge) WriteJSON(w io.Writer, sheets []Sheet) error {
	type run struct {
		Name     string `json:"name"`
		Verdict  string `json:"verdict"`
		TimeMS   int64  `json:"time_ms,omitempty"`
		MemoryKB int64  `json:"memory_kb,omitempty"`
		Reason   string `json:"reason,omitempty"`
	}
	type solution struct {
		run
		Passed int   `json:"passed"`
		Cases  []run `json:"cases"`
	}
	book := struct {
		Version       int        `json:"version"`
		Puzzle        string     `json:"puzzle"`
		TimeLimitMS   int64      `json:"time_limit_ms"`
		MemoryLimitKB int64      `json:"memory_limit_kb"`
		Solutions     []solution `json:"solutions"`
	}{gradebookVersion, j.Task.Name, milliseconds(j.Limits.Time), j.Limits.Memory >> 10, nil}
	for _, s := range sheets {
		t := s.Total()
		entry := solution{run: run{s.Name, stored(t.Verdict), milliseconds(t.Time), t.Memory >> 10, t.Failure.Why}, Passed: t.Passed}
		for _, o := range s.Outcomes {
			entry.Cases = append(entry.Cases, run{o.Case.Name, stored(o.Verdict), milliseconds(o.Time), o.Memory >> 10, o.Why})
		}
		book.Solutions = append(book.Solutions, entry)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(book)
}
