// A contest scoreboard from a stream of JSON submissions.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"text/tabwriter"
	"time"
)

type Minutes time.Duration

func (m *Minutes) UnmarshalJSON(b []byte) error {
	var s string
	if err := json.Unmarshal(b, &s); err != nil {
		return err
	}
	d, err := time.ParseDuration(s)
	*m = Minutes(d)
	return err
}

type Row struct {
	Team    string   `json:"team"`
	Solved  []string `json:"solved,omitempty"`
	Penalty int      `json:"penalty"`
	tries   map[string]int
}

func main() {
	rows := map[string]*Row{}
	for dec := json.NewDecoder(os.Stdin); ; {
		var s struct {
			Team, Task string
			At         Minutes
			OK         *bool
		}
		var wrong *json.UnmarshalTypeError
		if err := dec.Decode(&s); err == io.EOF {
			break
		} else if errors.As(err, &wrong) {
			fmt.Println("skipped:", wrong.Field, wrong.Type)
			continue
		} else if err != nil {
			fmt.Println("skipped:", err)
			continue
		}
		if rows[s.Team] == nil {
			rows[s.Team] = &Row{Team: s.Team, tries: map[string]int{}}
		}
		switch r := rows[s.Team]; {
		case s.OK == nil || slices.Contains(r.Solved, s.Task):
		case *s.OK:
			r.Solved = append(r.Solved, s.Task)
			r.Penalty += int(time.Duration(s.At).Minutes()) + 20*r.tries[s.Task]
		default:
			r.tries[s.Task]++
		}
	}
	table := slices.SortedFunc(maps.Values(rows), func(a, b *Row) int {
		if d := len(b.Solved) - len(a.Solved); d != 0 {
			return d
		}
		return a.Penalty - b.Penalty
	})
	w := tabwriter.NewWriter(os.Stdout, 0, 8, 2, '.', 0)
	for i, r := range table {
		fmt.Fprintf(w, "%d\t%s\t%v\t%d\n", i+1, r.Team, r.Solved, r.Penalty)
	}
	w.Flush()
	json.NewEncoder(os.Stdout).Encode(table)
}
