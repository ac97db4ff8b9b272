// Package kernel lets Jupyter drive a session, by version 5.3 of its messaging
// protocol.
package kernel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/lesson"
	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/cmd/puzzlelab/internal/session"
)

// Options configure a kernel.
type Options struct {
	Session    session.Options
	Version    string           // of puzzlelab
	Log        io.Writer        // is told of messages that were ignored
	Interrupts <-chan os.Signal // each acts as an interrupt_request
}

// A kernel has two loops. The shell loop runs cells and answers questions about
// them in order, and the control loop stays free to interrupt it.
type kernel struct {
	version string
	log     *log.Logger
	codec   *codec
	session *session.Session
	out     *outbox
	adapter *adapter
	stop    func()

	shell, control, stdin, iopub, heartbeat *socket

	requests chan *request // from the shell socket
	held     []*request    // taken from requests, and to be served before them
	inputs   chan *request // from the stdin socket

	mu         sync.Mutex
	cancelCell func() // interrupts the execute_request being served, if any
}

// Serve runs a kernel until a client shuts it down or ctx ends.
func Serve(ctx context.Context, c Connection, o Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	k := &kernel{
		version:  o.Version,
		log:      log.New(o.Log, "puzzlelab kernel: ", 0),
		stop:     stop,
		requests: make(chan *request, 256),
		inputs:   make(chan *request, 16),
	}
	// Binding comes first: a client that finds a port closed waits a tenth of a
	// second before it tries again.
	defer k.closeSockets()
	if err := k.bind(c); err != nil {
		return err
	}
	k.codec, k.out = newCodec(c), &outbox{publish: k.publish}
	k.adapter = newAdapter(k)
	k.status(nil, "starting")
	controls := make(chan *request, 16)
	go k.shell.serve(k.into(ctx, k.shell, k.requests))
	go k.control.serve(k.into(ctx, k.control, controls))
	go k.stdin.serve(k.into(ctx, k.stdin, k.inputs))
	go k.iopub.serve(nil)
	go k.heartbeat.serve(nil)

	o.Session.Background = k.out.add
	o.Session.Commands = append(slices.Clip(o.Session.Commands), lesson.InCell(func(ctx context.Context, cell session.Cell, c session.Client) session.Result {
		return k.session.Run(ctx, cell, c)
	})...)
	o.Session.Commands = append(o.Session.Commands, session.Command{
		Name: "edit", Args: "[NAME]", Help: "at the prompt only",
		Run: func(context.Context, string, session.Client) error {
			return errors.New(":edit works only at the prompt; here, change the cell and run it again")
		},
	})
	k.session = session.Start(o.Session)
	defer k.session.Close()
	// A cell gets a moment to stop, but a library call must not keep the kernel alive.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, k.session.Close) })
	var loops sync.WaitGroup
	loops.Go(func() { k.serveShell(ctx) })
	loops.Go(func() { k.serveControl(ctx, controls, o.Interrupts) })
	loops.Go(func() { k.adapter.serve(ctx) })
	loops.Wait()
	return nil
}

func (k *kernel) bind(c Connection) error {
	for _, s := range []struct {
		into    **socket
		pattern pattern
		port    int
	}{
		{&k.shell, router, c.Shell},
		{&k.iopub, publisher, c.IOPub},
		{&k.stdin, router, c.Stdin},
		{&k.control, router, c.Control},
		{&k.heartbeat, echo, c.Heartbeat},
	} {
		listener, err := c.listen(s.port)
		if err != nil {
			return err
		}
		*s.into = &socket{pattern: s.pattern, listener: listener}
	}
	return nil
}

func (k *kernel) closeSockets() {
	deadline := time.Now().Add(time.Second)
	for _, s := range []*socket{k.control, k.shell, k.iopub, k.stdin, k.heartbeat} {
		if s != nil {
			s.close(deadline)
		}
	}
}

// into returns a receiver that queues the genuine messages of a socket.
func (k *kernel) into(ctx context.Context, s *socket, queue chan<- *request) func(string, [][]byte) {
	return func(from string, frames [][]byte) {
		r, err := k.codec.decode(frames)
		if err != nil {
			k.log.Printf("ignored a message: %v", err)
			return
		}
		r.socket, r.from = s, from
		select {
		case queue <- r:
		case <-ctx.Done():
		}
	}
}

func (k *kernel) serveShell(ctx context.Context) {
	for ctx.Err() == nil {
		if len(k.held) > 0 {
			r := k.held[0]
			k.held = k.held[1:]
			k.serve(ctx, r, k.answerShell)
			continue
		}
		select {
		case r := <-k.requests:
			k.serve(ctx, r, k.answerShell)
		case <-ctx.Done():
		}
	}
}

func (k *kernel) serveControl(ctx context.Context, requests <-chan *request, interrupts <-chan os.Signal) {
	for {
		select {
		case r := <-requests:
			if r.kind == "debug_request" {
				k.adapter.queue(r)
			} else {
				k.serve(ctx, r, k.answerAny)
			}
		case <-interrupts:
			k.interrupt()
		case <-ctx.Done():
			return
		}
	}
}

// serve answers one request. Every request is bracketed by busy and idle, for
// that is how a new client learns that its subscription works.
func (k *kernel) serve(ctx context.Context, r *request, answer func(context.Context, *request) (fields, error)) {
	k.status(r, "busy")
	defer k.status(r, "idle")
	name, wantsReply := strings.CutSuffix(r.kind, "_request")
	reply, err := answer(ctx, r)
	if err != nil {
		k.log.Printf("refused a message: %v", err)
		reply = fields{"status": "error", "ename": "bad request", "evalue": err.Error(), "traceback": []string{err.Error()}}
	}
	if !wantsReply {
		return
	}
	if reply["status"] == nil {
		reply["status"] = "ok"
	}
	r.socket.send(r.from, k.codec.encode(r.route, name+"_reply", r, reply))
}

func (k *kernel) answerShell(ctx context.Context, r *request) (fields, error) {
	switch r.kind {
	case "execute_request":
		return withContent(r, executeRequest{StoreHistory: true, StopOnError: true}, func(e executeRequest) fields { return k.execute(ctx, r, e) })
	case "complete_request":
		return withContent(r, cursorRequest{}, k.complete)
	case "inspect_request":
		return withContent(r, cursorRequest{}, k.inspect)
	case "is_complete_request":
		return withContent(r, cursorRequest{}, isComplete)
	case "history_request":
		return withContent(r, historyRequest{}, k.history)
	case "comm_info_request":
		return fields{"comms": fields{}}, nil
	case "comm_open":
		// There are no widgets here, and the protocol's way to say so is to close.
		return withContent(r, comm{}, func(c comm) fields {
			k.publish(r, "comm_close", fields{"comm_id": c.ID, "data": fields{}})
			return nil
		})
	case "comm_msg", "comm_close":
		return nil, nil
	}
	return k.answerAny(ctx, r)
}

type comm struct {
	ID string `json:"comm_id"`
}

type shutdownRequest struct {
	Restart bool `json:"restart"`
}

// answerAny answers the requests that may come on either socket.
func (k *kernel) answerAny(_ context.Context, r *request) (fields, error) {
	switch r.kind {
	case "kernel_info_request":
		return k.info(), nil
	case "interrupt_request":
		k.interrupt()
		return fields{}, nil
	case "shutdown_request":
		// To restart, the client starts another process once this one has gone.
		return withContent(r, shutdownRequest{}, func(s shutdownRequest) fields {
			reply := fields{"status": "ok", "restart": s.Restart}
			k.publish(r, "shutdown_reply", reply)
			k.stop()
			return reply
		})
	}
	return nil, fmt.Errorf("%.40q is not supported on this channel", r.kind)
}

// withContent decodes a request's content over its defaults, and answers it.
func withContent[T any](r *request, content T, answer func(T) fields) (fields, error) {
	if err := json.Unmarshal(r.content, &content); err != nil {
		return nil, fmt.Errorf("malformed %s: %w", r.kind, err)
	}
	return answer(content), nil
}

func (k *kernel) info() fields {
	language := notebook.LanguageInfo()
	language["version"] = strings.TrimPrefix(runtime.Version(), "go")
	return fields{
		"protocol_version":       protocolVersion,
		"implementation":         notebook.KernelName,
		"implementation_version": k.version,
		"language_info":          language,
		"banner":                 "puzzlelab " + k.version + ": Go for contest puzzles. Try :help.",
		"debugger":               true,
		"supported_features":     []string{"debugger"},
		"help_links":             []fields{{"text": "Go standard library", "url": "https://pkg.go.dev/std"}},
	}
}

func (k *kernel) publish(parent *request, kind string, content fields) {
	k.iopub.publish(k.codec.encode([][]byte{[]byte(kind)}, kind, parent, content))
}

func (k *kernel) status(parent *request, state string) {
	k.publish(parent, "status", fields{"execution_state": state})
}
