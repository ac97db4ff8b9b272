package connect4_test

import (
	"slices"
	"strings"
	"testing"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/puzzles/scene"
)

func TestExplain(t *testing.T) {
	for _, c := range []struct {
		sample, maxMoves int
		moves, want      string
	}{
		{1, 0, "4", "4 is right: no win is shorter, and none as short is smaller"},
		{1, 0, "7", "7 wins too, but 4 is smaller"},
		{1, 0, "1 1 4", "114 wins too, but 4 is shorter"},
		{1, 0, "41", "41 fails: player 1 wins on move 1, and no move may follow"},
		{1, 0, "222", "222 fails: on move 2, column 2 is full"},
		{1, 0, "8", "8 fails: on move 1, there is no column 8: the board has 7"},
		{1, 0, "None", "none is wrong: 4 wins"},
		{2, 0, "67", "67 fails: nobody has won after 2 moves"},
		{2, 2, "677", "677 fails: it takes 3 moves, and the limit is 2"},
		{2, 2, "none", "none is right: player 1 cannot win within 2 moves, even with help"},
		{3, 0, "121", "121 fails: player 2 wins on move 2"},
	} {
		r := connect4.Standard()
		r.MaxMoves = c.maxMoves
		e, err := r.Explain(connect4.Sample(c.sample), c.moves)
		wins := strings.Contains(c.want, "wins too") || c.moves == "4"
		if err != nil || e.String() != c.want || e.Correct != strings.Contains(c.want, "is right") || e.Wins != wins {
			t.Errorf("got %q (wins %v, correct %v), %v, want %q", e, e.Wins, e.Correct, err, c.want)
		}
		if all := steps(e); len(all) != len(e.Played)+2 || all[len(all)-1].Sentence != c.want+"." {
			t.Errorf("%s: the trace is %v", c.moves, all)
		}
	}
	for _, moves := range []string{"", "four"} {
		if _, err := connect4.Explain(connect4.Sample(1), moves); err == nil {
			t.Errorf("%q was taken for moves", moves)
		}
	}
}

func steps(t scene.Tracer) []scene.Step {
	return slices.Collect((func(func(scene.Step) bool))(t.Trace()))
}

func TestTraceFollowsTheMoves(t *testing.T) {
	for _, c := range readSolved(t, "boards.tsv") {
		s := solution(t, connect4.Standard(), c.board)
		all := steps(s)
		if len(all) != 1+max(1, len(s.Moves)) || c.answer == "none" && !strings.Contains(all[1].Sentence, "none") {
			t.Fatalf("the trace of %v is %v", s, all)
		}
		for i, step := range all[:1+len(s.Moves)] {
			want, err := c.board.Play(c.answer[:i])
			if state := step.State.(connect4.State); err != nil || step.Number != i || state.Board != want || !slices.Equal(state.Moves, s.Moves[:i]) {
				t.Fatalf("step %d of %v is %v, %v", i, s, step, err)
			}
		}
		for range s.Trace() {
			break // a trace that went on would panic
		}
	}
}

func TestEffortCoversEachDepth(t *testing.T) {
	r := connect4.Standard()
	r.Win = func(b connect4.Board, m connect4.Move) bool { return b.Winner() == m.Player }
	// The search opens every position before the last move, and there are 1, 7,
	// 49, 238 and 1120 of them after 0 to 4 moves.
	want := []connect4.Effort{{Depth: 1, Positions: 1}, {Depth: 3, Positions: 57}, {Depth: 5, Positions: 1415}}
	if got := solution(t, r, connect4.Empty()).Effort(); len(got) != 4 || !slices.Equal(got[:3], want) {
		t.Errorf("got %v, want %v and one more", got, want)
	}
}
