package kernel

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
)

func TestKernelInfoOnBothTransportsSignedOrNot(t *testing.T) {
	unsigned := local(t)
	unsigned.Key = ""
	for _, to := range []Connection{loopback(t), unsigned} {
		start(t, to, Options{Version: "v9"})
		c := connect(t, to)
		for _, ch := range []*channel{c.shell, c.control} {
			id := c.send(ch, "kernel_info_request", fields{})
			info := c.reply(ch, id)
			c.has(info, `{"status": "ok", "protocol_version": "5.3", "implementation": "puzzlelab", "implementation_version": "v9"}`)
			c.has(info["language_info"].(fields), `{"name": "go", "file_extension": ".go"}`)
			c.expect(c.until(id, "status idle"), "status busy", "status idle")
		}
	}
}

func TestALateSubscriberMissesNothing(t *testing.T) {
	to := local(t)
	start(t, to, Options{})
	c := &client{t: t, to: to, name: "late"}
	c.shell = c.dial(zmq4.NewDealer, to.Shell)
	id := c.send(c.shell, "kernel_info_request", fields{})
	c.reply(c.shell, id)
	c.iopub = c.dial(zmq4.NewSub, to.IOPub)
	check(t, c.iopub.SetOption(zmq4.OptionSubscribe, ""))
	c.expect([]message{c.next(c.iopub), c.next(c.iopub), c.next(c.iopub)}, "status starting", "status busy", "status idle")
}

func TestHeartbeatEchoesToEachClient(t *testing.T) {
	c := newKernel(t)
	hearts := []zmq4.Socket{c.socket(zmq4.NewReq, c.to.Heartbeat), c.socket(zmq4.NewReq, c.to.Heartbeat)}
	for i, heart := range hearts {
		check(t, heart.Send(zmq4.NewMsgString(fmt.Sprint("ping", i))))
	}
	for i, heart := range hearts {
		if msg, err := heart.Recv(); err != nil || string(msg.Bytes()) != fmt.Sprint("ping", i) {
			t.Errorf("client %d heard %v, %v", i, msg, err)
		}
	}
}

// Requests are served in order, so when the next reply is to the request that
// followed, the ones before it got none.
func TestForgedReplayedAndMalformedMessagesAreIgnored(t *testing.T) {
	c := newKernel(t)
	id, genuine := c.frames("kernel_info_request", fields{})
	c.sendFrames(c.shell, genuine)
	c.reply(c.shell, id)

	with := func(i int, frame []byte) [][]byte {
		return slices.Replace(slices.Clone(genuine), i, i+1, frame)
	}
	stranger := &client{t: t, to: Connection{Key: "another key"}}
	_, forged := stranger.frames("shutdown_request", fields{})
	for _, ch := range []*channel{c.shell, c.control} {
		for _, frames := range [][][]byte{
			genuine, forged, with(1, nil), with(1, bytes.ToUpper(genuine[1])), with(5, []byte(`{"a": 1}`)),
			genuine[:5], genuine[1:], {{}}, {[]byte("<IDS|MSG>")},
			c.signed("{", "{}"), c.signed("null", "{}"), c.signed(`{"msg_type": 7}`, "{}"), c.signed(`{"msg_type": "gossip"}`, "{}"),
		} {
			c.sendFrames(ch, frames)
		}
		c.has(c.reply(ch, c.send(ch, "kernel_info_request", fields{})), `{"status": "ok"}`)
	}
}

func TestABadRequestGetsAnError(t *testing.T) {
	c := newKernel(t)
	for kind, content := range map[string]any{"execute": fields{"code": 7}, "complete": []int{1}, "shutdown": "now", "debug": fields{}} {
		c.has(c.ask(kind, content), `{"status": "error", "ename": "bad request"}`)
	}
	c.has(c.ask("comm_info", fields{}), `{"status": "ok", "comms": {}}`)
	id := c.send(c.shell, "comm_open", fields{"comm_id": "w", "target_name": "jupyter.widget"})
	c.expect(c.until(id, "status idle"), "status busy", "comm_close", "status idle")
}

func TestStrayConnectionsHarmNobody(t *testing.T) {
	c := newKernel(t)
	open := func(port int) net.Conn {
		network, address := c.address(port)
		conn, err := net.Dial(network, address)
		check(t, err)
		t.Cleanup(func() { check(t, conn.Close()) })
		check(t, conn.SetDeadline(time.Now().Add(patience)))
		return conn
	}
	open(c.to.Shell) // and says nothing

	greeting := append([]byte("\xff\x00\x00\x00\x00\x00\x00\x00\x00\x7f\x03\x00NULL"), make([]byte, 48)...)
	command := func(body string) []byte { return append([]byte{4, byte(len(body))}, body...) }
	ready := command("\x05READY\x0bSocket-Type\x00\x00\x00\x06DEALER")
	for name, junk := range map[string][]byte{
		"a browser":       []byte("GET / HTTP/1.1\r\n" + strings.Repeat("Header: value\r\n", 9)),
		"a cut handshake": slices.Concat(greeting, command("\x05READY\xffSocket")),
		"a huge frame":    slices.Concat(greeting, ready, binary.BigEndian.AppendUint64([]byte{2}, 1<<50)),
		"a cut command":   slices.Concat(greeting, ready, command("\xffPI")),
	} {
		conn := open(c.to.Shell)
		_, err := conn.Write(junk)
		check(t, err)
		if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("%s was not hung up on", name)
		}
	}
	c.has(connect(t, c.to).ask("kernel_info", fields{}), `{"status": "ok"}`)
}

func TestASubscriberThatStopsReadingStallsNobody(t *testing.T) {
	c := newKernel(t)
	c.until(c.send(c.control, "kernel_info_request", fields{}), "status idle")
	deaf := c.socket(zmq4.NewSub, c.to.IOPub)
	check(t, deaf.SetOption(zmq4.OptionSubscribe, ""))
	for range 40 {
		_, outputs := c.finish(c.submit("//" + strings.Repeat("echoed in execute_input ", 4000)))
		c.expect(outputs)
	}
}

func TestShutdownIsAnsweredBeforeTheKernelEnds(t *testing.T) {
	for _, restart := range []bool{false, true} {
		to := local(t)
		ended := start(t, to, Options{})
		c := connect(t, to)
		c.until(c.submit(`fmt.Println("looping"); for {}`), "stdout")
		id := c.send(c.control, "shutdown_request", fields{"restart": restart})
		c.has(c.reply(c.control, id), fmt.Sprintf(`{"status": "ok", "restart": %t}`, restart))
		c.expect(c.until(id, "status idle"), "status busy", "shutdown_reply", "status idle")
		awaitEnd(t, ended)

		// A restart is a new kernel on the same ports.
		start(t, to, Options{})
		c = connect(t, to)
		c.has(c.run("1", "execute_result 1"), `{"execution_count": 1}`)
	}
}

func TestOnlyTheNamedAddressIsBound(t *testing.T) {
	l, err := Connection{Transport: "tcp", IP: "127.0.0.1"}.listen(0)
	check(t, err)
	if ip := l.Addr().(*net.TCPAddr).IP; !ip.Equal(net.IPv4(127, 0, 0, 1)) {
		t.Errorf("bound %v", ip)
	}

	taken := loopback(t)
	taken.Stdin = l.Addr().(*net.TCPAddr).Port
	if err := Serve(t.Context(), taken, Options{Log: io.Discard}); err == nil || !strings.Contains(err.Error(), l.Addr().String()) {
		t.Errorf("with a port taken: %v", err)
	}
	check(t, l.Close())

	const ports = `"shell_port": 1, "control_port": 2, "stdin_port": 3, "iopub_port": 4, "hb_port": 5`
	path := filepath.Join(t.TempDir(), "k.json")
	for text, want := range map[string]string{
		`{`:                    "not a connection file",
		`{` + ports + `}`:      `names no "ip"`,
		`{"ip": "127.0.0.1"}`:  "all five ports",
		`{"transport": "udp"}`: "neither tcp nor ipc",
		`{"ip": "127.0.0.1", "key": "k", "signature_scheme": "none", ` + ports + `}`: `signature scheme "none"`,
	} {
		check(t, os.WriteFile(path, []byte(text), 0o600))
		if _, err := ReadConnection(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", text, err, want)
		}
	}
}
