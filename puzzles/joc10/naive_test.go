package joc10_test

import (
	"slices"

	"puzzlelab/puzzles/joc10"
)

// A runner is a player of the naive game, who counts down every stage of a wait.
type runner struct {
	joc10.Player
	route      []joc10.Visit
	next, wait int
	lost       bool // the latest room has no proper exit
}

// An outcome is what the two implementations must agree on.
type outcome struct {
	Winner, Room, Stage, Eliminated int
	Winners                         []int
	Players                         []joc10.Player
	Routes                          [][]joc10.Visit
}

func outcomeOf(res joc10.Result) outcome {
	o := outcome{res.Winner, res.Room, res.Stage, res.Eliminated, res.Winners, res.Players, nil}
	for _, p := range res.Players {
		o.Routes = append(o.Routes, res.Route(p.Number))
	}
	return o
}

// playStage lets a runner wait or enter a room.
func (p *runner) playStage(r joc10.Rules, g joc10.Game, stage int) {
	if p.Fate != joc10.Walking || p.lost {
		return
	}
	if p.wait > 0 {
		p.wait--
		return
	}
	v := joc10.Visit{Player: p.Number, Room: p.next, Code: g.Code(p.Number, p.next), Stage: stage}
	again := slices.ContainsFunc(p.route, func(old joc10.Visit) bool { return old.Room == v.Room })
	p.route, p.Room, p.Stage = append(p.route, v), v.Room, stage
	switch {
	case v.Code == r.Treasure:
		p.Fate = joc10.Won
	case v.Code == r.Trap:
		p.Fate = joc10.Trapped
	case again && !r.RoomsChange:
		p.Fate = joc10.Loops
	default:
		p.next, p.wait = v.Code/r.Base, v.Code%r.Base
		if r.Decode != nil {
			p.next, p.wait = r.Decode(v)
		}
		if r.Penalty != nil {
			p.wait = r.Penalty(v, p.wait)
		}
		p.lost = p.next < 1 || p.next > g.Rooms() || p.wait < 0
	}
}

// playNaively plays all players together, one stage at a time. The second
// result is "bad code", "step limit" or "".
func playNaively(r joc10.Rules, g joc10.Game) (o outcome, failure string) {
	runners := make([]runner, g.Players())
	for i := range runners {
		runners[i] = runner{Player: joc10.Player{Number: i + 1}, next: r.FirstRoom}
	}
	for walking := true; walking && o.Winners == nil && failure == ""; {
		o.Stage++
		walking = false
		steps, lost := 0, false
		for i := range runners {
			p := &runners[i]
			p.playStage(r, g, o.Stage)
			if p.Fate == joc10.Won {
				o.Winners = append(o.Winners, p.Number)
			}
			walking, lost, steps = walking || p.Fate == joc10.Walking, lost || p.lost, steps+len(p.route)
		}
		switch {
		case o.Winners != nil:
		case lost:
			return outcome{}, "bad code"
		case r.RoomsChange && walking && steps >= r.MaxSteps:
			failure = "step limit"
		}
	}
	for _, p := range runners {
		final, future := p.Player, p
		for stage := o.Stage + 1; !r.RoomsChange && future.Fate == joc10.Walking && !future.lost; stage++ {
			future.playStage(r, g, stage)
		}
		if future.Fate == joc10.Loops {
			final.Fate = joc10.Loops
		}
		if final.Fate == joc10.Trapped && r.StopAtOnce && o.Winners != nil && final.Stage == o.Stage {
			final.Fate = joc10.Walking
		}
		if final.Fate == joc10.Trapped {
			o.Eliminated++
		}
		o.Players, o.Routes = append(o.Players, final), append(o.Routes, p.route)
	}
	if len(o.Winners) == 1 || len(o.Winners) > 1 && r.Ties != joc10.NobodyWins {
		o.Winner = slices.Min(o.Winners)
		if r.Ties == joc10.HighestWins {
			o.Winner = slices.Max(o.Winners)
		}
		o.Room = runners[o.Winner-1].Room
	}
	return o, failure
}
