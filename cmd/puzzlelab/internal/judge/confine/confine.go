// Package confine runs a program under limits of time, memory and output,
// measures it, and leaves none of its processes behind.
//
// It guards against mistakes, not against malice: the program runs with the
// rights of the caller.
package confine

import (
	"context"
	"errors"
	"math"
	"os"
	"os/exec"
	"time"
)

// Limits bound one run. All must be positive.
type Limits struct {
	Time   time.Duration // on the processor, of all the program's processes together
	Memory int64         // bytes, likewise together; the stack may take all of it
	Output int64         // bytes, of standard output and of Command.OutputFile each
}

// Waiting returns how long a program may spend neither running nor ready to
// run, as when it sleeps. A busy machine adds nothing to that time.
func (l Limits) Waiting() time.Duration { return 2*min(l.Time, math.MaxInt64/4) + time.Second }

// A Command is a program and its surroundings.
type Command struct {
	Args  []string // the program, then its arguments; no shell sees them
	Dir   string   // the working folder, or "" for the caller's
	Stdin *os.File // a regular file, or nil for none

	// OutputFile, if not nil, returns the size of what the program has
	// written elsewhere than to standard output.
	OutputFile func() int64
}

// A Limit names the limit that a run broke.
type Limit int

// The limits. None means that the program kept them all.
const (
	None Limit = iota
	Time
	Waiting
	Memory
	Output
)

// A Result is what a run did and cost.
type Result struct {
	Broke  Limit
	Crash  string // how it failed, such as "exit status 3"; "" after status 0
	Status int    // the exit status, or -1 if it was killed
	Stdout []byte
	Stderr []byte        // only the beginning and the end, if there was much
	Time   time.Duration // on the processor; never 0
	Memory int64         // the peak, in bytes
}

// A tree is a started program with all its descendants.
type tree interface {
	// wait returns when the first process has ended and the rest are killed.
	wait() (ending, error)
	// usage returns what it has used so far. It and kill may be called during wait.
	usage() usage
	kill()
}

// A usage is what a whole tree has used.
type usage struct {
	time     time.Duration
	memory   int64 // the peak
	runnable bool  // some thread is running now, or waits only for a processor
}

// An ending says how a tree's first process ended, and what the tree used.
type ending struct {
	crash  string
	status int
	usage
}

// errUnsuited says that a way of starting trees does not work for this
// program or on this machine, so that the next should be tried.
var errUnsuited = errors.New("the program cannot be traced")

// pollEvery is how often the limits are checked. A program
// can fill about 20 MB in that time.
const pollEvery = 10 * time.Millisecond

// Run runs c to its end or to the first limit that it breaks. The error is
// for a program that could not be started, or a cancelled ctx.
func Run(ctx context.Context, c Command, limits Limits) (res Result, err error) {
	for _, start := range starters() {
		if res, err = run(ctx, start, c, limits); !errors.Is(err, errUnsuited) {
			break
		}
	}
	return res, err
}

// A starter starts cmd, whose streams are all files, as a tree. Where the system
// allows, the stack may grow to the given number of bytes.
type starter func(cmd *exec.Cmd, stack int64) (tree, error)

func run(ctx context.Context, start starter, c Command, limits Limits) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir = c.Dir
	if c.Stdin != nil {
		if _, err := c.Stdin.Seek(0, 0); err != nil {
			return Result{}, err
		}
		cmd.Stdin = c.Stdin
	}
	stdout, stderr := newCapped(limits.Output), new(ends)
	pipes, err := connect(cmd, stdout, stderr)
	if err != nil {
		return Result{}, err
	}
	t, err := start(cmd, limits.Memory)
	if err != nil {
		pipes.drain()
		return Result{}, err
	}
	flooded := func() bool { return stdout.overflowed.Load() || c.OutputFile != nil && c.OutputFile() > limits.Output }
	ended := make(chan struct{})
	broke := make(chan Limit)
	go func() { broke <- watch(ctx, t, limits, flooded, ended) }()
	end, err := t.wait()
	close(ended)
	res := Result{Broke: <-broke, Crash: end.crash, Status: end.status, Time: max(end.time, time.Microsecond), Memory: end.memory}
	pipes.drain()
	if err := errors.Join(err, ctx.Err()); err != nil {
		return Result{}, err
	}
	res.Stdout, res.Stderr = stdout.data, stderr.bytes()
	// A short run can break a limit between two looks.
	switch {
	case res.Broke != None:
	case res.Memory > limits.Memory:
		res.Broke = Memory
	case flooded():
		res.Broke = Output
	case res.Time > limits.Time:
		res.Broke = Time
	}
	return res, nil
}

// watch kills t when it breaks a limit or ctx is cancelled, unless it has
// ended by then.
func watch(ctx context.Context, t tree, limits Limits, flooded func() bool, ended <-chan struct{}) Limit {
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	broke := None
	var waited time.Duration
	for broke == None && ctx.Err() == nil {
		select {
		case <-ended:
			return None
		case <-ctx.Done():
		case <-poll.C:
			// Counting ticks leaves out the time for which this process was
			// suspended, since a ticker drops those that nobody takes.
			used := t.usage()
			if !used.runnable {
				waited += pollEvery
			}
			switch {
			case used.memory > limits.Memory:
				broke = Memory
			case flooded():
				broke = Output
			case used.time > limits.Time:
				broke = Time
			case waited > limits.Waiting():
				broke = Waiting
			}
		}
	}
	t.kill()
	return broke
}
