//go:build unix && !linux

package confine

import (
	"fmt"
	"os/exec"
	"strings"
	"time"
)

func starters() []starter { return []starter{startGroup} }

func inheritedPeak() int64 { return 0 }

// lookEvery spaces the runs of ps, which are costly.
const lookEvery = 100 * time.Millisecond

// processes lists every process, by asking ps.
func processes() (all []process) {
	out, _ := exec.Command("/bin/ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "rss=", "-o", "state=", "-o", "time=").Output()
	for line := range strings.Lines(string(out)) {
		var p process
		var state, clock string
		if _, err := fmt.Sscan(line, &p.pid, &p.parent, &p.group, &p.memory, &state, &clock); err != nil {
			continue
		}
		p.memory <<= 10
		p.time, _ = time.ParseDuration(strings.Replace(clock, ":", "m", 1) + "s") // as in 12:03.45
		p.runnable = func() bool { return state[0] == 'R' }
		all = append(all, p)
	}
	return all
}
