package joc10

import (
	"fmt"
	"strconv"
	"strings"

	"puzzlelab/puzzles/internal/words"
	"puzzlelab/puzzles/scene"
)

// Trace tells the game with a step, and a [State], for each stage in which
// someone enters a room. A player who loops drops out of the story on first
// coming back to a room. Hooks are not called again: the game remembers what
// they said.
func (r Result) Trace() scene.Trace {
	return func(yield func(scene.Step) bool) {
		race := r.race
		if race == nil {
			return
		}
		opening := fmt.Sprintf("The game has %s with %s each; everyone waits before room %d.",
			words.Count(race.game.Players(), "player"), words.Count(race.game.Rooms(), "room"), race.rules.FirstRoom)
		if !yield(scene.Step{Sentence: opening, State: State{0, race}}) {
			return
		}
		var visits []cursor
		for q, number := race.startingLine(), 1; len(q) > 0 && q[0].Stage <= race.last; number++ {
			visits = q.popStage(visits[:0])
			for _, c := range visits {
				if next, ok := race.next(c); ok {
					q.push(next)
				}
			}
			if !yield(scene.Step{Number: number, Sentence: race.tell(visits), State: State{visits[0].Stage, race}}) {
				return
			}
		}
	}
}

// named is how many players a sentence names for one kind of event.
const named = 4

// tell puts the visits of one stage into words.
func (r *race) tell(visits []cursor) string {
	stage := visits[0].Stage
	var byFate [Loops + 1][]cursor
	for _, c := range visits {
		fate := Walking
		if end := r.ends[c.Player-1]; end.Stage == stage {
			fate = end.Fate
		}
		byFate[fate] = append(byFate[fate], c)
	}
	var parts []string
	for _, fate := range []Fate{Walking, Loops, Trapped, Won} {
		group := byFate[fate]
		if len(group) > named {
			parts = append(parts, tellCrowd(fate, group))
			continue
		}
		for _, c := range group {
			parts = append(parts, fmt.Sprintf("player %d %s", c.Player, r.tellVisit(fate, c)))
		}
	}
	text := fmt.Sprintf("Stage %d: %s.", stage, strings.Join(parts, "; "))
	if stage == r.last {
		text += " " + r.tellEnding()
	}
	return text
}

func (r *race) tellVisit(fate Fate, c cursor) string {
	switch fate {
	case Won:
		return fmt.Sprint("finds the treasure in room ", c.Room)
	case Trapped:
		if r.playerAt(c.Player, c.Stage).Fate != Trapped {
			return fmt.Sprint("is saved from the trap in room ", c.Room, " by the end of the game")
		}
		return fmt.Sprint("falls into the trap in room ", c.Room)
	case Loops:
		return fmt.Sprint("comes back to room ", c.Room, " and will go round for ever")
	}
	text := fmt.Sprint("enters room ", c.Room)
	if next, ok := r.next(c); ok && next.Stage > c.Stage+1 {
		text += " and must wait " + words.Count(next.Stage-c.Stage-1, "stage")
	}
	return text
}

func tellCrowd(fate Fate, group []cursor) string {
	if fate == Walking {
		return fmt.Sprintf("%d players enter a room", len(group))
	}
	var players []int
	for _, c := range group[:named] {
		players = append(players, c.Player)
	}
	event := map[Fate]string{Won: "find a treasure", Trapped: "enter a trap", Loops: "come back to a room and will go round for ever"}
	return listPlayers(players, len(group)) + " " + event[fate]
}

func (r *race) tellEnding() string {
	res := r.result()
	eliminated := words.Count(res.Eliminated, "player") + " eliminated"
	switch {
	case r.cut:
		return "The step limit ends the game here."
	case !r.won:
		return fmt.Sprintf("Nobody can reach a treasure: %s, %d looping.", eliminated, len(res.Players)-res.Eliminated)
	case res.Winner == 0:
		return fmt.Sprintf("It is a tie, so nobody wins, with %s.", eliminated)
	case len(res.Winners) > 1:
		return fmt.Sprintf("It is a tie, which goes to player %d, with %s.", res.Winner, eliminated)
	}
	return fmt.Sprintf("Player %d wins, with %s.", res.Winner, eliminated)
}

// listPlayers names two or more players, given at least the first few of them.
func listPlayers(first []int, total int) string {
	var items []string
	for _, player := range first[:min(len(first), named)] {
		items = append(items, strconv.Itoa(player))
	}
	if total > len(items) {
		return fmt.Sprintf("%d players (%s, ...)", total, strings.Join(items, ", "))
	}
	return "players " + strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
