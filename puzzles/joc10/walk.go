package joc10

import (
	"container/heap"
	"math"
)

// endless is a stage that no game reaches.
const endless = math.MaxInt

// A walker follows one player after another to the end of their way.
type walker struct {
	rules  *Rules
	seenBy []int32 // the latest player to enter each room, which saves clearing it
	record bool
	route  []hop
}

// fateIn returns the fate of a player who enters a room with that code.
func (r *Rules) fateIn(code int) Fate {
	switch code {
	case r.Treasure:
		return Won
	case r.Trap:
		return Trapped
	}
	return Walking
}

// walk returns where a player finds a treasure or a trap, comes back to a room,
// enters one after the stage limit, or meets a code with no meaning.
func (w *walker) walk(player int, row []int32, limit int) (Player, error) {
	if w.seenBy == nil {
		w.seenBy = make([]int32, len(row))
	}
	room, stage := w.rules.FirstRoom, 1
	if !w.record && w.rules.Base == 10 {
		room, stage = w.hurry(int32(player), row, limit)
	}
	v := Visit{player, room, int(row[room-1]), stage}
	for {
		if w.record {
			w.route = append(w.route, hop{v.Room, v.Stage})
		}
		fate := w.rules.fateIn(v.Code)
		if w.seenBy[v.Room-1] == int32(player) {
			fate = Loops
		}
		if fate != Walking || v.Stage > limit {
			return Player{player, fate, v.Room, v.Stage}, nil
		}
		w.seenBy[v.Room-1] = int32(player)
		var err error
		v, err = w.rules.follow(v, row)
		if err != nil {
			return Player{player, Walking, v.Room, v.Stage}, err
		}
	}
}

// hurry takes a player through the ordinary rooms of a game without hooks, and
// returns the room and stage from which walk must go on. With the statement's
// base as a constant and no calls, it is several times faster than walk.
func (w *walker) hurry(player int32, row []int32, limit int) (room, stage int) {
	treasure, trap, seenBy := uint32(w.rules.Treasure), uint32(w.rules.Trap), w.seenBy
	for room, stage = w.rules.FirstRoom, 1; stage <= limit && seenBy[room-1] != player; {
		code := uint32(row[room-1])
		next := int(code / 10)
		if code == treasure || code == trap || next < 1 || next > len(row) {
			break
		}
		seenBy[room-1] = player
		room, stage = next, stage+int(code%10)+1
	}
	return room, stage
}

// A cursor is a place on a player's way through a race.
type cursor struct {
	Visit
	index int // of the visit in the player's route
}

func (r *race) first(player int) cursor {
	room := r.rules.FirstRoom
	return cursor{Visit: Visit{player, room, int(r.game.rows[player-1][room-1]), 1}}
}

// next returns the visit after c in a race that has been run, if there is one.
func (r *race) next(c cursor) (cursor, bool) {
	if c.Stage == r.ends[c.Player-1].Stage {
		return c, false
	}
	c.index++
	if r.routes != nil {
		h := r.routes[c.Player-1][c.index]
		c.Room, c.Stage = h.room, h.stage
	} else {
		room, penalty := r.rules.split(c.Code)
		c.Room, c.Stage = room, c.Stage+penalty+1
	}
	c.Code = int(r.game.rows[c.Player-1][c.Room-1])
	return c, true
}

// A queue holds each player's coming visit, the earliest first, and then by
// player. It lets a game jump from one stage in which someone moves to the next.
type queue []cursor

// startingLine returns everyone's first visit. Being sorted, it is a heap.
func (r *race) startingLine() queue {
	q := make(queue, r.game.Players())
	for i := range q {
		q[i] = r.first(i + 1)
	}
	return q
}

func (q *queue) push(c cursor) { heap.Push(q, c) }

// popStage moves the visits of the earliest stage to the end of visits.
func (q *queue) popStage(visits []cursor) []cursor {
	for stage := (*q)[0].Stage; len(*q) > 0 && (*q)[0].Stage == stage; {
		visits = append(visits, heap.Pop(q).(cursor))
	}
	return visits
}

func (q *queue) Len() int      { return len(*q) }
func (q *queue) Swap(i, j int) { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *queue) Push(c any)    { *q = append(*q, c.(cursor)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

func (q *queue) Less(i, j int) bool {
	a, b := (*q)[i], (*q)[j]
	return a.Stage < b.Stage || a.Stage == b.Stage && a.Player < b.Player
}
