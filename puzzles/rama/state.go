package rama

import (
	"fmt"
	"slices"
)

// An Ending says why a game is over.
type Ending int

// The endings.
const (
	Playing     Ending = iota // the game is not over
	AteAll                    // no food is left
	HitObstacle               // the head reached an obstacle
	LeftBoard                 // the head went off the board
	BitItself                 // the head entered the body
	OutOfMoves                // food is left, because an obstacle halted a move
)

// String returns the ending in words, such as "hit an obstacle".
func (e Ending) String() string {
	return nameOf(int(e), "Ending",
		"still playing", "ate all the food", "hit an obstacle", "left the board", "bit itself", "ran out of moves")
}

// A State is one moment of a game. It does not change as the game goes on.
type State struct {
	Length     int
	Head, Tail Cell
	Ending     Ending // Playing until the game is over
	Fatal      Cell   // the cell of the fatal step, made or not, if the worm is [State.Dead]
	Move       int    // the number of the latest move that was begun; 0 at the start
	Steps      int    // how many cells the head has travelled
	Eaten      int    // how many items of food are gone

	game *game // nil in a zero State
}

// Dead reports whether the game ended in a fatal step.
func (s State) Dead() bool {
	return s.Ending == HitObstacle || s.Ending == LeftBoard || s.Ending == BitItself
}

// World returns the input of the game.
func (s State) World() World {
	if s.game == nil {
		return World{}
	}
	return s.game.world
}

// Body returns the worm's cells from head to tail. There are fewer than Length
// while a part of it is still coiled up on the start.
func (s State) Body() []Cell {
	body := make([]Cell, max(0, min(s.Length, s.Steps+1)))
	for i := range body {
		body[i] = s.HeadAt(s.Steps - i)
	}
	return body
}

// HeadAt returns where the head was after a number of steps, from 0 (the start)
// to s.Steps. A number outside that range counts as the nearer end.
func (s State) HeadAt(step int) Cell {
	if s.game == nil {
		return Cell{}
	}
	return s.game.trail.at(max(0, min(step, s.Steps)))
}

// Food returns the cells of all the food, eaten or not, in its order. If an
// obstacle put the worm off its course, food that it ate is where it was eaten.
func (s State) Food() []Cell {
	if s.game == nil {
		return nil
	}
	food := slices.Clone(s.game.food)
	if food == nil {
		food = s.game.world.foodOn(s.game.trail.surface)
	}
	for item, c := range s.game.foundAt {
		food[item] = c
	}
	return food
}

// HasEaten reports whether an item of food, numbered from 1, is gone.
func (s State) HasEaten(food int) bool {
	if s.game == nil || food < 1 || food > len(s.game.meals) {
		return false
	}
	turn := int(s.game.meals[food-1])
	return 0 < turn && turn <= s.Eaten
}

// String describes the state in one line.
func (s State) String() string {
	return fmt.Sprintf("length %d, head %v, tail %v, %v", s.Length, s.Head, s.Tail, s.Ending)
}

// A Result is the last [State] of a game: its Length, Head and Tail are the
// contest's answer, and its Ending says why the game is over.
type Result struct{ State }

// String returns the contest's output: length, head and tail on three lines,
// or the Pascal program's form under [Rules.Labels].
func (r Result) String() string {
	if r.game != nil && r.game.rules.Labels {
		return fmt.Sprintf("Lungimea %d\nCoada ramei %d , %d\nCapul ramei %d , %d",
			r.Length, r.Tail.Row, r.Tail.Col, r.Head.Row, r.Head.Col)
	}
	return fmt.Sprintf("%d\n%d %d\n%d %d", r.Length, r.Head.Row, r.Head.Col, r.Tail.Row, r.Tail.Col)
}
