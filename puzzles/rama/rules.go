package rama

import (
	"errors"
	"fmt"
)

// Rules say how the game is played. Begin with [Standard] or [Pascal] and
// change what you like; a switch that is off and a hook that is nil give the
// statement's rule.
//
//	r := rama.Standard()
//	r.Wrap = true
//	res, err := r.Simulate(w)
type Rules struct {
	// FirstLength is the worm's length at the start, where it lies coiled up
	// in one cell. The statement's is 1.
	FirstLength int

	// Wrap joins opposite edges of the board, which makes it a torus.
	Wrap bool

	// OpenNorthWest makes the rows and columns before the first empty ground,
	// so that only the south and east edges are fatal. With Wrap there are no
	// edges, and it has no effect.
	OpenNorthWest bool

	// JumpObstacles lets an obstacle count only on the last cell of a move.
	JumpObstacles bool

	// SafeStart ignores an obstacle under the worm at the start. Otherwise
	// that ends the game at once.
	SafeStart bool

	// Stop says where the worm is left when a step is fatal.
	Stop Stop

	// CrossSelf lets the worm crawl over its own body: it never bites.
	CrossSelf bool

	// HeadFirst moves the head before the tail, so that entering the cell
	// which the tail is about to leave is a bite.
	HeadFirst bool

	// SafeReverse says that a move straight back along the body is no bite.
	// Otherwise only a worm of length 1 or 2 can turn back.
	SafeReverse bool

	// SafeFood says that eating food that lies under the body is no bite.
	// Otherwise the food is eaten, and then the bite ends the game.
	SafeFood bool

	// GrowFirst makes the worm grow as it sets out on a move, and not on the
	// move's last step.
	GrowFirst bool

	// EatEarly makes the worm eat whatever food its head reaches, and not each
	// item in its turn. It still makes its moves as written, until no food is
	// left.
	EatEarly bool

	// Labels makes a result print as the Pascal program does: length, tail
	// and head, with labels in Romanian.
	Labels bool

	// Growth returns how many cells the worm gains by an item of food, which
	// is numbered from 1. The state is that before it grows. A negative number
	// shortens it, down to length 1. The body stays the last cells of the
	// trail, so a large gain sends the tail back along it.
	//
	// Growth is called once for each item, in the order of the game, so it may
	// keep count or use chance.
	Growth func(s State, food int) int

	// Obstacle returns what happens when the worm, in state s, is about to
	// enter the obstacle at a cell. It is called at each meeting, in the order
	// of the game, so it may keep count or use chance. At the start, and for a
	// move of distance 0, there is no step to turn: a turn acts as Halt.
	Obstacle func(s State, at Cell) Effect

	// MaxSteps is the most steps at obstacles that one game may try. An
	// Obstacle hook can keep the worm turning for ever; this ends such a game
	// with [ErrStepLimit]. Steps over empty ground are not counted.
	MaxSteps int
}

// ErrStepLimit is the error for a game that went past [Rules.MaxSteps].
var ErrStepLimit = errors.New("rama: the step limit was reached")

// MaxLength is the greatest length that rules may give the worm.
const MaxLength = 100_000_000

// Standard returns the rules as the statement's prose gives them.
func Standard() Rules { return Rules{FirstLength: 1, MaxSteps: 1_000_000} }

// Pascal returns the rules of the Pascal solution that is printed with the
// statement. It looks only at where each move ends, and knows no bites.
func Pascal() Rules {
	r := Standard()
	r.OpenNorthWest, r.JumpObstacles, r.SafeStart = true, true, true
	r.CrossSelf, r.SafeReverse, r.SafeFood = true, true, true
	r.Stop, r.GrowFirst, r.Labels = BeforeFatalMove, true, true
	return r
}

func (r Rules) check() error {
	const hint = "begin with rama.Standard()"
	switch {
	case r.FirstLength < 1 || r.FirstLength > MaxLength:
		return fmt.Errorf("rama: Rules.FirstLength is %d, but must be from 1 to %d; %s", r.FirstLength, MaxLength, hint)
	case r.MaxSteps < 1:
		return fmt.Errorf("rama: Rules.MaxSteps is %d, but must be at least 1; %s", r.MaxSteps, hint)
	case r.Stop < OnFatalCell || r.Stop > BeforeFatalMove:
		return fmt.Errorf("rama: Rules.Stop is %d, but must be OnFatalCell, BeforeFatalStep or BeforeFatalMove", r.Stop)
	}
	return nil
}

// A Stop says where the worm is left when a step is fatal.
type Stop int

// The places to stop.
const (
	OnFatalCell     Stop = iota // the fatal step is made, and the tail follows
	BeforeFatalStep             // the worm stays one step short
	BeforeFatalMove             // the whole move is not made
)

// String returns the constant's name.
func (s Stop) String() string {
	return nameOf(int(s), "Stop", "OnFatalCell", "BeforeFatalStep", "BeforeFatalMove")
}

// An Effect is what an obstacle does to the worm. After a turn, the rest of
// the move goes the new way, and its food is wherever it ends.
type Effect int

// The effects that [Rules.Obstacle] may return.
const (
	Kill      Effect = iota // the game ends, as in the statement
	Pass                    // the worm crawls over the obstacle
	Halt                    // the move ends in front of it, without food
	TurnLeft                // the worm turns to its own left
	TurnRight               // the worm turns to its own right
	TurnBack                // the worm turns round, which may be a bite
)

// String returns the constant's name.
func (e Effect) String() string {
	return nameOf(int(e), "Effect", "Kill", "Pass", "Halt", "TurnLeft", "TurnRight", "TurnBack")
}

// turn returns the way that the worm faces after the effect.
func (e Effect) turn(d Direction) Direction {
	switch e {
	case TurnLeft:
		return d.left()
	case TurnRight:
		return d.left().back()
	case TurnBack:
		return d.back()
	}
	return d
}

func nameOf(value int, kind string, names ...string) string {
	if value < 0 || value >= len(names) {
		return fmt.Sprintf("%s(%d)", kind, value)
	}
	return names[value]
}
