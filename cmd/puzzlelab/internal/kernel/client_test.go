package kernel

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"

	"puzzlelab/cmd/puzzlelab/internal/session"
)

func TestMain(m *testing.M) {
	session.ServeIfWorker()
	m.Run()
}

// Only a failing test waits this long.
const patience = time.Minute

// loopback returns a connection whose ports were free a moment ago.
func loopback(t *testing.T) Connection {
	c := Connection{Transport: "tcp", IP: "127.0.0.1", Key: rand.Text(), Scheme: "hmac-sha256"}
	for _, port := range []*int{&c.Shell, &c.Control, &c.Stdin, &c.IOPub, &c.Heartbeat} {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		defer func() { check(t, l.Close()) }()
		*port = l.Addr().(*net.TCPAddr).Port
	}
	return c
}

// local returns a connection on Unix sockets, which no other process can take
// in the meantime. Their paths must be shorter than those of t.TempDir.
func local(t *testing.T) Connection {
	dir, err := os.MkdirTemp("", "k")
	check(t, err)
	t.Cleanup(func() { check(t, os.RemoveAll(dir)) })
	return Connection{"ipc", dir + "/k", 1, 2, 3, 4, 5, rand.Text(), "hmac-sha256"}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start runs a kernel for the rest of the test. The channel closes when it ends.
func start(t *testing.T, c Connection, o Options) <-chan struct{} {
	o.Log = t.Output()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if err := Serve(t.Context(), c, o); err != nil {
			t.Error(err)
		}
	}()
	t.Cleanup(func() { awaitEnd(t, ended) })
	return ended
}

func awaitEnd(t *testing.T, ended <-chan struct{}) {
	t.Helper()
	select {
	case <-ended:
	case <-time.After(patience):
		t.Fatal("the kernel does not end")
	}
}

// A client speaks the protocol with none of the kernel's code.
type client struct {
	t                            *testing.T
	to                           Connection
	name                         string
	shell, control, stdin, iopub *channel
}

type channel struct {
	zmq4.Socket
	received chan [][]byte
}

type message struct {
	Header, Parent struct {
		ID   string `json:"msg_id"`
		Type string `json:"msg_type"`
	}
	Content fields
}

func newKernel(t *testing.T) *client {
	c := local(t)
	start(t, c, Options{})
	return connect(t, c)
}

func connect(t *testing.T, to Connection) *client {
	c := &client{t: t, to: to, name: rand.Text()}
	c.iopub = c.dial(zmq4.NewSub, to.IOPub)
	check(t, c.iopub.SetOption(zmq4.OptionSubscribe, ""))
	c.shell, c.control, c.stdin = c.dial(zmq4.NewDealer, to.Shell), c.dial(zmq4.NewDealer, to.Control), c.dial(zmq4.NewDealer, to.Stdin)
	return c
}

func (c *client) address(port int) (network, address string) {
	if c.to.Transport == "ipc" {
		return "unix", fmt.Sprint(c.to.IP, "-", port)
	}
	return "tcp", fmt.Sprint(c.to.IP, ":", port)
}

func (c *client) socket(open func(context.Context, ...zmq4.Option) zmq4.Socket, port int) zmq4.Socket {
	const retry = 5 * time.Millisecond
	s := open(c.t.Context(), zmq4.WithID(zmq4.SocketIdentity(c.name)), zmq4.WithLogger(log.New(io.Discard, "", 0)),
		zmq4.WithDialerRetry(retry), zmq4.WithDialerMaxRetries(int(patience/retry)))
	_, address := c.address(port)
	check(c.t, s.Dial(c.to.Transport+"://"+address))
	c.t.Cleanup(func() { _ = s.Close() }) // the kernel may have hung up first
	return s
}

func (c *client) dial(open func(context.Context, ...zmq4.Option) zmq4.Socket, port int) *channel {
	ch := &channel{c.socket(open, port), make(chan [][]byte, 1<<16)}
	go func() {
		for {
			msg, err := ch.Recv()
			if err != nil {
				return
			}
			ch.received <- msg.Frames
		}
	}()
	return ch
}

func (c *client) sign(body [][]byte) []byte {
	if c.to.Key == "" {
		return []byte{}
	}
	mac := hmac.New(sha256.New, []byte(c.to.Key))
	for _, frame := range body {
		mac.Write(frame)
	}
	return fmt.Appendf(nil, "%x", mac.Sum(nil))
}

func (c *client) signed(header, content string) [][]byte {
	body := [][]byte{[]byte(header), []byte("{}"), []byte("{}"), []byte(content)}
	return append([][]byte{[]byte("<IDS|MSG>"), c.sign(body)}, body...)
}

func (c *client) frames(kind string, content any) (id string, frames [][]byte) {
	data, err := json.Marshal(content)
	check(c.t, err)
	id = rand.Text()
	return id, c.signed(fmt.Sprintf(`{"msg_id": %q, "msg_type": %q, "session": %q, "version": "5.3"}`, id, kind, c.name), string(data))
}

func (c *client) sendFrames(ch *channel, frames [][]byte) {
	c.t.Helper()
	check(c.t, ch.Send(zmq4.NewMsgFrom(frames...)))
}

func (c *client) send(ch *channel, kind string, content any) (id string) {
	c.t.Helper()
	id, frames := c.frames(kind, content)
	c.sendFrames(ch, frames)
	return id
}

func (c *client) next(ch *channel) (m message) {
	c.t.Helper()
	select {
	case frames := <-ch.received:
		body := frames[len(frames)-4:]
		if signature := frames[len(frames)-5]; string(signature) != string(c.sign(body)) {
			c.t.Fatalf("wrongly signed: %s", frames)
		}
		check(c.t, json.Unmarshal(body[0], &m.Header))
		check(c.t, json.Unmarshal(body[1], &m.Parent))
		check(c.t, json.Unmarshal(body[3], &m.Content))
	case <-time.After(patience):
		c.t.Fatal("no message came")
	}
	return m
}

// reply returns the next message on a channel, which must answer the request id.
func (c *client) reply(ch *channel, id string) fields {
	c.t.Helper()
	m := c.next(ch)
	if m.Parent.ID != id || m.Header.Type != strings.TrimSuffix(m.Parent.Type, "request")+"reply" {
		c.t.Fatalf("the reply to %s is %+v", id, m)
	}
	return m.Content
}

// until returns what a request published, up to and including a message of the
// given description.
func (c *client) until(id, last string) (published []message) {
	c.t.Helper()
	for {
		if m := c.next(c.iopub); m.Parent.ID == id {
			published = append(published, m)
			if strings.HasPrefix(m.String(), last) {
				return published
			}
		}
	}
}

func (c *client) ask(kind string, content any) fields {
	c.t.Helper()
	return c.reply(c.shell, c.send(c.shell, kind+"_request", content))
}

func (c *client) submit(code string) (id string) {
	return c.send(c.shell, "execute_request", fields{"code": code, "allow_stdin": true})
}

// finish waits for a cell, and returns its reply and its outputs.
func (c *client) finish(id string) (fields, []message) {
	c.t.Helper()
	var outputs []message
	for _, m := range c.until(id, "status idle") {
		if m.Header.Type != "status" && m.Header.Type != "execute_input" {
			outputs = append(outputs, m)
		}
	}
	return c.reply(c.shell, id), outputs
}

// run runs a cell whose outputs must be as described.
func (c *client) run(code string, want ...string) fields {
	c.t.Helper()
	reply, outputs := c.finish(c.submit(code))
	c.expect(outputs, want...)
	return reply
}

// expect compares messages with their descriptions, after joining the pieces of
// a stream as a front end does: where they are cut depends on the clock.
func (c *client) expect(messages []message, want ...string) {
	c.t.Helper()
	var got []string
	for i, m := range messages {
		if i > 0 && m.Header.Type == "stream" && messages[i-1].Content["name"] == m.Content["name"] {
			got[len(got)-1] += m.Content["text"].(string)
		} else {
			got = append(got, m.String())
		}
	}
	if g, w := fmt.Sprintf("%q", got), fmt.Sprintf("%q", want); g != w {
		c.t.Errorf("\n got %.900s\nwant %.900s", g, w)
	}
}

// String describes a message by its type and its main field.
func (m message) String() string {
	if m.Header.Type == "stream" {
		return fmt.Sprint(m.Content["name"], " ", m.Content["text"])
	}
	data, _ := m.Content["data"].(fields)
	for _, main := range []any{m.Content["execution_state"], m.Content["code"], m.Content["ename"], data["text/plain"]} {
		if main != nil {
			return fmt.Sprint(m.Header.Type, " ", main)
		}
	}
	return m.Header.Type
}

// has checks some fields of a message's content, given as JSON.
func (c *client) has(content fields, want string) {
	c.t.Helper()
	var wanted fields
	check(c.t, json.Unmarshal([]byte(want), &wanted))
	for name, value := range wanted {
		if got, want := fmt.Sprintf("%#v", content[name]), fmt.Sprintf("%#v", value); got != want {
			c.t.Errorf("%s is %s, want %s, in %.500v", name, got, want, content)
		}
	}
}
