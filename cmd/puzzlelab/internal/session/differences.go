package session

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// compare has the worker follow what a cell's replay, or the lack of one, means
// for the variables. It reports whether the worker survived.
func (p *replay) compare(ctx context.Context, r record, c wire.Comparison) (alive bool) {
	if r.incomparable {
		p.warn("warning:", r, "its values could not be compared, and may differ")
		return true
	}
	c.Place, c.Fingerprints, c.Until = r.place(), r.Fingerprints, r.Until
	if r.lastReplay != nil {
		c.Fingerprints = r.lastReplay
	}
	if r.Running {
		c.Until = math.MaxInt
	}
	job := &wire.Job{Op: wire.Compare, ID: r.ID, Source: r.Recording.WithInterventions(r.Source), Comparison: &c}
	done, started := p.worker.do(context.WithoutCancel(ctx), job, nil, p.note)
	if done == nil {
		// Its text may be what crashed the checker in the first place.
		p.culprit = started && !p.worker.deathReported.Load()
		p.session.log.update(r.ID, func(r *record) { r.incomparable = p.culprit })
		return false
	}
	if done.Failure != nil {
		p.warn("warning:", r, "its values could not be compared, and may differ: "+done.Failure.Message)
	}
	p.fingerprints[r.ID] = done.Fingerprints
	return true
}

// listDifferences adds a warning for each reason why variables differ or may.
func (p *replay) listDifferences(ctx context.Context) (alive bool) {
	done, _ := p.worker.do(context.WithoutCancel(ctx), &wire.Job{Op: wire.Differences}, nil, p.note)
	if done == nil {
		return false
	}
	names := map[wire.Difference][]string{}
	for name, difference := range done.Differences {
		names[difference] = append(names[difference], name)
	}
	heading := func(d wire.Difference) string {
		if d.Certain {
			return "differs from before"
		}
		return "may differ from before"
	}
	for _, d := range slices.SortedFunc(maps.Keys(names), func(a, b wire.Difference) int {
		return cmp.Or(cmp.Compare(heading(a), heading(b)), cmp.Compare(a.Cause, b.Cause))
	}) {
		slices.Sort(names[d])
		p.warnings = append(p.warnings, fmt.Sprintf("%s: %s\n    because %s", heading(d), strings.Join(names[d], ", "), d.Cause))
	}
	return true
}
