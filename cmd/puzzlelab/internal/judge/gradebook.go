package judge

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"puzzlelab/puzzles/atomicfile"
)

// A Gradebook is the sheets of one round.
type Gradebook struct {
	Judge  *Judge
	Round  Round
	Sheets []Sheet
}

// Write writes the gradebook in a format, "csv" or "json".
func (g Gradebook) Write(w io.Writer, format string) error {
	if format == "csv" {
		return g.writeCSV(w)
	}
	return g.writeJSON(w)
}

// GradebookFormat returns the format that a file's ending names, and whether
// there is one.
func GradebookFormat(path string) (string, bool) {
	format := strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), ".")
	return format, format == "csv" || format == "json"
}

// Save writes the gradebook to a file, in the format that its ending names.
func (g Gradebook) Save(path string) error {
	var file bytes.Buffer
	format, _ := GradebookFormat(path)
	if err := g.Write(&file, format); err != nil {
		return err
	}
	data := file.Bytes()
	// Without the mark, Excel misreads the letters of names such as Ștefan.
	if format == "csv" && bytes.ContainsFunc(data, func(r rune) bool { return r > 127 }) {
		data = append([]byte("\uFEFF"), data...)
	}
	return atomicfile.WriteFile(path, data)
}

// writeCSV writes a row for each sheet: its total, then each case's verdict. The
// columns that only some rounds have come last, so that the others keep their place.
func (g Gradebook) writeCSV(w io.Writer) error {
	sheets := g.Sheets
	header := []string{"solution", "verdict", "passed", "cases", "time_ms", "memory_kb", "failed_case", "reason"}
	for _, c := range g.Round.Cases {
		header = append(header, asText(c.Name))
	}
	for i, name := range pointsHeader(g.Round) {
		if i > 0 {
			name = "points_" + name
		}
		header = append(header, name)
	}
	anyLibrary := slices.ContainsFunc(sheets, func(s Sheet) bool { return s.Library != "" })
	if anyLibrary {
		header = append(header, "library")
	}
	rows := [][]string{header}
	for _, s := range sheets {
		t := s.Total()
		row := []string{asText(s.Name), stored(t.Verdict), strconv.Itoa(t.Passed), strconv.Itoa(len(s.Outcomes)),
			measured(milliseconds(t.Time)), measured(t.Memory >> 10), asText(t.Failure.Case.Name), asText(t.Failure.Why)}
		for _, o := range s.Outcomes {
			row = append(row, stored(o.Verdict))
		}
		row = append(row, pointsCells(g.Round, s, "")...)
		if anyLibrary {
			row = append(row, s.Library)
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

// finite returns nil for points that JSON cannot hold.
func finite(points float64) *float64 {
	if math.IsInf(points, 0) || math.IsNaN(points) {
		return nil
	}
	return new(roundPoints(points))
}

// gradebookVersion rises when a field of the JSON changes its meaning or goes.
const gradebookVersion = 1

// writeJSON writes the judge's terms and every outcome of the sheets.
func (g Gradebook) writeJSON(w io.Writer) error {
	j := g.Judge
	type run struct {
		Name     string `json:"name"`
		Verdict  string `json:"verdict"`
		TimeMS   int64  `json:"time_ms,omitempty"`
		MemoryKB int64  `json:"memory_kb,omitempty"`
		Reason   string `json:"reason,omitempty"`
	}
	type groupPoints struct {
		Name   string   `json:"name"`
		Points float64  `json:"points"`
		Max    *float64 `json:"max_points,omitempty"`
	}
	type solution struct {
		run
		Passed  int           `json:"passed"`
		Points  *float64      `json:"points,omitempty"`
		Groups  []groupPoints `json:"groups,omitempty"`
		Library string        `json:"library,omitempty"`
		Cases   []run         `json:"cases"`
	}
	book := struct {
		Version       int        `json:"version"`
		Puzzle        string     `json:"puzzle"`
		TimeLimitMS   int64      `json:"time_limit_ms"`
		MemoryLimitKB int64      `json:"memory_limit_kb"`
		MaxPoints     *float64   `json:"max_points,omitempty"`
		Solutions     []solution `json:"solutions"`
	}{gradebookVersion, j.Task.Name, milliseconds(j.Limits.Time), j.Limits.Memory >> 10, nil, nil}
	if g.Round.Scoring != nil {
		book.MaxPoints = finite(g.Round.Scoring.Max)
	}
	for _, s := range g.Sheets {
		t := s.Total()
		entry := solution{run: run{s.Name, stored(t.Verdict), milliseconds(t.Time), t.Memory >> 10, t.Failure.Why}, Passed: t.Passed, Library: s.Library}
		if s.Score != nil {
			entry.Points = finite(s.Score.Points)
			for i, group := range s.Score.Groups {
				entry.Groups = append(entry.Groups, groupPoints{group.Name, roundPoints(group.Points), finite(g.Round.Scoring.Groups[i].Points)})
			}
		}
		for _, o := range s.Outcomes {
			entry.Cases = append(entry.Cases, run{o.Case.Name, stored(o.Verdict), milliseconds(o.Time), o.Memory >> 10, o.Why})
		}
		book.Solutions = append(book.Solutions, entry)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(book)
}
