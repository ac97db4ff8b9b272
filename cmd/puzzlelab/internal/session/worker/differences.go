package worker

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/session/effects"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// A differences follows a replay, and keeps the variables that may not be what
// they were the first time.
//
// A variable is in doubt once a statement that may change it was skipped, may go
// differently each time, or used a variable that is in doubt. Fingerprints then
// settle the question for the small variables that a cell names.
type differences struct {
	index   effects.Index
	doubts  map[string]wire.Difference // by name, which may also be a function's
	sharing map[string]*[]string       // for each variable, all that may share memory with it
	running []lingering
}

// A lingering is a statement whose goroutines ran beside later cells.
type lingering struct {
	effects.Statement
	cause string
	until int // the ID of the last such cell
}

// compare takes in a cell that has just been replayed or skipped. It returns the
// fingerprints of its variables as they are now.
func (w *worker) compare(j *job) map[string]string {
	d, c := &w.differences, j.Comparison
	if d.doubts == nil {
		d.doubts, d.sharing = map[string]wire.Difference{}, map[string]*[]string{}
	}
	statements, declared := d.index.Add(w.engine.Scope().Probe(w.asGo(j)))
	for _, name := range declared {
		delete(d.doubts, name)
		if c.Undeclared {
			d.doubts[name] = wire.Difference{Cause: c.Skipped}
		}
	}
	delete(d.doubts, effects.Streams)
	explained := false
	for _, s := range statements {
		cause := d.causeOfDoubt(s, c)
		d.apply(s, cause, s.End <= c.Finished)
		explained = explained || cause != ""
		if c.Until > j.ID && cause != "" {
			d.running = append(d.running, lingering{s, cause, c.Until})
		}
	}
	if c.OutputDiffers && !explained {
		for _, s := range statements {
			d.apply(s, c.Place+" printed something else", false)
		}
	}
	d.running = slices.DeleteFunc(d.running, func(l lingering) bool { return l.until < j.ID })
	for _, l := range d.running {
		d.apply(l.Statement, l.cause, false)
	}
	now := w.fingerprints(j.Source)
	d.settle(c, now)
	return now
}

// asGo returns the source of a cell. That of a :test names all that it may run.
func (w *worker) asGo(j *job) string {
	if _, isTest := j.TestArgs(); !isTest {
		return j.Source
	}
	uses := ""
	for _, d := range w.engine.Scope().Decls() {
		isRun := func(prefix string) bool { return strings.HasPrefix(d.Name, prefix) }
		if slices.ContainsFunc([]string{"Test", "Benchmark", "Example", "Fuzz"}, isRun) {
			uses += "_ = " + d.Name + ";"
		}
	}
	return "{" + uses + "}"
}

// causeOfDoubt says why a statement may not have done what it did before.
func (d *differences) causeOfDoubt(s effects.Statement, c *wire.Comparison) string {
	if c.Skipped != "" && s.End > c.Finished {
		return c.Skipped
	}
	for _, name := range slices.Sorted(maps.Keys(s.Uses)) {
		if doubt, ok := d.doubts[name]; ok {
			return doubt.Cause
		}
	}
	switch {
	case s.Varies != "":
		return c.Place + " " + s.Varies
	case s.ReadsFiles && c.FilesDiffer:
		return c.Place + " reads a file that may have changed"
	}
	return ""
}

// apply follows one statement. If there is a cause, it doubts what that changes.
func (d *differences) apply(s effects.Statement, cause string, finished bool) {
	if finished {
		for _, name := range s.Sets {
			delete(d.doubts, name)
			if s.Defines {
				d.unshare(name)
			}
		}
	}
	var shared []string
	for name, change := range s.Changes {
		if change.MayShare {
			shared = append(shared, name)
		}
	}
	d.share(shared)
	if cause == "" {
		return
	}
	for name := range s.Changes {
		d.doubts[name] = wire.Difference{Cause: cause}
		if !s.Defines || !slices.Contains(s.Sets, name) {
			d.doubtSharers(name, cause)
		}
	}
}

func (d *differences) doubtSharers(name, cause string) {
	if group := d.sharing[name]; group != nil {
		for _, other := range *group {
			if _, known := d.doubts[other]; !known {
				d.doubts[other] = wire.Difference{Cause: cause}
			}
		}
	}
}

// share joins the groups of some variables.
func (d *differences) share(names []string) {
	if len(names) < 2 {
		return
	}
	joined := new([]string)
	for _, name := range names {
		group := cmp.Or(d.sharing[name], &[]string{name})
		if group == joined {
			continue
		}
		for _, member := range *group {
			d.sharing[member], *joined = joined, append(*joined, member)
		}
	}
}

func (d *differences) unshare(name string) {
	if group := d.sharing[name]; group != nil {
		*group = slices.DeleteFunc(*group, func(member string) bool { return member == name })
		delete(d.sharing, name)
	}
}

// settle turns doubts into answers where there are fingerprints of both runs.
func (d *differences) settle(c *wire.Comparison, now map[string]string) {
	for name, after := range now {
		doubt, doubted := d.doubts[name]
		switch before, ok := c.Fingerprints[name]; {
		case !ok:
		case before != after:
			cause := cmp.Or(doubt.Cause, c.Skipped, c.Place+" went differently")
			d.doubts[name] = wire.Difference{Cause: cause, Certain: true}
			if !doubted {
				d.doubtSharers(name, cause)
			}
		}
	}
	for name, after := range now {
		if after == c.Fingerprints[name] && !strings.HasSuffix(after, partialMark) {
			delete(d.doubts, name)
		}
	}
}

// differingVariables returns the doubts that concern variables which exist.
func (w *worker) differingVariables() map[string]wire.Difference {
	found := maps.Clone(w.differences.doubts)
	maps.DeleteFunc(found, func(name string, _ wire.Difference) bool {
		_, exists := w.engine.Variable(name)
		return !exists
	})
	return found
}
