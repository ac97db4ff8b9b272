package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/cmd/puzzlelab/internal/session/store"
	"puzzlelab/stdlib/display"
)

// ErrNoJournal reports that there is no session to resume.
var ErrNoJournal = errors.New("no earlier session has been recorded")

// An Earlier is a session that can be resumed.
type Earlier struct {
	Active time.Time // when it last ran a cell
	Dir    string    // the folder of its last cell
	Cells  []string  // the first line of each
	Piped  bool
	Open   bool // it is still running

	file      store.File
	holdsWork bool
}

// ListEarlier returns the sessions that are journalled in dir, the most wanted
// first. Those in which nothing was declared are listed only if there is no other.
// The error tells of journals that cannot be read, and may come with a list.
func ListEarlier(dir string) ([]Earlier, error) {
	described := map[store.File]Earlier{}
	files, err := store.List(dir, func(f store.File, lines []record) bool {
		cells := recordsOf(lines)
		e := Earlier{
			Active: f.Written, Piped: f.Kind == store.Piped || f.Kind == store.Finished, Open: f.InUse,
			file: f, holdsWork: holdsWork(cells),
		}
		for _, r := range cells {
			e.Dir, e.Cells = display.Inert(r.Dir), append(e.Cells, r.firstLine())
		}
		described[f] = e
		return e.holdsWork
	})
	var list []Earlier
	for _, f := range files {
		if e := described[f]; len(e.Cells) > 0 {
			list = append(list, e)
		}
	}
	if slices.ContainsFunc(list, func(e Earlier) bool { return e.holdsWork }) {
		list = slices.DeleteFunc(list, func(e Earlier) bool { return !e.holdsWork })
	}
	slices.SortStableFunc(list, func(a, b Earlier) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), a.file.Kind.Compare(b.file.Kind))
	})
	return list, err
}

// rank orders the list: sessions that have ended, then open ones, then finished piped runs.
func (e Earlier) rank() int {
	switch {
	case e.file.Kind == store.Finished:
		return 2
	case e.Open:
		return 1
	}
	return 0
}

// recordsOf returns the cells that the lines of a journal leave.
func recordsOf(lines []record) []record {
	var l log
	for _, line := range lines {
		l.apply(line)
	}
	return l.cells
}

func holdsWork(cells []record) bool {
	return slices.ContainsFunc(cells, func(r record) bool { return len(source.Declared(r.Source)) > 0 })
}

// Resume rebuilds the state of a session in Options.JournalDir, and tells c what
// came back. The number is its place in [ListEarlier], from 1. Call it before the
// first cell.
func (s *Session) Resume(ctx context.Context, number int, c Client) error {
	s.turn.Lock()
	defer s.turn.Unlock()
	var err error
	store.Choosing(s.options.JournalDir, func() { err = s.takeOver(number, c) })
	if err != nil {
		return err
	}
	s.mu.Lock()
	for _, r := range s.log.records() {
		if r.Number > s.count && r.Name == numbered(r.Number) {
			s.history = append(s.history, Entry{r.Number, r.Source})
		}
		s.count = max(s.count, r.Number)
	}
	s.mu.Unlock()
	s.restore(ctx, c)
	return nil
}

// takeOver copies the cells of an earlier session into the log.
func (s *Session) takeOver(number int, c Client) error {
	list, unreadable := ListEarlier(s.options.JournalDir)
	switch {
	case len(list) == 0:
		return cmp.Or(unreadable, ErrNoJournal)
	case number > len(list):
		return fmt.Errorf(`there is no session %d; "puzzlelab sessions" lists %d`, number, len(list))
	case unreadable != nil:
		c.note("warning: %s", display.Inert(unreadable.Error()))
	}
	chosen := list[number-1]
	lines, err := store.Read[record](chosen.file)
	if err != nil {
		return err
	}
	if len(list) > 1 {
		c.note(`resuming the session of %s in %s; "puzzlelab sessions" lists the others`, chosen.Active.Format(TimeLayout), chosen.Dir)
	}
	s.log.resume(chosen.file, lines)
	return nil
}

// TimeLayout is how the time of an earlier session is shown.
const TimeLayout = "2006-01-02 15:04"
