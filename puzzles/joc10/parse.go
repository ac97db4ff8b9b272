package joc10

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"puzzlelab/puzzles/internal/input"
	"puzzlelab/puzzles/internal/words"
)

const name = "joc10"

// Load reads a game from a file in the contest's format. A mistake in it is
// reported with its line and column, even in a room that nobody reaches.
func Load(path string) (Game, error) { return Standard().Load(path) }

// Parse reads a game from text, as [Load] does from a file.
func Parse(text string) (Game, error) { return Standard().Parse(text) }

// Read reads a game from r, such as os.Stdin, to its end.
func Read(r io.Reader) (Game, error) { return Standard().Read(r) }

// Load is like the function [Load], but judges the codes by these rules.
func (r Rules) Load(path string) (Game, error) {
	return input.Load(context.Background(), path, r.parse)
}

// Parse is like the function [Parse], but judges the codes by these rules.
func (r Rules) Parse(text string) (Game, error) { return r.Read(strings.NewReader(text)) }

// Read is like the function [Read], but judges the codes by these rules.
func (r Rules) Read(in io.Reader) (Game, error) {
	return r.parse(input.NewReader(context.Background(), input.NameOf(in), in))
}

func (r Rules) parse(in *input.Reader) (Game, error) {
	var g Game
	err := r.readRows(in, func(_ int, row []int32) { g.rows = append(g.rows, slices.Clone(row)) })
	if err != nil {
		return Game{}, err
	}
	return g, nil
}

// readRows hands each player's row to use, which must not keep it.
func (r Rules) readRows(in *input.Reader, use func(player int, row []int32)) error {
	if err := r.check(); err != nil {
		return err
	}
	players, err := in.Number("the number of players", 1, MaxPlayers)
	if err != nil {
		return err
	}
	rooms, err := in.Number("the number of rooms", 1, MaxRooms)
	if err != nil {
		return err
	}
	if err := checkSize(players, rooms); err != nil {
		return in.Errorf("%v", err)
	}
	// The codes in this range lead to a room, and need no closer look.
	least, most := r.Base, min(r.Base*(rooms+1)-1, MaxCode)
	// The row grows as the codes come, so a mere header costs no memory.
	row := make([]int32, 0, min(rooms, 1024))
	for player := 1; player <= players; player++ {
		row = row[:0]
		for room := 1; room <= rooms; room++ {
			code, ok := in.Int()
			if !ok {
				return in.Expected(fmt.Sprintf("the code of player %d, room %d", player, room))
			}
			if (code < least || code > most) && code != r.Treasure && code != r.Trap {
				if err := r.checkCode(player, room, code, rooms); err != nil {
					return in.Errorf("%v", err)
				}
			}
			row = append(row, int32(code))
		}
		use(player, row)
	}
	return in.End(fmt.Sprintf("the last code (the input announces %s with %s)", words.Count(players, "player"), words.Count(rooms, "room")))
}
