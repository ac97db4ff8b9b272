package kernel

import (
	"bytes"
	"errors"
	"net"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

// This is the only file that knows zmq4. It takes the library's wire protocol
// but keeps the connections itself, because the library's sockets greet one
// client at a time, so that a silent one locks out the rest, let a client that
// stops reading stall the others, and cannot be drained before an exit.

// A pattern is the ZeroMQ role of a socket.
type pattern = zmq4.SocketType

const (
	router    = zmq4.Router // receives requests, and answers whom they came from
	publisher = zmq4.Pub    // sends everything to every subscriber
	echo      = zmq4.Rep    // sends back what it receives
)

const handshakeTimeout = 10 * time.Second

// A socket is one of the kernel's five ports.
type socket struct {
	pattern  pattern
	listener net.Listener

	mu     sync.Mutex
	peers  []*peer
	serial int // counts the peers that gave no identity
	// A client connects to its sockets in no fixed order, so what is published
	// before anyone has subscribed waits here for the first who does.
	early     [][][]byte
	earlySize int
	heard     bool
}

// A peer is one client's connection to a socket.
type peer struct {
	identity string
	topics   [][]byte
	link     *link
	conn     *zmq4.Conn
}

// serve accepts clients until the socket is closed. A router passes each
// message to receive, on a goroutine that belongs to the sender.
func (s *socket) serve(receive func(from string, frames [][]byte)) {
	for {
		conn, err := s.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			time.Sleep(100 * time.Millisecond) // out of descriptors, for now
			continue
		}
		go s.talk(newLink(conn), receive)
	}
}

func (s *socket) talk(l *link, receive func(from string, frames [][]byte)) {
	defer l.hangUp()
	p := s.greet(l)
	if p == nil {
		return
	}
	defer s.remove(p)
	for {
		frames, ok := p.read()
		switch {
		case !ok:
			return
		case len(frames) == 0:
		case s.pattern == router:
			receive(p.identity, frames)
		case s.pattern == publisher:
			s.subscribe(p, frames[0])
		case s.pattern == echo:
			p.write(frames)
		}
	}
}

// greet returns the new peer, or nil if the other end does not speak ZeroMQ.
func (s *socket) greet(l *link) *peer {
	defer func() { _ = recover() }() // zmq4 trusts the lengths in a handshake
	timeout := time.AfterFunc(handshakeTimeout, l.hangUp)
	defer timeout.Stop()
	conn, err := zmq4.Open(l, null.Security(), s.pattern, nil, true, nil)
	if err != nil {
		return nil
	}
	p := &peer{identity: conn.Peer.Meta["Identity"], link: l, conn: conn}
	s.mu.Lock()
	defer s.mu.Unlock()
	if p.identity == "" {
		s.serial++
		p.identity = "\x00" + strconv.Itoa(s.serial) // ZeroMQ reserves names that start with 0
	}
	s.peers = append(s.peers, p)
	return p
}

func (s *socket) remove(p *peer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.peers = slices.DeleteFunc(s.peers, func(q *peer) bool { return q == p })
}

func (p *peer) read() (frames [][]byte, ok bool) {
	msg, err := p.conn.RecvMsg()
	if msg.Type == zmq4.CmdMsg {
		return nil, err == nil
	}
	return msg.Frames, err == nil
}

// write never waits. If it fails, the reader finds the link dead too.
func (p *peer) write(frames [][]byte) { _ = p.conn.SendMsg(zmq4.NewMsgFrom(frames...)) }

// send sends a message to one client of a router, and reports whether it is
// connected. After a reconnection, the newest peer has the identity.
func (s *socket) send(to string, frames [][]byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range slices.Backward(s.peers) {
		if p.identity == to {
			p.write(frames)
			return true
		}
	}
	return false
}

func (s *socket) subscribe(p *peer, request []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(request) == 0 {
		return
	}
	topic := request[1:]
	p.topics = slices.DeleteFunc(p.topics, func(t []byte) bool { return bytes.Equal(t, topic) })
	if request[0] != 1 {
		return
	}
	p.topics = append(p.topics, topic)
	for _, frames := range s.early {
		p.offer(frames)
	}
	s.early, s.heard = nil, true
}

// publish sends a message, whose first frame is its topic, to all subscribers.
func (s *socket) publish(frames [][]byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	const maxEarly = 1 << 20
	if !s.heard && s.earlySize < maxEarly {
		s.early = append(s.early, frames)
		for _, frame := range frames {
			s.earlySize += len(frame)
		}
	}
	for _, p := range s.peers {
		p.offer(frames)
	}
}

func (p *peer) offer(frames [][]byte) {
	if slices.ContainsFunc(p.topics, func(t []byte) bool { return bytes.HasPrefix(frames[0], t) }) {
		p.write(frames)
	}
}

// close stops listening, and hangs up on each client once it has been sent
// everything or the deadline has passed.
func (s *socket) close(deadline time.Time) {
	_ = s.listener.Close() // nothing can be done about it
	s.mu.Lock()
	peers := slices.Clone(s.peers)
	s.mu.Unlock()
	for _, p := range peers {
		p.link.drain(deadline)
	}
}
