package rama

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"puzzlelab/puzzles/internal/words"
	"puzzlelab/puzzles/scene"
)

// Trace tells the game step by step, with a [State] for each. The quiet
// stretches of a move longer than 50 cells are told as one step each. Hooks are
// not called again: the game remembers what they said.
func (r Result) Trace() scene.Trace {
	return func(yield func(scene.Step) bool) {
		played := r.game
		if played == nil {
			return
		}
		rules := played.rules
		if rules.Growth != nil {
			growths := played.growths
			rules.Growth = func(State, int) int { return shift(&growths) }
		}
		if rules.Obstacle != nil {
			effects := played.effects
			rules.Obstacle = func(State, Cell) Effect { return shift(&effects) }
		}
		var food []Cell
		if played.steering {
			food = played.food
		}
		g := newGame(context.Background(), rules, played.world, food)
		g.tell = &narrator{game: g, yield: yield, end: r.State}
		g.foundAt = played.foundAt
		if !g.steering {
			g.playAll()
			return
		}
		g.begin()
		for _, dir := range played.steered[:min(max(r.Move, 0), len(played.steered))] {
			if g.over() {
				return
			}
			g.steered = append(g.steered, dir)
			g.play(Move{dir, 1})
		}
	}
}

// shift removes the first item of a list and returns it. The list runs out only
// where a hook failed, and then the item is zero.
func shift[T any](list *[]T) (first T) {
	if len(*list) > 0 {
		first, *list = (*list)[0], (*list)[1:]
	}
	return first
}

// A narrator puts what a game does into words. Its methods do nothing if it is
// nil, which is how a game without a trace runs.
type narrator struct {
	game  *game
	yield func(scene.Step) bool
	end   State // how the game is known to end

	number int
	move   Move
	length int   // as last told
	meal   []int // eaten since then
}

var errNoListener = errors.New("rama: the trace is no longer read")

// longMove is the distance above which a move is not told cell by cell. No
// longer one stays on a board of the contest's size.
const longMove = 50

func (n *narrator) everyStep() bool { return n != nil && n.move.Distance <= longMove }

func (n *narrator) setOut(m Move) {
	if n != nil {
		n.move = m
	}
}

func (n *narrator) ate(food int) {
	if n != nil {
		n.meal = append(n.meal, food)
	}
}

func (n *narrator) began() {
	if n == nil {
		return
	}
	g := n.game
	n.length = g.rules.FirstLength
	text := fmt.Sprintf("The worm starts at %v with length %d", g.head, n.length)
	if g.ending == HitObstacle {
		text += ", on an obstacle"
	}
	n.say(text + n.outcome())
}

func (n *narrator) leapt(dir Direction, steps int) {
	if n != nil && steps > 0 {
		n.during("the head goes %s %v to %v", words.Count(steps, "cell"), dir, n.game.head)
	}
}

func (n *narrator) stepped(dir Direction) {
	if n == nil {
		return
	}
	g := n.game
	if !g.state().Dead() {
		over := ""
		if g.world.IsObstacle(g.head) {
			over = ", over an obstacle"
		}
		n.during("the head goes %v to %v%s", dir, g.head, over)
		return
	}
	place := map[Ending]string{HitObstacle: "onto an obstacle", LeftBoard: "off the board", BitItself: "into its own body"}[g.ending]
	switch g.rules.Stop {
	case OnFatalCell:
		n.during("the head goes %v to %v, %s", dir, g.fatal, place)
	case BeforeFatalStep:
		n.meal = nil
		n.during("a step %v to %v would go %s, so it is not made", dir, g.fatal, place)
	case BeforeFatalMove:
		n.meal = nil
		n.during("the head would go %s at %v, so the move is not made", place, g.fatal)
	}
}

func (n *narrator) stayed() {
	switch {
	case n == nil:
	case n.game.ending == HitObstacle:
		n.during("the move ends on the obstacle at %v", n.game.fatal)
	default:
		n.during("the head stays at %v", n.game.head)
	}
}

func (n *narrator) repelled(effect Effect, at Cell, dir Direction) {
	switch {
	case n == nil:
	case effect == Halt:
		n.during("the obstacle at %v halts the worm", at)
	default:
		n.during("the obstacle at %v turns the worm %v", at, dir)
	}
}

func (n *narrator) outOfMoves() {
	if n != nil {
		n.say("No moves are left" + n.outcome())
	}
}

// during tells something that happens in the course of a move.
func (n *narrator) during(format string, args ...any) {
	g := n.game
	refused := g.rules.Stop == BeforeFatalMove && n.end.Dead() && g.move == n.end.Move
	if refused && g.ending == Playing {
		return // The worm is never seen to set out on this move.
	}
	label := fmt.Sprintf("Move %d (%v): ", g.move, n.move)
	if g.steering {
		label = fmt.Sprintf("Move %d: ", g.move)
	}
	n.say(label + fmt.Sprintf(format, args...) + n.outcome())
}

// outcome ends a sentence with the meals, growth and ending not yet told.
func (n *narrator) outcome() string {
	g := n.game
	var news []string
	if len(n.meal) == 1 {
		news = append(news, fmt.Sprint("eats food ", n.meal[0]))
	} else if len(n.meal) > 1 {
		news = append(news, fmt.Sprintf("eats %d items of food", len(n.meal)))
	}
	if g.length > n.length {
		news = append(news, fmt.Sprint("grows to length ", g.length))
	} else if g.length < n.length {
		news = append(news, fmt.Sprint("shrinks to length ", g.length))
	}
	n.meal, n.length = n.meal[:0], g.length
	text := "."
	if len(news) > 0 {
		text = "; the worm " + strings.Join(news, " and ") + "."
	}
	switch {
	case g.ending == AteAll:
		return text + " No food is left, so the game ends."
	case g.ending != Playing:
		return text + " The game ends."
	}
	return text
}

func (n *narrator) say(sentence string) {
	g := n.game
	if g.err == nil && !n.yield(scene.Step{Number: n.number, Sentence: sentence, State: g.state()}) {
		g.err = errNoListener
	}
	n.number++
}
