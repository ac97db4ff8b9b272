package joc10

import (
	"fmt"

	"puzzlelab/puzzles/task"
)

// A Fate is what has become of a player.
type Fate int

// The fates.
const (
	Walking Fate = iota // still on the way
	Won                 // found a treasure in the last stage, alone or in a tie
	Trapped             // eliminated
	Loops               // on a way that goes round for ever; not eliminated
)

// String returns the fate in words, such as "still walking".
func (f Fate) String() string {
	if f < Walking || f > Loops {
		return fmt.Sprintf("Fate(%d)", int(f))
	}
	return [...]string{"still walking", "won", "trapped", "loops"}[f]
}

// A Player is one player's fate and place. A player who loops is followed only
// until they first come back to a room.
type Player struct {
	Number int // from 1
	Fate   Fate
	Room   int // the latest room that they entered
	Stage  int // when they entered it
}

// String describes the player in one line.
func (p Player) String() string {
	return fmt.Sprintf("player %d: %v (room %d, stage %d)", p.Number, p.Fate, p.Room, p.Stage)
}

// A Result is how a game ended.
type Result struct {
	Winner     int // the winning player; 0 if there is none
	Room       int // the room of the winner's treasure
	Stage      int // the last stage; with no treasure, the one in which the last player was trapped or came back to a room
	Eliminated int // how many players were trapped by then

	Winners []int    // everyone who found a treasure in the last stage: more than one in a tie
	Players []Player // everyone's fate; Players[0] is player 1

	race *race // nil in a zero Result
}

// String returns the contest's output, "winner room stage eliminated", or
// "none" if nobody won.
func (r Result) String() string {
	if r.Winner == 0 {
		return task.None
	}
	return fmt.Sprintf("%d %d %d %d", r.Winner, r.Room, r.Stage, r.Eliminated)
}

// Route returns the rooms that a player, counted from 1, entered in the game.
func (r Result) Route(player int) []Visit { return State{r.Stage, r.race}.Route(player) }

// A State is a game at the end of one stage. It is what the steps of a trace
// hold.
type State struct {
	Stage int // 0 before anyone has entered a room

	race *race // nil in a zero State
}

// Game returns the input of the game.
func (s State) Game() Game {
	if s.race == nil {
		return Game{}
	}
	return s.race.game
}

// Players returns everyone's fate and place so far; the first is player 1.
func (s State) Players() []Player {
	var players []Player
	for i := range s.Game().Players() {
		players = append(players, s.race.playerAt(i+1, s.Stage))
	}
	return players
}

// Route returns the rooms that a player, counted from 1, has entered so far. It
// is empty if there is no such player.
func (s State) Route(player int) []Visit {
	if player < 1 || player > s.Game().Players() {
		return nil
	}
	var route []Visit
	for c, ok := s.race.first(player), true; ok && c.Stage <= s.Stage; c, ok = s.race.next(c) {
		route = append(route, c.Visit)
	}
	return route
}

// String describes the state in one line.
func (s State) String() string {
	var fates [Loops + 1]int
	for _, p := range s.Players() {
		fates[p.Fate]++
	}
	return fmt.Sprintf("stage %d: %d walking, %d trapped, %d looping, %d at a treasure",
		s.Stage, fates[Walking], fates[Trapped], fates[Loops], fates[Won])
}
