package joc10

import (
	"fmt"
	"slices"
	"strconv"

	"puzzlelab/puzzles/internal/words"
	"puzzlelab/puzzles/scene"
)

// What a picture has room for.
const (
	drawnPlayers = 6
	drawnRooms   = 16
	drawnVisits  = 1000 // in a lane of the timeline
)

// Draw returns a picture of the rooms with their codes, or of the first few
// players and rooms of a large game.
func (g Game) Draw() scene.Picture {
	const mostPlayers = 12
	rules, grid := Standard(), scene.NewGrid(min(g.Players(), mostPlayers), min(g.Rooms(), drawnRooms))
	for r, row := range grid.Cells {
		grid.RowLabels[r] = playerName(r + 1)
		for c := range row {
			row[c] = rules.roomMark(g.Code(r+1, c+1))
		}
	}
	p := scene.Picture{
		Panels:  []scene.Panel{grid},
		Legend:  rules.legend(grid),
		Caption: fmt.Sprintf("%s with %s each.", words.Count(g.Players(), "player"), words.Count(g.Rooms(), "room")),
	}
	if rows, cols := grid.Size(); rows < g.Players() || cols < g.Rooms() {
		p.Note = fmt.Sprintf("Showing the first %s of the first %s.", words.Count(cols, "room"), words.Count(rows, "player"))
	}
	return p
}

// Draw returns a picture of the last stage, with the answer as its title.
func (r Result) Draw() scene.Picture {
	p := State{r.Stage, r.race}.Draw()
	if r.race != nil {
		p.Title, p.Caption = r.String(), r.race.tellEnding()
		if r.Winner != 0 {
			p.Caption = fmt.Sprintf("Player %d finds the treasure in room %d in stage %d, with %s eliminated.",
				r.Winner, r.Room, r.Stage, words.Count(r.Eliminated, "player"))
		}
		if r.Winner != 0 && len(r.Winners) > 1 {
			p.Caption += " It is a tie between " + listPlayers(r.Winners, len(r.Winners)) + "."
		}
	}
	return p
}

// Draw returns a picture of the players' rooms, with arrows along their ways,
// above a timeline of the stages. Of a large game it shows the winner, a few
// players with other fates, and the latest rooms that they entered.
func (s State) Draw() scene.Picture {
	r := s.race
	if r == nil {
		return scene.Picture{Caption: "There is no game."}
	}
	players := r.playersToDraw()
	grid := scene.NewGrid(len(players), min(r.game.Rooms(), drawnRooms))
	grid.Apart = true
	timeline := &scene.Timeline{Unit: "stage", End: r.last, Now: s.Stage}
	for i, player := range players {
		route := s.Route(player)
		whole := r.goRound(route, s.Stage)
		grid.RowLabels[i] = playerName(player)
		if r.game.Rooms() <= drawnRooms {
			r.drawRooms(grid, i+1, player, whole)
		} else {
			r.drawLatest(grid, i+1, whole)
		}
		timeline.Lanes = append(timeline.Lanes, s.lane(player, route))
	}
	p := scene.Picture{
		Title:  fmt.Sprint("Stage ", s.Stage),
		Panels: []scene.Panel{grid, timeline},
		Legend: r.rules.legend(grid),
	}
	if s.Stage > 0 {
		p.Legend = append(p.Legend, scene.Key{Mark: scene.Cell{Fill: visited(), Marked: true}, Meaning: "where the player is"})
	}
	if len(players) < r.game.Players() {
		p.Note = fmt.Sprintf("Showing %d of %d players; in all, %d trapped so far.", len(players), r.game.Players(), s.trapped())
	}
	return p
}

func playerName(player int) string { return fmt.Sprint("player ", player) }

func visited() scene.Color { return scene.Sky.Mix(scene.White, 0.6) }

func (r *Rules) roomMark(code int) scene.Cell {
	if fate := r.fateIn(code); fate != Walking {
		return fate.mark()
	}
	return scene.Cell{Label: strconv.Itoa(code)}
}

func (f Fate) mark() scene.Cell {
	switch f {
	case Won:
		return scene.Cell{Shape: scene.Star, Color: scene.Orange.Mix(scene.Yellow, 0.5)}
	case Trapped:
		return scene.Cell{Shape: scene.Cross, Color: scene.Red}
	case Loops:
		return scene.Cell{Shape: scene.Ring, Color: scene.Purple}
	}
	return scene.Cell{Shape: scene.East, Color: scene.Blue}
}

// legend explains the marks that a grid has.
func (r *Rules) legend(grid *scene.Grid) []scene.Key {
	cells := slices.Concat(grid.Cells...)
	return slices.DeleteFunc([]scene.Key{
		{Mark: Won.mark(), Meaning: fmt.Sprintf("treasure (%d)", r.Treasure)},
		{Mark: Trapped.mark(), Meaning: fmt.Sprintf("trap (%d)", r.Trap)},
	}, func(k scene.Key) bool {
		return !slices.ContainsFunc(cells, func(c scene.Cell) bool { return c.Shape == k.Mark.Shape })
	})
}

// goRound takes a route up to a stage. A route ends where its player first comes
// back to a room, but the player goes on round the same rooms. Of many rounds,
// only enough are added to fill a row of the picture.
func (r *race) goRound(route []Visit, stage int) []Visit {
	if len(route) == 0 {
		return nil
	}
	back := route[len(route)-1]
	if end := r.ends[back.Player-1]; end.Fate != Loops || end.Stage != back.Stage {
		return route
	}
	start := slices.IndexFunc(route, func(v Visit) bool { return v.Room == back.Room })
	round, period := route[start+1:], back.Stage-route[start].Stage
	route = slices.Clone(route)
	for later := max((stage-back.Stage)/period-drawnRooms, 1) * period; ; later += period {
		for _, v := range round {
			v.Stage += later
			if v.Stage > stage {
				return route
			}
			route = append(route, v)
		}
	}
}

// playersToDraw picks the players to draw: the winner, then one of each fate in turn. It
// goes by how the game ends, so that they are the same in every frame.
func (r *race) playersToDraw() []int {
	var groups [Loops + 1][]int
	for i := range r.ends {
		end := r.ends[i]
		if r.rules.Ties == HighestWins {
			end = r.ends[len(r.ends)-1-i]
		}
		if end.Stage > r.last {
			end.Fate = Walking
		}
		if len(groups[end.Fate]) < drawnPlayers {
			groups[end.Fate] = append(groups[end.Fate], end.Number)
		}
	}
	var players []int
	for round := range drawnPlayers {
		for _, fate := range []Fate{Won, Trapped, Loops, Walking} {
			if round < len(groups[fate]) && len(players) < drawnPlayers {
				players = append(players, groups[fate][round])
			}
		}
	}
	slices.Sort(players)
	return players
}

func (s State) trapped() int {
	n := 0
	for _, end := range s.race.ends {
		if end.Stage <= s.Stage && s.race.playerAt(end.Number, s.Stage).Fate == Trapped {
			n++
		}
	}
	return n
}

// drawRooms fills a row of the grid with all of a player's rooms.
func (r *race) drawRooms(grid *scene.Grid, row, player int, route []Visit) {
	cells := grid.Cells[row-1]
	for i := range cells {
		cells[i] = r.rules.roomMark(r.game.Code(player, i+1))
	}
	// A hook can send a player the same way again and again.
	drawn := make(map[[2]int]bool)
	for i, v := range route {
		cells[v.Room-1].Fill = visited()
		if way := [2]int{route[max(i-1, 0)].Room, v.Room}; i > 0 && !drawn[way] {
			drawn[way] = true
			grid.Link(scene.Arc, scene.Blue, scene.Point{Row: row, Col: way[0]}, scene.Point{Row: row, Col: way[1]})
		}
	}
	if len(route) > 0 {
		cells[route[len(route)-1].Room-1].Marked = true
	}
	grid.Title = "The code in each room"
}

// drawLatest fills a row of the grid with the last rooms of a route, in order.
func (r *race) drawLatest(grid *scene.Grid, row int, route []Visit) {
	const shown = 12
	grid.Title, grid.ColLabels = fmt.Sprintf("The latest rooms entered, of %d", r.game.Rooms()), nil
	cells := slices.Repeat([]scene.Cell{{Absent: true}}, shown)
	var path []scene.Point
	for i, v := range route[max(len(route)-shown, 0):] {
		cells[i] = scene.Cell{Label: strconv.Itoa(v.Room)}
		if fate := r.rules.fateIn(v.Code); fate != Walking {
			cells[i] = fate.mark()
		}
		cells[i].Fill = visited()
		path = append(path, scene.Point{Row: row, Col: i + 1})
	}
	if len(route) > shown {
		cells[0] = scene.Cell{Label: "...", Absent: true}
	}
	if len(path) > 0 {
		cells[len(path)-1].Marked = true
	}
	grid.Cells[row-1] = cells
	grid.Link(scene.Arc, scene.Blue, path...)
}

// lane shows the room that a player is in during each stage so far.
func (s State) lane(player int, route []Visit) scene.Lane {
	lane := scene.Lane{Label: playerName(player)}
	if len(route) == 0 {
		return lane
	}
	// On so long a way, no room is wide enough to be seen.
	if n := len(route); n > drawnVisits {
		lane.Spans, route = []scene.Span{{From: 1, To: route[n-1].Stage - 1, Color: visited()}}, route[n-1:]
	}
	lane.Spans = slices.Grow(lane.Spans, len(route))
	for i, v := range route {
		span := scene.Span{From: v.Stage, To: s.Stage, Color: visited(), Label: strconv.Itoa(v.Room)}
		if i+1 < len(route) {
			span.To = route[i+1].Stage - 1
		}
		lane.Spans = append(lane.Spans, span)
	}
	p, last := s.race.playerAt(player, s.Stage), &lane.Spans[len(lane.Spans)-1]
	lane.Outcome = scene.Key{Mark: p.Fate.mark(), Meaning: fmt.Sprint("in room ", p.Room)}
	switch p.Fate {
	case Won, Trapped:
		last.To, last.Color = last.From, p.Fate.mark().Color
		lane.Outcome.Meaning = map[Fate]string{Won: "treasure ", Trapped: "trapped "}[p.Fate] + lane.Outcome.Meaning
	case Loops:
		if p.Stage == s.race.ends[player-1].Stage {
			last.Color, last.Label = scene.Purple.Mix(scene.White, 0.5), "loops"
		}
		lane.Outcome.Meaning = "loops for ever"
	}
	return lane
}
