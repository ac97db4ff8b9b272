package rama

import (
	"context"
	"fmt"
)

// A game is one play of a world. It makes the steps on which something may
// happen one at a time, and leaps over the quiet stretches between them.
type game struct {
	rules Rules
	world World
	trail trail
	pantry
	worm

	move   int  // the number of the current move
	before worm // at the beginning of that move
	ending Ending
	fatal  Cell
	err    error

	// What the hooks and the steering said, so that a trace can tell the same
	// game again without asking them.
	growths []int
	effects []Effect
	steered []Direction

	ctx      context.Context
	polls    int
	meetings int
	tell     *narrator // nil unless this is a trace
}

// A worm is the part of a game that a refused step or move takes back.
type worm struct {
	head    Cell
	heading Direction // of the latest step; 0 before the first
	steps   int
	length  int
	eaten   int
}

// newGame returns a game of the world's moves or, if food is not nil, one that
// is steered towards that food.
func newGame(ctx context.Context, r Rules, w World, food []Cell) *game {
	r.OpenNorthWest = r.OpenNorthWest && !r.Wrap
	g := &game{rules: r, world: w, ctx: ctx, worm: worm{head: w.start, length: r.FirstLength}}
	g.trail.surface = surface{w.rows, w.cols, r.Wrap}
	g.trail.runs = append(make([]run, 0, len(w.moves)+1), run{w.start, 0, North})
	g.stock(food)
	return g
}

func (g *game) over() bool { return g.ending != Playing || g.err != nil }

func (g *game) state() State {
	return State{
		Length: g.length, Head: g.head, Tail: g.trail.at(max(0, g.steps-g.length+1)),
		Ending: g.ending, Fatal: g.fatal, Move: g.move, Steps: g.steps, Eaten: g.eaten,
		game: g,
	}
}

// begin settles what happens before the first move.
func (g *game) begin() {
	g.before = g.worm
	if !g.rules.SafeStart && g.world.IsObstacle(g.head) && g.meet(g.head) == Kill {
		g.die(HitObstacle, g.head, g.worm)
	}
	g.settle()
	g.tell.began()
}

// play makes one move.
func (g *game) play(m Move) {
	g.move++
	g.before = g.worm
	g.tell.setOut(m)
	if g.rules.GrowFirst && !g.steering {
		g.growFor(g.move - 1)
	}
	if m.Distance == 0 {
		g.stay()
		return
	}
	dir, left := m.Dir, m.Distance
	bites := g.bitesGoing(dir)
	edges := 0 // crossed since anything last happened
	for left > 0 && g.poll() {
		quiet := 0
		if !g.tell.everyStep() && left > 1 {
			if edges >= 2 {
				// A whole lap of the torus was uneventful, so all later ones are.
				quiet = (left - 1) - (left-1)%g.trail.lap(dir)
			}
			if quiet == 0 {
				quiet = g.quiet(dir, left-1, bites)
			}
		}
		g.crawl(dir, quiet)
		left -= quiet
		g.tell.leapt(dir, quiet)

		next := g.trail.move(g.head, dir, 1)
		if next != g.head.Step(dir) {
			edges++
		}
		if g.offBoard(next) {
			g.stepInto(LeftBoard, dir)
			return
		}
		if (left == 1 || !g.rules.JumpObstacles) && g.world.IsObstacle(next) {
			edges = 0
			switch effect := g.meet(next); effect {
			case Pass:
			case Kill:
				g.stepInto(HitObstacle, dir)
				return
			case Halt:
				g.tell.repelled(effect, next, dir)
				return
			default:
				dir = effect.turn(dir)
				bites = g.bitesGoing(dir)
				g.tell.repelled(effect, next, dir)
				continue
			}
		}
		left--
		if ate := g.step(dir, left == 0, bites); ate {
			edges = 0
		}
	}
}

// poll reports whether the game is to go on.
func (g *game) poll() bool {
	if g.polls%1024 == 0 && g.err == nil {
		g.err = g.ctx.Err()
	}
	g.polls++
	return !g.over()
}

func (g *game) offBoard(c Cell) bool {
	if g.rules.OpenNorthWest {
		return c.Row > g.world.rows || c.Col > g.world.cols
	}
	return !g.world.Contains(c)
}

// bitesGoing reports whether setting out in a direction can end in a bite.
func (g *game) bitesGoing(dir Direction) bool {
	return !g.rules.CrossSelf && (!g.rules.SafeReverse || dir.back() != g.heading)
}

// reach returns how long a cell stays fatal after the head has left it, for a
// step that changes the length from old to length.
func (g *game) reach(old, length int) int {
	if g.rules.HeadFirst {
		return max(old+1, length)
	}
	return length
}

// quiet returns how many of the next steps, at most limit, meet nothing.
func (g *game) quiet(dir Direction, limit int, bites bool) int {
	if !g.rules.OpenNorthWest || dir == South || dir == East {
		limit = min(limit, g.trail.toEdge(g.head, dir))
	}
	if !g.rules.JumpObstacles {
		limit = g.world.blocked.gap(g.head, dir, limit)
	}
	limit = g.laidOut.gap(g.head, dir, limit)
	if bites && limit > 0 {
		limit = g.trail.beforeBite(ray{g.head.Step(dir), dir, limit, g.steps, g.reach(g.length, g.length)})
	}
	return limit
}

// crawl moves the head, whatever is in its way.
func (g *game) crawl(dir Direction, steps int) {
	if steps > 0 {
		g.trail.face(g.head, g.steps, dir)
		g.head, g.heading, g.steps = g.trail.move(g.head, dir, steps), dir, g.steps+steps
	}
}

// step enters a cell where only food or the body can be, and reports whether
// there was food. The last step of a move always finds the move's own.
func (g *game) step(dir Direction, last, bites bool) (ate bool) {
	before := g.worm
	g.crawl(dir, 1)
	g.feed(last)
	ate = g.eaten > before.eaten
	if bites && (!ate || !g.rules.SafeFood) &&
		g.trail.beforeBite(ray{g.head, dir, 1, before.steps, g.reach(before.length, g.length)}) == 0 {
		g.die(BitItself, g.head, before)
	}
	g.settle()
	g.tell.stepped(dir)
	return ate
}

// stepInto makes a step that is fatal for another reason than a bite.
func (g *game) stepInto(ending Ending, dir Direction) {
	before := g.worm
	g.crawl(dir, 1)
	g.die(ending, g.head, before)
	g.tell.stepped(dir)
}

// stay makes a move of distance 0.
func (g *game) stay() {
	effect := Pass
	// Rules that look only at the ends of moves look at this one's too.
	if g.poll() && g.rules.JumpObstacles && g.world.IsObstacle(g.head) {
		effect = g.meet(g.head)
	}
	switch effect {
	case Kill:
		g.die(HitObstacle, g.head, g.worm)
	case Pass:
		g.eat(g.move - 1)
		g.settle()
	}
	g.tell.stayed()
}

// die ends the game on a cell; beforeStep is the worm before the fatal step.
func (g *game) die(ending Ending, at Cell, beforeStep worm) {
	g.ending, g.fatal = ending, at
	switch g.rules.Stop {
	case BeforeFatalStep:
		g.worm = beforeStep
	case BeforeFatalMove:
		g.worm = g.before
	}
}

// meet returns what the obstacle at a cell does. After an error that is Halt.
func (g *game) meet(at Cell) Effect {
	if g.rules.Obstacle == nil {
		return Kill
	}
	g.meetings++
	if g.meetings > g.rules.MaxSteps {
		g.err = fmt.Errorf("%w: the worm has met obstacles %d times and is still on move %d; raise Rules.MaxSteps if the game does end",
			ErrStepLimit, g.rules.MaxSteps, g.move)
		return Halt
	}
	effect := g.rules.Obstacle(g.state(), at)
	if effect < Kill || effect > TurnBack {
		g.err = fmt.Errorf("rama: Rules.Obstacle returned %d for %v, which is no Effect", effect, at)
		return Halt
	}
	g.effects = append(g.effects, effect)
	return effect
}
