package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// enoughTime is how long a race goes on starting new rounds.
const enoughTime = 10 * time.Second

// A timing is what a program took: of several runs, the least times and the last peak.
type timing struct {
	wall, cpu time.Duration
	reported  time.Duration // from a last line "cpu 1.5ms" on its stderr, or 0
	peak      int64         // bytes of memory, or 0 if the system does not say
	stdout    string
}

func (p peer) time(stdin []byte) (timing, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(p.command[0], p.command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(stdin), &stdout, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return timing{}, fmt.Errorf("%s: %w: %.500s", strings.Join(p.command, " "), err, stderr.String())
	}
	t := timing{wall: time.Since(start), cpu: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), stdout: stdout.String()}
	t.peak = peakMemory(cmd.ProcessState)
	if words := strings.Fields(stderr.String()); len(words) >= 2 && words[len(words)-2] == "cpu" {
		t.reported, _ = time.ParseDuration(words[len(words)-1]) // anything else is no report
	}
	return t, nil
}

// race times the programs on one input, taking turns so that a busy spell on
// the machine slows them all. They must all print the same words.
func (b *bench) race(programs []peer, stdin []byte) ([]timing, error) {
	best := make([]timing, len(programs))
	start := time.Now()
	for round := 0; round == 0 || round < b.rounds && time.Since(start) < enoughTime; round++ {
		for i, p := range programs {
			t, err := p.time(stdin)
			if err != nil {
				return nil, err
			}
			if round > 0 {
				t.wall, t.cpu, t.reported = min(t.wall, best[i].wall), min(t.cpu, best[i].cpu), min(t.reported, best[i].reported)
			}
			best[i] = t
			if !sameWords(t.stdout, best[0].stdout) {
				return nil, fmt.Errorf("%s and %s give different answers", programs[0].name, p.name)
			}
		}
	}
	return best, nil
}

func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

func (b *bench) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(b.out, format, args...) // there is no better place to report it
}

// header starts a Markdown table.
func (b *bench) header(titles ...string) {
	b.row(titles...)
	b.printf("%s|\n", strings.Repeat("|---", len(titles)))
}

func (b *bench) row(cells ...string) { b.printf("| %s |\n", strings.Join(cells, " | ")) }

func names(programs []peer) []string {
	var list []string
	for _, p := range programs {
		list = append(list, p.name)
	}
	return list
}

// brief returns a time to three significant digits.
func brief(d time.Duration) string {
	value, unit := float64(d)/float64(time.Microsecond), "µs"
	for _, larger := range []string{"ms", "s"} {
		if value < 999.5 {
			break
		}
		value, unit = value/1000, larger
	}
	if value >= 999.5 {
		return fmt.Sprintf("%.0f %s", value, unit)
	}
	return strconv.FormatFloat(value, 'g', 3, 64) + " " + unit
}

// times says how many times as fast ours is as theirs.
func times(ours, theirs time.Duration) string {
	if ours <= 0 {
		return "too quick to tell"
	}
	return fmt.Sprintf("%.2f×", float64(theirs)/float64(ours))
}
