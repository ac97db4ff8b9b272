package joc10

import (
	"fmt"
	"slices"
	"strconv"

	"puzzlelab/puzzles/internal/words"
)

// The limits of an input. The contest's are 400 players and 900 rooms.
const (
	MaxPlayers = 1_000_000
	MaxRooms   = 1_000_000
	MaxCodes   = 400_000_000   // players times rooms
	MaxCode    = 1_000_000_000 // where the rules give such a code a meaning
)

// A Game is one input: a row of codes for each player. It never changes;
// [Game.WithCode] returns a changed copy.
type Game struct{ rows [][]int32 }

// New builds a game in code, from a row of codes for each player. Every code
// must be a treasure or a trap, or lead to a room.
//
//	g, err := joc10.New([][]int{{20, 9999}, {21, 0}})
func New(codes [][]int) (Game, error) { return Standard().New(codes) }

// New is like the function [New], but judges the codes by these rules.
func (r Rules) New(codes [][]int) (Game, error) {
	if err := r.check(); err != nil {
		return Game{}, err
	}
	rooms := 0
	if len(codes) > 0 {
		rooms = len(codes[0])
	}
	if err := checkSize(len(codes), rooms); err != nil {
		return Game{}, fmt.Errorf("joc10: %w", err)
	}
	g := Game{make([][]int32, len(codes))}
	for i, row := range codes {
		if len(row) != rooms {
			return Game{}, fmt.Errorf("joc10: player %d has %s, but player 1 has %d", i+1, words.Count(len(row), "room"), rooms)
		}
		g.rows[i] = make([]int32, rooms)
		for j, code := range row {
			if err := r.checkCode(i+1, j+1, code, rooms); err != nil {
				return Game{}, fmt.Errorf("joc10: %w", err)
			}
			g.rows[i][j] = int32(code)
		}
	}
	return g, nil
}

func checkSize(players, rooms int) error {
	switch {
	case players < 1 || players > MaxPlayers:
		return fmt.Errorf("the number of players is %d, but must be from 1 to %d", players, MaxPlayers)
	case rooms < 1 || rooms > MaxRooms:
		return fmt.Errorf("the number of rooms is %d, but must be from 1 to %d", rooms, MaxRooms)
	case rooms > MaxCodes/players:
		return fmt.Errorf("%d players with %d rooms each are more than the limit of %d codes", players, rooms, MaxCodes)
	}
	return nil
}

// Players returns the number of players.
func (g Game) Players() int { return len(g.rows) }

// Rooms returns the number of rooms that each player has.
func (g Game) Rooms() int {
	if len(g.rows) == 0 {
		return 0
	}
	return len(g.rows[0])
}

// Code returns the code in a player's room. Both count from 1, and it panics if
// there is no such room.
func (g Game) Code(player, room int) int {
	if err := g.checkPlace(player, room); err != nil {
		panic(err)
	}
	return int(g.rows[player-1][room-1])
}

func (g Game) checkPlace(player, room int) error {
	if player < 1 || player > g.Players() || room < 1 || room > g.Rooms() {
		return fmt.Errorf("joc10: there is no player %d, room %d: the game has %s and %s, counted from 1",
			player, room, words.Count(g.Players(), "player"), words.Count(g.Rooms(), "room"))
	}
	return nil
}

// Codes returns a copy of all the codes, in the form that [New] takes.
func (g Game) Codes() [][]int {
	codes := make([][]int, len(g.rows))
	for i, row := range g.rows {
		codes[i] = make([]int, len(row))
		for j, code := range row {
			codes[i][j] = int(code)
		}
	}
	return codes
}

// WithCode returns the game with another code in a player's room. The code must
// be one that [New] accepts; for others, use [Game.Codes] and [Rules.New].
func (g Game) WithCode(player, room, code int) (Game, error) {
	if err := g.checkPlace(player, room); err != nil {
		return Game{}, err
	}
	if err := Standard().checkCode(player, room, code, g.Rooms()); err != nil {
		return Game{}, fmt.Errorf("joc10: %w", err)
	}
	rows := slices.Clone(g.rows)
	rows[player-1] = slices.Clone(rows[player-1])
	rows[player-1][room-1] = int32(code)
	return Game{rows}, nil
}

// String returns the game in the contest's format, which [Parse] reads.
func (g Game) String() string {
	text := fmt.Appendf(nil, "%d %d", g.Players(), g.Rooms())
	for _, row := range g.rows {
		separator := byte('\n')
		for _, code := range row {
			text = strconv.AppendInt(append(text, separator), int64(code), 10)
			separator = ' '
		}
	}
	return string(text)
}
