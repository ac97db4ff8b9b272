package joc10_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzlelab/puzzles/joc10"
	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
)

func TestDrawShowsRoomsArrowsAndStages(t *testing.T) {
	p := must(joc10.Simulate(must(joc10.Parse("3 3  31 9999 20  0 10 10  10 0 0")))).Draw()
	want := `1 2 4 1
The code in each room
           1   2   3
player 1  31  [$] 20
player 2  [x] 10  10
player 3 [10]  x   x

   stage 1   2   3   4
player 1 1-------3---2---  $ treasure in room 2
player 2 1---              x trapped in room 1
player 3 1---loops-------  O loops for ever
                     ^ stage 4
`
	if got := render.Text(p, render.Screen{}); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	var arrows []string
	for _, link := range p.Panels[0].(*scene.Grid).Links {
		arrows = append(arrows, fmt.Sprint(link.Path))
	}
	if want := []string{"[{1 1} {1 3}]", "[{1 3} {1 2}]", "[{3 1} {3 1}]"}; !slices.Equal(arrows, want) {
		t.Errorf("the arrows are %v, want %v", arrows, want)
	}
}

func TestDrawFollowsALoopingPlayer(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 7))
	for range 200 {
		// Player 1 takes a long time to win, and player 2 has nowhere to stop.
		rooms := 2 + rng.IntN(30)
		slow, looping := make([]int, rooms), make([]int, rooms)
		for i := range rooms {
			slow[i], looping[i] = (i+2)*10+9, (1+rng.IntN(rooms))*10+rng.IntN(3)
		}
		slow[rooms-1] = 9999
		room, next := 1, 2+looping[0]%10
		for step := range must(joc10.Simulate(must(joc10.New([][]int{slow, looping})))).Trace() {
			state := step.State.(joc10.State)
			for ; next <= state.Stage; next += 1 + looping[room-1]%10 {
				room = looping[room-1] / 10
			}
			row := state.Draw().Panels[0].(*scene.Grid).Cells[1]
			marked := slices.IndexFunc(row, func(c scene.Cell) bool { return c.Marked })
			if state.Stage > 0 && (rooms <= 16 && marked != room-1 || rooms > 16 && row[marked].Label != fmt.Sprint(room)) {
				t.Fatalf("in stage %d the player of %v is in room %d, but cell %d is marked in %v", state.Stage, looping, room, marked+1, row)
			}
		}
	}
}

func TestDrawAlwaysShowsTheWinner(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 9))
	for range 300 {
		r := anyRules(rng)
		g := anyGame(rng, r)
		g = must(r.New(slices.Repeat(g.Codes(), 1+rng.IntN(8))))
		res, _ := withHooks(rng, r, g.Rooms()).Simulate(g) // a game with no winner is drawn too
		p := res.Draw()
		if res.Winner == 0 {
			continue
		}
		shown := p.Panels[0].(*scene.Grid).RowLabels
		if !slices.Contains(shown, fmt.Sprint("player ", res.Winner)) || (len(shown) < g.Players()) != strings.Contains(p.Note, "Showing") {
			t.Fatalf("the result %v shows %v with the note %q", res, shown, p.Note)
		}
	}
}
