package kernel

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/runner"
	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/stdlib/display"
)

type executeRequest struct {
	Code         string            `json:"code"`
	Silent       bool              `json:"silent"`
	StoreHistory bool              `json:"store_history"`
	AllowStdin   bool              `json:"allow_stdin"`
	StopOnError  bool              `json:"stop_on_error"`
	Expressions  map[string]string `json:"user_expressions"`
}

func (k *kernel) execute(ctx context.Context, r *request, e executeRequest) fields {
	count := k.session.Next() - 1
	if r.aborted {
		return fields{"status": "aborted", "execution_count": count}
	}
	cell := session.Cell{Source: e.Code, Silent: e.Silent, Unlisted: e.Silent || !e.StoreHistory}
	var debugger session.Driver
	if !cell.Unlisted && strings.TrimSpace(e.Code) != "" {
		count++
		debugger = k.adapter.register(r, fmt.Sprintf("[%d]", count), e.Code)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	k.mu.Lock()
	k.cancelCell = cancel
	k.mu.Unlock()

	client := session.Client{Display: display.Options{Rich: true}, Debugger: debugger}
	if !e.Silent {
		k.out.start(r, count)
		k.publish(r, "execute_input", fields{"code": e.Code, "execution_count": count})
		client.Emit = k.out.add
	}
	if e.AllowStdin {
		asked := 0
		client.Typed = true
		client.Input = func(ctx context.Context) (string, error) {
			asked++
			if asked == 2 { // a cell that asks again may be reading to the end
				return k.readLine(ctx, r, "("+endOfInput+" ends the input) ")
			}
			return k.readLine(ctx, r, "")
		}
	}
	result := k.session.Run(ctx, cell, client)
	k.out.flush()
	k.adapter.takeVariables()

	var reply fields
	if result.Err == nil {
		payload := []fields{}
		if result.Quit {
			payload = append(payload, fields{"source": "ask_exit", "keepkernel": false})
		}
		reply = fields{"payload": payload, "user_expressions": k.evaluate(ctx, e.Expressions)}
	} else {
		reply = errorReply(result.Err)
		if e.StopOnError && !e.Silent {
			k.abortWaiting()
		}
	}
	reply["execution_count"] = count
	return reply
}

func errorReply(err *session.Error) fields {
	reply := runner.OutputOf(session.Event{Kind: session.Failed, Err: err}).Fields()
	reply["status"] = "error"
	return reply
}

func (k *kernel) interrupt() {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.cancelCell != nil {
		k.cancelCell()
	}
	k.session.Interrupt() // a cell that is already stopping takes this as the second
}

// evaluate returns the values of the expressions that a client asked for.
func (k *kernel) evaluate(ctx context.Context, expressions map[string]string) fields {
	values := fields{}
	for name, source := range expressions {
		var value display.Bundle
		client := session.Client{Display: display.Options{Rich: true}, Emit: func(e session.Event) {
			if e.Kind == session.Value {
				value = e.Display.Bundle
			}
		}}
		result := k.session.Run(ctx, session.Cell{Source: source, Unlisted: true, Silent: true}, client)
		values[name] = fields{"status": "ok", "data": value.MIME(), "metadata": fields{}}
		if result.Err != nil {
			values[name] = errorReply(result.Err)
		}
	}
	return values
}

// abortWaiting marks the cells that were sent along with one that failed.
// "Run all" sends them one by one, and a cell can fail sooner than the next
// arrives, so this waits for a pause. The failure's reply is held back till
// then: a cell that is sent in answer to it is never aborted.
func (k *kernel) abortWaiting() {
	const pause, longest = 50 * time.Millisecond, 2 * time.Second
	giveUp := time.After(longest)
	for waiting := true; waiting; {
		select {
		case r := <-k.requests:
			k.held = append(k.held, r)
		case <-time.After(pause):
			waiting = len(k.requests) > 0
		case <-giveUp:
			waiting = false
		}
	}
	for _, r := range k.held {
		r.aborted = true
	}
}

// endOfInput is the line to type in an input box, which has no Ctrl-D.
const endOfInput = "^D"

// readLine asks for a line of input from the client that sent the cell.
func (k *kernel) readLine(ctx context.Context, cell *request, prompt string) (string, error) {
	k.out.flush()
	for len(k.inputs) > 0 {
		<-k.inputs // a late answer to a cell that was interrupted
	}
	question := k.codec.encode(cell.route, "input_request", cell, fields{"prompt": prompt, "password": false})
	// A client that has just started may still be connecting this socket.
	const connectTimeout = 2 * time.Second
	for start := time.Now(); !k.stdin.send(cell.from, question); time.Sleep(10 * time.Millisecond) {
		if ctx.Err() != nil || time.Since(start) > connectTimeout {
			return "", io.EOF
		}
	}
	for {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case r := <-k.inputs:
			var reply struct{ Value string }
			if r.from != cell.from || r.kind != "input_reply" || json.Unmarshal(r.content, &reply) != nil {
				continue
			}
			if reply.Value == "\x04" || strings.EqualFold(strings.TrimSpace(reply.Value), endOfInput) { // a console sends the first for Ctrl-D
				return "", io.EOF
			}
			return reply.Value + "\n", nil
		}
	}
}
