package session

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/cmd/puzzlelab/internal/session/worker"
)

const (
	workerFlag = "--session-worker"
	// stopTimeout is how long a worker may ignore an interrupt before it is killed.
	stopTimeout = 3 * time.Second
)

// ServeIfWorker turns the process into a session's worker if it was started as
// one, and then never returns. A program that starts sessions, a test binary
// included, calls it first of all.
func ServeIfWorker() {
	if len(os.Args) == 2 && os.Args[1] == workerFlag {
		worker.Serve()
	}
}

// A process is the session's end of one worker.
type process struct {
	cmd    *exec.Cmd
	orders *json.Encoder
	dead   chan struct{}
	cause  string // why the worker ended; read it after dead is closed

	// deathReported is set once the user has been told that the worker died,
	// and for a worker that was shut down on purpose.
	deathReported atomic.Bool

	mu     sync.Mutex
	job    chan wire.Report // nil between jobs
	killed string           // why we killed it
}

// spawn starts a worker. Reports that belong to no job go to idle. A worker
// that cannot start is returned dead.
func spawn(setup wire.Setup, idle func(wire.Report)) *process {
	p := &process{dead: make(chan struct{})}
	p.cmd = exec.Command(executable(), workerFlag)
	p.cmd.SysProcAttr = ownGroup()
	// What a script has started may hold the worker's stderr open.
	p.cmd.WaitDelay = 200 * time.Millisecond
	stderr := new(stderrHead)
	p.cmd.Stderr = stderr
	in, err1 := p.cmd.StdinPipe()
	out, err2 := p.cmd.StdoutPipe()
	err := errors.Join(err1, err2)
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		p.cause = "could not start: " + err.Error()
		close(p.dead)
		return p
	}
	p.orders = json.NewEncoder(in)
	_ = p.orders.Encode(setup) // a failed write means a death, which listen reports
	go p.listen(out, stderr, idle)
	return p
}

// executable returns the path of this program, which on Linux can be started
// even after its file has been deleted.
func executable() string {
	path, err := os.Executable()
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil && runtime.GOOS == "linux" {
		return "/proc/self/exe"
	}
	return path
}

func (p *process) listen(out io.Reader, stderr *stderrHead, idle func(wire.Report)) {
	reports := json.NewDecoder(bufio.NewReaderSize(out, 64<<10))
	for {
		var r wire.Report
		if reports.Decode(&r) != nil {
			break
		}
		p.mu.Lock()
		job := p.job
		if r.Done != nil {
			p.job = nil
		}
		p.mu.Unlock()
		if job != nil {
			job <- r
		} else {
			idle(r)
		}
	}
	_ = p.cmd.Process.Kill() // it has usually died already
	_ = p.cmd.Wait()         // the state says more than the error
	p.mu.Lock()
	p.cause = cmp.Or(p.killed, stderr.cause(), "was killed ("+p.cmd.ProcessState.String()+")")
	p.mu.Unlock()
	close(p.dead)
}

func (p *process) alive() bool {
	select {
	case <-p.dead:
		return false
	default:
		return true
	}
}

func (p *process) kill(why string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cmd.Process != nil {
		p.killed = cmp.Or(p.killed, why)
		_ = p.cmd.Process.Kill() // fails only if it has ended
	}
}

// killToStop ends a worker for the sake of calls that nothing else can stop.
func (p *process) killToStop(u *wire.Unfinished) {
	p.kill("was ended to stop " + strings.Join(u.Calls, " and "))
}

// shutDown ends a worker that is no longer wanted.
func (p *process) shutDown() {
	p.deathReported.Store(true)
	p.kill("was shut down")
}

// do gives the worker a job and passes its reports to handle. It returns nil if
// the worker dies; started then tells whether it had begun the job.
func (p *process) do(ctx context.Context, job *wire.Job, input func(context.Context) (string, error), handle func(wire.Report)) (done *wire.Done, started bool) {
	if !p.alive() {
		return nil, false
	}
	reports := make(chan wire.Report)
	p.mu.Lock()
	p.job = reports
	p.mu.Unlock()
	p.send(wire.Order{Job: job})

	stdin := inputRequest{read: input, answers: make(chan []byte, 1)}
	defer func() {
		// A line that came too late for this cell waits in the worker for the next.
		if late := stdin.stop(); len(late) > 0 {
			p.send(wire.Order{Input: &wire.Input{Text: late}})
		}
	}()
	interrupt := ctx.Done()
	var overdue <-chan time.Time
	for {
		select {
		case r := <-reports:
			switch {
			case r.Done != nil:
				return r.Done, true
			case r.Started:
				started = true
			case r.NeedInput:
				handle(r)
				stdin.ask(ctx)
			default:
				handle(r)
				if r.Unfinished != nil {
					interrupt, overdue = nil, nil // handle decides whether to wait
				} else if overdue != nil {
					// Time that the client took is not the worker's fault.
					overdue = time.After(stopTimeout)
				}
			}
		case text := <-stdin.answers:
			stdin.answered()
			// An interrupted read must not look like the end of the input.
			if len(text) > 0 || ctx.Err() == nil {
				p.send(wire.Order{Input: &wire.Input{Text: text}})
			}
		case <-interrupt:
			interrupt, overdue = nil, time.After(stopTimeout)
			p.send(wire.Order{Stop: stopReason(ctx)})
		case <-overdue:
			p.kill("ignored the interrupt and was stopped")
		case <-p.dead:
			return nil, started
		}
	}
}

func (p *process) send(o wire.Order) {
	_ = p.orders.Encode(o) // a failed write means a death, which listen reports
}

func stopReason(ctx context.Context) string {
	if cause := context.Cause(ctx); !errors.Is(cause, context.Canceled) {
		return cause.Error()
	}
	return "interrupted"
}

// An inputRequest asks a client for input while the cell's output goes on arriving.
type inputRequest struct {
	read    func(context.Context) (string, error)
	answers chan []byte
	cancel  context.CancelFunc // set while a question is open
}

func (f *inputRequest) ask(ctx context.Context) {
	if f.cancel != nil {
		return
	}
	ctx, f.cancel = context.WithCancel(ctx)
	go func() {
		text, err := "", error(nil)
		for f.read != nil && text == "" && err == nil && ctx.Err() == nil {
			text, err = f.read(ctx)
		}
		f.answers <- []byte(text)
	}()
}

func (f *inputRequest) answered() {
	f.cancel()
	f.cancel = nil
}

// stop withdraws the open question, and returns the answer if one came.
func (f *inputRequest) stop() []byte {
	if f.cancel == nil {
		return nil
	}
	f.cancel()
	return <-f.answers
}

// A stderrHead keeps the start of a worker's standard error, where the Go
// runtime gives the cause of a crash.
type stderrHead struct{ text []byte }

func (w *stderrHead) Write(b []byte) (int, error) {
	w.text = append(w.text, b[:min(len(b), 64<<10-len(w.text))]...)
	return len(b), nil
}

func (w *stderrHead) cause() string {
	for line := range strings.Lines(string(w.text)) {
		if strings.HasPrefix(line, "fatal error: ") || strings.HasPrefix(line, "panic: ") {
			return "crashed: " + strings.TrimSpace(line)
		}
	}
	return ""
}
