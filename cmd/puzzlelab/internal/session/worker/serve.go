// Package worker is the process in which a session's cells run. Around the
// engine it puts what a cell needs from the world: ordered and capped output,
// input on demand, repeatable random numbers, a memory limit, and a watch on
// calls that change files.
package worker

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"runtime"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/assist"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/stdlib/display"
)

type worker struct {
	engine      *engine.Engine
	out         *output
	in          *input
	randomness  randomness
	secrets     secretSource
	sources     sources
	filesRead   filesRead
	differences differences
	refusals    assist.Refusals
	memory      *memory
	debugging   debugging
	crashLog    *os.File      // the real stderr, where the session looks for the cause of a death
	wake        chan struct{} // tells the watch that a job has begun
	tracking    sync.Mutex    // keeps the reports about live goroutines in order

	mu      sync.Mutex
	job     *job   // nil between jobs
	last    *job   // the latest cell
	running []*job // the cells whose goroutines are alive
}

// A job is an order under way, or a cell whose goroutines outlive it.
type job struct {
	*wire.Job
	ctx     context.Context
	stop    context.CancelCauseFunc
	changed sync.Once

	debugged *debugRun // nil unless the debugger drives the cell
}

func (j *job) isCell() bool { return j.Op == wire.Run || j.Op == wire.Replay }

// unwind ends the calling goroutine of a stopped job from inside an override.
func (j *job) unwind() {
	rt.Abort(&rt.Failure{Kind: rt.Interrupt, Message: context.Cause(j.ctx).Error()})
}

// jobKey finds a job in its context.
type jobKey struct{}

// Serve works for the session on its standard input and output, and ends the
// process when that goes away.
func Serve() {
	w := &worker{crashLog: os.Stderr, wake: make(chan struct{}, 1)}
	if err := w.serve(); err != nil {
		_, _ = fmt.Fprintln(w.crashLog, "fatal error:", err) // there is nobody else to tell
		os.Exit(2)
	}
	os.Exit(0)
}

func (w *worker) serve() error {
	ordersFile, reports, err := takeStreams()
	if err != nil {
		return err
	}
	orders := json.NewDecoder(ordersFile)
	var setup wire.Setup
	if err := orders.Decode(&setup); err != nil {
		return err
	}
	// A huge copy cannot be preempted, and neither can the collector that waits
	// for it. Each occupies one of GOMAXPROCS, so keep some free for the
	// goroutines that watch memory and interrupts.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 4))
	w.memory = newMemory(setup.MemoryLimit)
	w.out, err = newOutput(reports, setup.OutputLimit, w.stopAll)
	if err != nil {
		return err
	}
	w.in, err = newInput(func() { w.out.send(wire.Report{NeedInput: true}) })
	if err != nil {
		return err
	}
	os.Args = os.Args[:1]
	if len(setup.Args) > 0 {
		os.Args = setup.Args
	}
	log.SetOutput(w.writer(os.Stderr))
	display.SetSink(w.out)

	jobs := make(chan *job, 1)
	go w.work(jobs)
	// This loop never waits for a cell, so the worker ends with its session
	// whatever the cell is doing.
	for {
		var o wire.Order
		if orders.Decode(&o) != nil {
			return nil
		}
		switch {
		case o.Job != nil:
			jobs <- w.accept(o.Job)
		case o.Input != nil:
			w.in.give(o.Input.Text)
		default:
			w.stopJob(stopCause(o.Stop))
		}
	}
}

func (w *worker) accept(order *wire.Job) *job {
	j := &job{Job: order}
	j.ctx, j.stop = context.WithCancelCause(context.WithValue(context.Background(), jobKey{}, j))
	w.mu.Lock()
	defer w.mu.Unlock()
	w.job = j
	if j.isCell() {
		w.last = j
	}
	return j
}

// overrides returns the library functions that cells get our version of.
func (w *worker) overrides() map[string]any {
	all := w.streamOverrides()
	maps.Copy(all, w.randomness.overrides())
	maps.Copy(all, w.fileOverrides())
	maps.Copy(all, w.loadOverrides())
	maps.Copy(all, w.libraryOverrides())
	return all
}

func (w *worker) work(jobs <-chan *job) {
	w.engine = engine.New(engine.Options{
		Overrides: w.overrides(),
		Background: func(f *rt.Failure) {
			w.keepFailure(f, noCell, w.engine.Inspector())
			w.out.send(wire.Report{Background: w.describeFailure(f, nil)})
		},
		Reported: w.noteReported,
		Source:   w.sources.line,
	})
	w.memory.reclaim = w.reclaim
	go w.watch()
	go w.memory.exitFarPastLimit(w.crashLog)
	for j := range jobs {
		w.out.send(wire.Report{Started: true})
		select {
		case w.wake <- struct{}{}:
		default:
		}
		w.memory.settleLeftovers()
		var done *wire.Done
		switch {
		case j.isCell():
			done = w.run(j)
		case j.Op == wire.Debug:
			done = w.debug(j)
		case j.Op == wire.Await:
			done = w.await(j)
		default:
			done = w.answer(j)
		}
		w.awaitLibraryCalls(j, done)
		if j.Op == wire.Run && (done.Failure == nil || done.Failure.Name != wire.Compile) {
			done.Fingerprints = w.fingerprints(j.Source)
		}
		w.mu.Lock()
		w.job = nil
		w.mu.Unlock()
		w.out.send(wire.Report{Done: done})
	}
}

// stopJob interrupts the job under way, and reports whether there was one.
func (w *worker) stopJob(cause error) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.job != nil {
		w.job.stop(cause)
	}
	return w.job != nil
}

// stopAll stops whatever has passed a limit: the job under way, or else the
// goroutines that cells have left.
func (w *worker) stopAll(cause error) {
	if w.stopJob(cause) {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	stopped := false
	for _, j := range w.running {
		stopped = stopped || j.ctx.Err() == nil
		j.stop(cause)
	}
	if stopped {
		// The caller may be the output itself, in the middle of a write.
		go w.out.send(wire.Report{Background: &wire.Failure{
			Name: wire.Interrupt, Message: cause.Error(), Text: "stopped the goroutines of earlier cells: " + cause.Error(),
		}})
	}
}
