package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/puzzles/textfile"
)

// A gameSet is lines of Connect Four moves.
type gameSet struct {
	name   string
	lines  []string
	scored bool // each line ends with the right score
}

// questions returns the lines without their scores.
func (s gameSet) questions() []byte {
	var text []byte
	for _, line := range s.lines {
		text = append(text, strings.Fields(line)[0]+"\n"...)
	}
	return text
}

// raceOn is race, and also checks the scores.
func (b *bench) raceOn(s gameSet, programs []peer) ([]timing, error) {
	timings, err := b.race(programs, s.questions())
	if err == nil && s.scored && !sameWords(timings[0].stdout, strings.Join(s.lines, "\n")) {
		err = fmt.Errorf("%s gives wrong scores", programs[0].name)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	return timings, nil
}

// gameSets returns the sets, the hardest last.
func (b *bench) gameSets() ([]gameSet, error) {
	if b.pons == "" {
		return []gameSet{randomGames(30, 1000), randomGames(18, 1000), randomGames(6, b.hardLines)}, nil
	}
	var sets []gameSet
	for name := range strings.SplitSeq(b.sets, ",") {
		path := filepath.Join(b.pons, "Test_"+name)
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		lines := slices.DeleteFunc(strings.Split(string(textfile.Decode(text)), "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
		if len(lines) == 0 {
			return nil, fmt.Errorf("%s is empty", path)
		}
		if name == "L1_R3" {
			lines = lines[:min(b.hardLines, len(lines))]
		}
		sets = append(sets, gameSet{name, lines, true})
	}
	return sets, nil
}

// randomGames returns the same unfinished games every time.
func randomGames(moves, count int) gameSet {
	set := gameSet{name: fmt.Sprintf("%d random moves", moves)}
	rng := rand.New(rand.NewPCG(uint64(moves), 0))
	for len(set.lines) < count {
		game := make([]byte, moves)
		for i := range game {
			game[i] = '1' + byte(rng.IntN(7))
		}
		if b, err := connect4.FromMoves(string(game)); err == nil && b.Winner() == connect4.Nobody {
			set.lines = append(set.lines, string(game))
		}
	}
	return set
}

func (b *bench) analyze(threads int) peer {
	return b.us("analyze", "--memory", "64", "--threads", strconv.Itoa(threads))
}

// perfect times one thread on each set.
func (b *bench) perfect() error {
	sets, err := b.gameSets()
	if err != nil {
		return err
	}
	programs := append([]peer{b.analyze(1)}, b.peers["perfect"]...)
	idle, err := b.race(programs, nil)
	if err != nil {
		return err
	}
	b.printf("CPU time for each position, without start-up.\n\n")
	b.header(slices.Concat([]string{"Set", "Lines"}, names(programs), []string{"Against the best peer", "With start-up"})...)
	for _, set := range sets {
		timings, err := b.raceOn(set, programs)
		if err != nil {
			return err
		}
		cells := []string{set.name, strconv.Itoa(len(set.lines))}
		var solving, whole []time.Duration
		for i, t := range timings {
			net := t.reported
			if net == 0 {
				net = max(0, t.cpu-idle[i].cpu)
			}
			solving, whole = append(solving, net), append(whole, t.cpu)
			cells = append(cells, brief(net/time.Duration(len(set.lines))))
		}
		b.row(append(cells, againstBest(solving), againstBest(whole))...)
	}
	return nil
}

// againstBest compares the first time with the least of the others.
func againstBest(all []time.Duration) string {
	if len(all) == 1 {
		return "-"
	}
	return times(all[0], slices.Min(all[1:]))
}

// threads times the hardest set on one thread and on two: as a file, in which
// threads can take a line each, and as one position after another.
func (b *bench) threads() error {
	if runtime.GOMAXPROCS(0) < 2 {
		b.printf("Needs two cores.\n")
		return nil
	}
	sets, err := b.gameSets()
	if err != nil {
		return err
	}
	hard := sets[len(sets)-1]
	b.printf("Wall time for %d lines of %s, which means little unless two cores are idle.\n\n", len(hard.lines), hard.name)
	b.header("Asked", "One thread", "Two threads", "Speed-up")
	timings, err := b.raceOn(hard, []peer{b.analyze(1), b.analyze(2)})
	if err != nil {
		return err
	}
	b.row("as a file", brief(timings[0].wall), brief(timings[1].wall), times(timings[1].wall, timings[0].wall))

	var took [2]time.Duration
	analyzers := [2]connect4.Analyzer{{Threads: 1}, {Threads: 2}}
	for _, moves := range strings.Fields(string(hard.questions())) {
		board, err := connect4.FromMoves(moves)
		if err != nil {
			return err
		}
		var scores [2]int
		for i := range analyzers {
			start := time.Now()
			if scores[i], err = analyzers[i].Score(board); err != nil {
				return err
			}
			took[i] += time.Since(start)
		}
		if scores[0] != scores[1] {
			return fmt.Errorf("%s scores %d on one thread and %d on two", moves, scores[0], scores[1])
		}
	}
	b.row("one at a time", brief(took[0]), brief(took[1]), times(took[1], took[0]))
	return nil
}
