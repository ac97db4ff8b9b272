package joc10

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"puzzlelab/puzzles/internal/answer"
	"puzzlelab/puzzles/task"
)

func jury() task.Jury {
	return task.Jury{
		Sizes:    task.Sizes{Unit: "players", Small: 4, Medium: 12, Large: 100, Max: contestPlayers, Most: contestPlayers},
		Generate: generate,
		Edges:    edgeCases,
		Validate: validate,
		Shrink:   shrinkGame,
		Diagnose: diagnose,
		Parse:    func(input string) (any, error) { return Parse(input) },
		None:     ErrNoWinner,
	}
}

func diagnose(preset, input, want, got string) task.Diagnosis {
	fields := []string{"winner", "room", "stage", "number eliminated"}
	d := task.Diagnosis{Why: answer.Misshapen(want, got, len(fields), strings.Join(fields, ", "))}
	var res Result // under the preset, if there is one
	if g, err := Parse(input); err == nil {
		d.Picture = g
		if played, err := Simulate(g); preset != "" && (err == nil || errors.Is(err, ErrNoWinner)) {
			res, d.Picture = played, played
		}
	}
	if d.Why != "" {
		return d
	}
	right, yours := answer.Numbers(want), answer.Numbers(got)
	switch {
	case res.Winner != 0 && yours[0] == right[0]:
		d.Why = res.wrongDetail(yours[1], yours[2], yours[3])
	case yours[0] == right[0]-1 && yours[1] == right[1]-1 && slices.Equal(yours[2:], right[2:]):
		d.Why = "your players and rooms count from 0; they count from 1"
	case res.Winner != 0:
		d.Why = res.wrongWinner(yours[0])
	default:
		var wrong []string
		for i, field := range fields {
			if yours[i] != right[i] {
				wrong = append(wrong, fmt.Sprintf("the %s is %d, not %d", field, right[i], yours[i]))
			}
		}
		d.Why = strings.Join(wrong, "; ")
	}
	return d
}

// wrongWinner says what becomes of the player who was taken for the winner.
func (r Result) wrongWinner(player int) string {
	truth := fmt.Sprintf("player %d wins in stage %d", r.Winner, r.Stage)
	if player < 1 || player > len(r.Players) {
		return fmt.Sprintf("there is no player %d: they count from 1 to %d, and %s", player, len(r.Players), truth)
	}
	switch end := r.race.ends[player-1]; {
	case end.Fate == Trapped:
		return fmt.Sprintf("your player %d walks into the trap in room %d; %s", player, end.Room, truth)
	case end.Fate == Loops:
		return fmt.Sprintf("your player %d comes back to room %d and loops for ever; %s", player, end.Room, truth)
	case end.Stage == r.Stage:
		return fmt.Sprintf("your player %d ties, and the lowest number wins: %s", player, truth)
	default:
		return fmt.Sprintf("your player %d would find a treasure only in stage %d; %s", player, end.Stage, truth)
	}
}

// wrongDetail explains the first wrong number of an answer with the right winner.
func (r Result) wrongDetail(room, stage, eliminated int) string {
	if room != r.Room {
		return fmt.Sprintf("player %d finds the treasure in room %d, not room %d", r.Winner, r.Room, room)
	}
	if stage == r.Stage {
		return r.wrongCount(eliminated)
	}
	why := fmt.Sprintf("player %d wins in stage %d, not %d", r.Winner, r.Stage, stage)
	switch rooms := len(r.Route(r.Winner)); stage {
	case r.Stage - 1:
		why += ": room 1 is entered in stage 1, and a penalty of p takes p+1 stages"
	case r.Stage + 1:
		why += ": a treasure wins in the stage in which its room is entered"
	case rooms:
		why += ": you leave out the penalties"
	case r.Stage - rooms, r.Stage - rooms + 1:
		why += ": a room takes one stage as well as its penalty"
	}
	return why
}

// wrongCount looks for the players whom a wrong count has left out or taken in.
func (r Result) wrongCount(eliminated int) string {
	var last, later, looping []Player
	for _, end := range r.race.ends {
		switch {
		case end.Fate == Loops:
			looping = append(looping, end)
		case end.Fate == Trapped && end.Stage == r.Stage:
			last = append(last, end)
		case end.Fate == Trapped && end.Stage > r.Stage:
			later = append(later, end)
		}
	}
	why := fmt.Sprintf("the number eliminated is %d, not %d", r.Eliminated, eliminated)
	switch extra := eliminated - r.Eliminated; {
	case extra < 0 && -extra <= len(last):
		why += fmt.Sprintf(": player %d is trapped in the winning stage, which counts", last[len(last)-1].Number)
	case extra > 0 && (extra == len(looping) || extra <= len(looping) && later == nil):
		why += fmt.Sprintf(": player %d loops for ever, but is not eliminated", looping[0].Number)
	case extra > 0 && extra <= len(later):
		why += fmt.Sprintf(": player %d would be trapped in stage %d, but the game ends in stage %d", later[0].Number, later[0].Stage, r.Stage)
	}
	return why
}
