package joc10

import (
	"errors"
	"fmt"
	"math/rand/v2"
)

// The statement's limits and codes.
const (
	contestPlayers  = 400
	contestRooms    = 900
	contestTreasure = 9999
	contestTrap     = 0
	slowestRoom     = 10 // stages, with a penalty of 9
)

// generate returns a game of size players with exactly one winner. Random codes
// would end it in a few stages, so each player is given a route and a fate, and
// many of those fall within a stage of the win.
func generate(random *rand.Rand, size int) string {
	if size == 0 {
		size = 2 + random.IntN(7)
	}
	rooms := contestRooms
	if size < contestPlayers {
		rooms = min(contestRooms, 2+size+random.IntN(size+4))
	}
	latest := 1 + slowestRoom*(rooms-1)
	win := 1 + random.IntN(latest)
	winner := random.IntN(size)
	g := Game{make([][]int32, size)}
	for i := range g.rows {
		fate, stage := []Fate{Won, Trapped, Trapped, Loops}[random.IntN(4)], 1+random.IntN(latest)
		if random.IntN(2) == 0 {
			stage = max(1, min(latest, win-1+random.IntN(3)))
		}
		switch {
		case i == winner:
			fate, stage = Won, win
		case fate == Won && win == latest:
			fate = Loops
		case fate == Won:
			stage = max(stage, win+1)
		}
		g.rows[i] = plannedRow(random, rooms, fate, stage)
	}
	return g.String()
}

// plannedRow returns a row whose player enters the last new room in the given
// stage, and there meets a fate.
func plannedRow(random *rand.Rand, rooms int, fate Fate, stage int) []int32 {
	row := make([]int32, rooms)
	for i := range row {
		// Treasures and traps off the route catch those who scan the row for them.
		switch random.IntN(8) {
		case 0:
			row[i] = contestTreasure
		case 1:
			row[i] = contestTrap
		default:
			row[i] = exitCode(1+random.IntN(rooms), random.IntN(slowestRoom))
		}
	}
	fewest, most := (stage-2+slowestRoom)/slowestRoom, min(stage, rooms)-1
	hops := fewest + random.IntN(most-fewest+1)
	// Each hop takes a stage, and the rest go to random places among their penalties.
	penalties := make([]int, hops)
	for waiting := stage - 1 - hops; waiting > 0; {
		i := random.IntN(hops)
		more := min(waiting, random.IntN(slowestRoom-penalties[i]))
		penalties[i] += more
		waiting -= more
	}
	route := []int{1}
	for _, i := range random.Perm(rooms - 1)[:hops] {
		route = append(route, i+2)
	}
	for i, penalty := range penalties {
		row[route[i]-1] = exitCode(route[i+1], penalty)
	}
	last := &row[route[hops]-1]
	switch fate {
	case Won:
		*last = contestTreasure
	case Trapped:
		*last = contestTrap
	default:
		*last = exitCode(route[random.IntN(len(route))], random.IntN(slowestRoom))
	}
	return row
}

// exitCode returns the code that leads to a room after a penalty.
func exitCode(room, penalty int) int32 { return int32(room*10 + penalty) }

func validate(input string) (string, error) {
	g, err := Parse(input)
	if err != nil {
		return "", err
	}
	if g.Players() > contestPlayers || g.Rooms() > contestRooms {
		return g.String(), fmt.Errorf("the statement has at most %d players and %d rooms", contestPlayers, contestRooms)
	}
	if res, err := Simulate(g); err != nil || len(res.Winners) != 1 {
		return g.String(), errors.New("the statement promises exactly one winner")
	}
	return g.String(), nil
}
