package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// A progress tells stderr how a long command is getting on: in one changing
// line on a terminal, and otherwise in a line for each milestone.
type progress struct {
	mu    sync.Mutex
	width int // of the line on the terminal
	shown time.Time
}

func (p *progress) show(milestone bool, format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	line := fmt.Sprintf(format, args...)
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		if milestone {
			fmt.Fprintln(os.Stderr, line)
		}
	} else if milestone || time.Since(p.shown) > 50*time.Millisecond {
		fmt.Fprintf(os.Stderr, "\r%-*s", p.width, line)
		p.width, p.shown = max(p.width, len(line)), time.Now()
	}
}

// note tells stderr something, over any line of progress on the terminal.
func note(text string) {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		// Spaces cover what is left of that line, which is never this long.
		fmt.Fprintf(os.Stderr, "\r%-79s\n", "note: "+text)
	} else {
		fmt.Fprintln(os.Stderr, "note:", text)
	}
}

// clear wipes the line off the terminal.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.width > 0 {
		// Two more for the ^C that the terminal may have echoed.
		fmt.Fprint(os.Stderr, "\r", strings.Repeat(" ", p.width+2), "\r")
		p.width = 0
	}
}
