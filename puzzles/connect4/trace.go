package connect4

import (
	"fmt"
	"slices"
	"strings"

	"puzzlelab/puzzles/internal/words"
	"puzzlelab/puzzles/scene"
)

// A State is one moment of a trace.
type State struct {
	Board Board  // the position now
	Moves []Move // the moves that have led to it from the start
}

// String returns the board in the contest's format.
func (s State) String() string { return s.Board.String() }

// after returns the state after moves, of which only the last is new.
func (s State) after(moves []Move) State {
	s.Board.add(moves[len(moves)-1])
	s.Moves = moves
	return s
}

// An Effort is the work that a search did for wins of one length.
type Effort struct {
	Depth     int // the number of moves
	Positions int // how many it examined; 0 if it could rule this depth out with no search of its own
}

// Effort returns the work that went into the solution, for each length of win
// up to the last that the search had to try. Only lengths that end with the
// winner's move appear.
func (s Solution) Effort() []Effort {
	var efforts []Effort
	depth := 1
	if s.Start.Turn() != s.rules.Winner {
		depth = 2
	}
	for _, round := range s.rounds {
		for ; depth < round.Depth; depth += 2 {
			efforts = append(efforts, Effort{Depth: depth})
		}
		efforts = append(efforts, Effort(round))
		depth += 2
	}
	return efforts
}

// Trace tells the solution move by move. Step 0 shows the start and reports the
// effort of the search at each depth, and step n is move n. Each step's state is
// a [State].
func (s Solution) Trace() scene.Trace {
	return func(yield func(scene.Step) bool) {
		state := State{Board: s.Start}
		if !yield(scene.Step{Sentence: toMove(s.Start) + s.effortSentence(), State: state}) {
			return
		}
		if s.none {
			yield(scene.Step{Number: 1, Sentence: "The answer is none: " + s.rules.impossible() + ".", State: state})
		}
		line := s.Line()
		for i := range s.Moves {
			state = state.after(s.Moves[: i+1 : i+1])
			if i == len(s.Moves)-1 {
				state.Board = s.End()
			}
			if !yield(scene.Step{Number: i + 1, Sentence: s.moveSentence(i, line), State: state}) {
				return
			}
		}
	}
}

func (s Solution) effortSentence() string {
	efforts := s.Effort()
	if len(efforts) == 0 {
		if s.none {
			return " Counting cells rules out every depth, so the search examines 0 positions."
		}
		return ""
	}
	parts := make([]string, len(efforts))
	for i, e := range efforts {
		parts[i] = fmt.Sprintf("%d at depth %d", e.Positions, e.Depth)
	}
	parts[0] = fmt.Sprintf("%s at depth %d", words.Count(efforts[0].Positions, "position"), efforts[0].Depth)
	list := parts[len(parts)-1]
	if len(parts) > 1 {
		list = strings.Join(parts[:len(parts)-1], ", ") + " and " + list
	}
	if s.none {
		return " The search examines " + list + ", and no deeper one can succeed."
	}
	return " The search examines " + list + ", where it finds a win."
}

// moveSentence says what move i does for the winning line.
func (s Solution) moveSentence(i int, line []Place) string {
	m := s.Moves[i]
	last := i == len(s.Moves)-1
	switch {
	case s.rules.Win != nil && last:
		return played(m) + " and wins."
	case s.rules.Win != nil || line == nil:
		return played(m) + "."
	case last:
		return fmt.Sprintf("%s and wins with %d in a %s.", played(m), len(line), lineKind(line))
	case slices.Contains(line, Place{m.Row, m.Col}):
		return played(m) + ", a cell of the winning line."
	case slices.ContainsFunc(line, func(p Place) bool { return p.Col == m.Col && p.Row > m.Row }):
		return played(m) + " to hold up a cell of the winning line."
	}
	return played(m) + ", a waiting move."
}

func lineKind(line []Place) string {
	switch end := line[min(1, len(line)-1)]; {
	case line[0].Row == end.Row:
		return "row"
	case line[0].Col == end.Col:
		return "column"
	}
	return "diagonal"
}

func toMove(b Board) string { return fmt.Sprintf("Player %d is to move.", b.Turn()) }

func played(m Move) string { return fmt.Sprintf("Player %d plays column %d", m.Player, m.Col) }
