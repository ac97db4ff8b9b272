package joc10

import (
	"errors"
	"fmt"
)

// Rules say how the game is played. Begin with [Standard] and change what you
// like; a switch that is off and a hook that is nil give the statement's rule.
//
//	r := joc10.Standard()
//	r.Penalty = func(v joc10.Visit, stages int) int { return stages / 2 }
//	res, err := r.Simulate(g)
type Rules struct {
	// Treasure is the code that wins. The statement's is 9999.
	Treasure int

	// Trap is the code that eliminates a player. The statement's is 0.
	Trap int

	// Base splits any other code c into the next room, c/Base, and the
	// penalty, c%Base. The statement's is 10.
	Base int

	// FirstRoom is the room that everyone enters in stage 1.
	FirstRoom int

	// Ties says who wins when several find a treasure in the same stage.
	Ties Ties

	// StopAtOnce ends the game the moment that a treasure is found, so that
	// the traps of the winning stage eliminate nobody.
	StopAtOnce bool

	// Decode returns the next room and the penalty for a room that is neither
	// a treasure nor a trap, in place of the split by Base.
	//
	// Unless RoomsChange is set, Decode must be pure: it is asked once for each
	// room on a player's way, one player after another and also past the end
	// of the game, and a player who comes back to a room is taken to loop.
	Decode func(v Visit) (next, penalty int)

	// Penalty returns how many stages a player waits in a room whose code
	// says to wait for the given number. It is asked when Decode would be, and
	// is likewise taken to be pure unless RoomsChange is set.
	Penalty func(v Visit, stages int) int

	// RoomsChange says that the hooks may answer differently each time, by the
	// stage or by chance. They are then asked at every visit, in the order of
	// the game, and coming back to a room proves nothing.
	RoomsChange bool

	// MaxSteps ends a game with [ErrStepLimit] once the players have entered
	// that many rooms between them. It counts only under RoomsChange: no other
	// game can be endless.
	MaxSteps int
}

// A Visit is a player's entering a room.
type Visit struct {
	Player, Room int // both count from 1
	Code         int // what the room holds
	Stage        int // when the player enters
}

// Ties says who wins when several players find a treasure in the same stage.
// The statement promises that this never happens.
type Ties int

// The ways to settle a tie.
const (
	LowestWins  Ties = iota // the player with the lowest number
	HighestWins             // the player with the highest number
	NobodyWins              // the game ends with ErrNoWinner
)

// String returns the constant's name.
func (t Ties) String() string {
	if t < LowestWins || t > NobodyWins {
		return fmt.Sprintf("Ties(%d)", int(t))
	}
	return [...]string{"LowestWins", "HighestWins", "NobodyWins"}[t]
}

// MaxPenalty is the longest wait that a hook may give.
const MaxPenalty = 1_000_000_000

var (
	// ErrNoWinner is the error for a game that nobody wins. The result that
	// comes with it says who was trapped and who loops.
	ErrNoWinner = errors.New("joc10: nobody wins")

	// ErrStepLimit is the error for a game that went past [Rules.MaxSteps].
	ErrStepLimit = errors.New("joc10: the step limit was reached")
)

// Standard returns the rules of the statement.
func Standard() Rules {
	return Rules{Treasure: 9999, Trap: 0, Base: 10, FirstRoom: 1, MaxSteps: 1_000_000}
}

func (r Rules) check() error {
	for _, field := range []struct {
		name               string
		value, least, most int
	}{
		{"FirstRoom", r.FirstRoom, 1, MaxRooms},
		{"Base", r.Base, 1, MaxCode},
		{"Treasure", r.Treasure, 0, MaxCode},
		{"Trap", r.Trap, 0, MaxCode},
		{"MaxSteps", r.MaxSteps, 1, 1_000_000_000},
	} {
		if field.value < field.least || field.value > field.most {
			return fmt.Errorf("joc10: Rules.%s is %d, but must be from %d to %d; begin with joc10.Standard()",
				field.name, field.value, field.least, field.most)
		}
	}
	if r.Treasure == r.Trap {
		return fmt.Errorf("joc10: Rules.Treasure and Rules.Trap are both %d", r.Trap)
	}
	if r.Ties < LowestWins || r.Ties > NobodyWins {
		return fmt.Errorf("joc10: Rules.Ties is %d, but must be LowestWins, HighestWins or NobodyWins", r.Ties)
	}
	return nil
}

// checkCode returns what is wrong with a code in a row of so many rooms.
func (r Rules) checkCode(player, room, code, rooms int) error {
	var fault string
	switch {
	case code == r.Treasure || code == r.Trap:
		return nil
	case code < 0:
		fault = "is negative"
	case r.Decode == nil && (code < r.Base || code/r.Base > rooms):
		fault = fmt.Sprintf("leads to room %d, but the rooms are 1 to %d", code/r.Base, rooms)
	case code > MaxCode:
		fault = fmt.Sprint("is above the limit of ", MaxCode)
	default:
		return nil
	}
	return fmt.Errorf("player %d, room %d: code %d %s", player, room, code, fault)
}

func (r *Rules) hasHooks() bool { return r.Decode != nil || r.Penalty != nil }

// split returns the next room and the penalty that a code stands for.
func (r *Rules) split(code int) (next, penalty int) { return code / r.Base, code % r.Base }

// follow returns the visit after v, which is to no treasure or trap.
func (r *Rules) follow(v Visit, row []int32) (Visit, error) {
	next, penalty := r.split(v.Code)
	if r.Decode != nil {
		next, penalty = r.Decode(v)
	}
	if r.Penalty != nil {
		penalty = r.Penalty(v, penalty)
	}
	if next < 1 || next > len(row) || penalty < 0 || penalty > MaxPenalty {
		return v, r.badExit(v, next, penalty, len(row))
	}
	return Visit{v.Player, next, int(row[next-1]), v.Stage + penalty + 1}, nil
}

func (r *Rules) badExit(v Visit, next, penalty, rooms int) error {
	place := fmt.Sprintf("joc10: player %d, room %d: under these rules, code %d", v.Player, v.Room, v.Code)
	if next < 1 || next > rooms {
		return fmt.Errorf("%s leads to room %d, but the rooms are 1 to %d", place, next, rooms)
	}
	return fmt.Errorf("%s has a penalty of %d, but it must be from 0 to %d", place, penalty, MaxPenalty)
}
