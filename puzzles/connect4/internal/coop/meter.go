package coop

import "context"

// pollEvery is how many positions pass between looks at the context.
const pollEvery = 256

// A Meter counts the positions that a search examines, and stops it when they
// run out or the context ends.
type Meter struct {
	ctx       context.Context
	most      int
	positions int
	stopped   bool
	byDepth   []Round
	recorded  int // positions already in byDepth
}

// A Round is the search for a win of one length.
type Round struct {
	Depth, Positions int
}

// NewMeter returns a meter that allows most positions.
func NewMeter(ctx context.Context, most int) Meter {
	return Meter{ctx: ctx, most: most, stopped: ctx.Err() != nil}
}

// Visit counts a position and reports whether the search may go on.
func (m *Meter) Visit() bool {
	m.positions++
	if m.positions > m.most || m.positions%pollEvery == 0 {
		m.poll()
	}
	return !m.stopped
}

func (m *Meter) poll() {
	m.stopped = m.stopped || m.positions > m.most || m.ctx.Err() != nil
}

// Stopped reports whether the search was cut short, so that its failure proves nothing.
func (m *Meter) Stopped() bool { return m.stopped }

// EndRound charges the positions since the last round to a depth.
func (m *Meter) EndRound(depth int) {
	m.byDepth = append(m.byDepth, Round{depth, m.positions - m.recorded})
	m.recorded = m.positions
}

// Rounds returns the rounds so far.
func (m *Meter) Rounds() []Round { return m.byDepth }

// Positions returns how many positions have been counted.
func (m *Meter) Positions() int { return m.positions }
