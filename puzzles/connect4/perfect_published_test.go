package connect4_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"puzzlelab/puzzles/connect4"
)

var (
	ponsDir     = flag.String("pons", "", "the `folder` of Pascal Pons's six test sets")
	slowPerfect = flag.Bool("slow-perfect", false, "also check the published results that take seconds each")
)

// The values are from the table in the readme of Christophe Steininger's c4,
// which extends John Tromp's.
func TestPublishedGameValues(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for _, game := range []struct {
		cols, rows int
		winner     connect4.Player
		lastMove   int
		slow       bool
	}{
		{4, 4, 0, 16, false}, {5, 4, 0, 20, false}, {6, 4, 2, 24, false}, {7, 4, 0, 28, false},
		{4, 5, 0, 20, false}, {5, 5, 0, 25, false}, {6, 5, 0, 30, false}, {7, 5, 0, 35, false},
		{4, 6, 0, 24, false}, {5, 6, 0, 30, false}, {6, 6, 2, 36, false}, {7, 6, 1, 41, true},
		{4, 7, 0, 28, false}, {5, 7, 0, 35, true}, {6, 7, 1, 41, true}, {4, 8, 0, 32, false},
		{5, 8, 0, 40, true}, {8, 4, 2, 32, false}, {9, 4, 2, 36, true},
	} {
		t.Run(fmt.Sprintf("%d wide, %d high", game.cols, game.rows), func(t *testing.T) {
			if game.slow && !*slowPerfect {
				t.Skip("needs -slow-perfect")
			}
			r := connect4.Standard()
			r.Rows, r.Cols = game.rows, game.cols
			b, err := r.Empty()
			if err != nil {
				t.Fatal(err)
			}
			line, err := connect4.BestLine(b)
			if winner := line.End().Winner(); err != nil || winner != game.winner || len(line.Moves) != game.lastMove {
				t.Errorf("winner %d on move %d, %v; want %d on move %d", winner, len(line.Moves), err, game.winner, game.lastMove)
			}
		})
	}
}

func TestPublishedFirstMoves(t *testing.T) {
	if !*slowPerfect {
		t.Skip("needs -slow-perfect")
	}
	a, err := connect4.Analyze(connect4.Empty())
	const want = "[{1 -2} {2 -1} {3 0} {4 1} {5 0} {6 -1} {7 -2}]"
	if got := fmt.Sprint(a.Columns); err != nil || got != want || a.Best != 4 || len(a.Line.Moves) != 41 {
		t.Errorf("got %v, %v; want %s and a win on move 41", a, err, want)
	}
}

func TestPonsSets(t *testing.T) {
	if *ponsDir == "" {
		t.Skip("needs -pons")
	}
	for _, set := range []string{"L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"} {
		t.Run(set, func(t *testing.T) {
			text, err := os.ReadFile(filepath.Join(*ponsDir, "Test_"+set))
			words := strings.Fields(string(text))
			if err != nil || len(words) != 2000 {
				t.Fatalf("%d words, %v; want 1000 lines of two", len(words), err)
			}
			a := new(connect4.Analyzer)
			for ; len(words) > 0; words = words[2:] {
				if score, err := a.Score(after(t, words[0])); err != nil || strconv.Itoa(score) != words[1] {
					t.Errorf("%s: got %d, %v; want %s", words[0], score, err, words[1])
				}
			}
		})
	}
}
