package joc10

import (
	"context"
	"errors"
	"fmt"
)

// Simulate plays a game under the [Standard] rules. If nobody reaches a
// treasure, the error is [ErrNoWinner], and the result still has everyone's fate.
func Simulate(g Game) (Result, error) { return Standard().Simulate(g) }

// SimulateContext is [Simulate], but gives up when ctx is cancelled.
func SimulateContext(ctx context.Context, g Game) (Result, error) {
	return Standard().SimulateContext(ctx, g)
}

// Simulate plays a game under these rules. A code to which they give no meaning
// is an error if a player enters its room before the game is won. With
// [ErrNoWinner] and [ErrStepLimit], the result says where everyone got to.
func (r Rules) Simulate(g Game) (Result, error) { return r.SimulateContext(context.Background(), g) }

// SimulateContext is [Rules.Simulate], but gives up when ctx is cancelled.
func (r Rules) SimulateContext(ctx context.Context, g Game) (Result, error) {
	if g.Players() == 0 {
		return Result{}, errors.New("joc10: the game is empty; get one from Load, Parse, New, Sample or Random")
	}
	if err := r.check(); err != nil {
		return Result{}, err
	}
	if r.FirstRoom > g.Rooms() {
		return Result{}, fmt.Errorf("joc10: Rules.FirstRoom is %d, but the rooms are 1 to %d", r.FirstRoom, g.Rooms())
	}
	race := &race{rules: r, game: g, ends: make([]Player, g.Players())}
	if r.hasHooks() {
		race.routes = make([][]hop, g.Players())
	}
	run := race.runApart
	if r.RoomsChange && r.hasHooks() {
		run = race.runTogether
	}
	err := run(ctx)
	if err != nil && !errors.Is(err, ErrStepLimit) {
		return Result{}, err
	}
	res := race.result()
	if err == nil && res.Winner == 0 {
		err = ErrNoWinner
	}
	return res, err
}

// A race is one play of a game.
type race struct {
	rules Rules
	game  Game
	ends  []Player // where each player's way ends, even if that is after the game
	last  int      // the game's last stage
	won   bool     // whether a treasure was found in it
	cut   bool     // whether the step limit ended the game
	// routes has each player's visits if there are hooks, so that they need not
	// be asked again. Other routes are read off the codes.
	routes [][]hop
}

type hop struct{ room, stage int }

// runApart follows each player alone.
func (r *race) runApart(ctx context.Context) error {
	w := walker{rules: &r.rules, record: r.routes != nil}
	var fault error
	faultStage := 0
	for i, row := range r.game.rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		end, err := w.walk(i+1, row, endless)
		if err != nil && (fault == nil || end.Stage < faultStage) {
			fault, faultStage = err, end.Stage
		}
		r.ends[i] = end
		if w.record {
			r.routes[i], w.route = w.route, nil
		}
		switch {
		case end.Fate == Won && (!r.won || end.Stage < r.last):
			r.won, r.last = true, end.Stage
		case !r.won:
			r.last = max(r.last, end.Stage)
		}
	}
	if fault != nil && (!r.won || faultStage < r.last) {
		return fault
	}
	return nil
}

// runTogether makes all visits in the order of the game, for hooks that may
// depend on it.
func (r *race) runTogether(ctx context.Context) error {
	q := r.startingLine()
	var stage []cursor
	for steps := 0; len(q) > 0; {
		if err := ctx.Err(); err != nil {
			return err
		}
		stage = q.popStage(stage[:0])
		r.last = stage[0].Stage
		for _, c := range stage {
			end := Player{c.Player, r.rules.fateIn(c.Code), c.Room, c.Stage}
			r.ends[c.Player-1] = end
			r.routes[c.Player-1] = append(r.routes[c.Player-1], hop{c.Room, c.Stage})
			r.won = r.won || end.Fate == Won
		}
		if r.won {
			return nil
		}
		for _, c := range stage {
			if c.Code == r.rules.Trap {
				continue
			}
			next, err := r.rules.follow(c.Visit, r.game.rows[c.Player-1])
			if err != nil {
				return err
			}
			q.push(cursor{Visit: next})
		}
		steps += len(stage)
		if steps >= r.rules.MaxSteps && len(q) > 0 {
			r.cut = true
			return fmt.Errorf("%w: nobody has won after %d rooms, in stage %d; raise Rules.MaxSteps if the game does end",
				ErrStepLimit, steps, r.last)
		}
	}
	return nil
}

func (r *race) result() Result {
	res := Result{Stage: r.last, Players: State{r.last, r}.Players(), race: r}
	for _, p := range res.Players {
		switch p.Fate {
		case Won:
			res.Winners = append(res.Winners, p.Number)
		case Trapped:
			res.Eliminated++
		}
	}
	res.Winner = r.rules.Ties.pick(res.Winners)
	if res.Winner != 0 {
		res.Room = res.Players[res.Winner-1].Room
	}
	return res
}

// pick returns the winner among those who found a treasure, or 0.
func (t Ties) pick(finders []int) int {
	switch {
	case len(finders) == 0 || len(finders) > 1 && t == NobodyWins:
		return 0
	case t == HighestWins:
		return finders[len(finders)-1]
	}
	return finders[0]
}

// playerAt returns a player's fate and place at the end of a stage.
func (r *race) playerAt(player, stage int) Player {
	end, stage := r.ends[player-1], min(stage, r.last)
	if end.Stage <= stage {
		if end.Fate == Trapped && r.rules.StopAtOnce && r.won && end.Stage == r.last {
			end.Fate = Walking
		}
		return end
	}
	p := Player{Number: player}
	for c := r.first(player); c.Stage <= stage; c, _ = r.next(c) {
		p.Room, p.Stage = c.Room, c.Stage
	}
	// A trace lets a loop show itself; the result looks ahead.
	if end.Fate == Loops && stage == r.last {
		p.Fate = Loops
	}
	return p
}
