package kernel

import (
	"bufio"
	"encoding/binary"
	"errors"
	"net"
	"sync"
	"time"
)

// What one client can make the kernel hold. Past either limit it is hung up
// on, and its ZeroMQ library connects again by itself.
const (
	maxMessage = 64 << 20  // in one message from it
	maxUnsent  = 128 << 20 // of output that it does not read
)

var errTooLarge = errors.New("message too large")

// A link is a connection on which writing never waits, and reading refuses a
// frame that claims an absurd length before zmq4 allocates it.
type link struct {
	net.Conn

	in      *bufio.Reader
	left    uint64 // bytes before the next frame's header
	message uint64 // the size of the current message so far

	mu      sync.Mutex
	wake    sync.Cond
	unsent  []byte
	closing bool
	sent    chan struct{} // closed when the sender has finished
}

func newLink(conn net.Conn) *link {
	const greetingSize = 64
	l := &link{Conn: conn, in: bufio.NewReader(conn), left: greetingSize, sent: make(chan struct{})}
	l.wake.L = &l.mu
	go l.sendAll()
	return l
}

func (l *link) Read(p []byte) (int, error) {
	if l.left == 0 {
		if err := l.peekFrame(); err != nil {
			return 0, err
		}
	}
	n, err := l.in.Read(p[:min(uint64(len(p)), l.left)])
	l.left -= uint64(n)
	return n, err
}

// peekFrame looks at a frame's header: a byte of flags, then a length of one
// byte or eight.
func (l *link) peekFrame() error {
	const (
		flagMore  = 1
		flagLong  = 2
		frameCost = 32 // so that empty frames count too
	)
	header, err := l.in.Peek(2)
	if err != nil {
		return err
	}
	size := uint64(header[1])
	if header[0]&flagLong != 0 {
		header, err = l.in.Peek(9)
		if err != nil {
			return err
		}
		size = binary.BigEndian.Uint64(header[1:])
	}
	l.message += min(size, maxMessage) + frameCost
	if l.message > maxMessage {
		return errTooLarge
	}
	if header[0]&flagMore == 0 {
		l.message = 0
	}
	l.left = uint64(len(header)) + size
	return nil
}

func (l *link) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.unsent) > maxUnsent {
		l.closing, l.unsent = true, nil
		_ = l.Close() // frees the sender
	}
	l.wake.Signal()
	if l.closing {
		return 0, net.ErrClosed
	}
	l.unsent = append(l.unsent, p...)
	return len(p), nil
}

func (l *link) sendAll() {
	defer close(l.sent)
	defer func() { _ = l.Close() }() // frees the reader
	for {
		l.mu.Lock()
		for len(l.unsent) == 0 && !l.closing {
			l.wake.Wait()
		}
		data := l.unsent
		l.unsent = nil
		l.mu.Unlock()
		if len(data) == 0 {
			return
		}
		if _, err := l.Conn.Write(data); err != nil {
			return
		}
	}
}

// drain closes the link when all is sent, or at the deadline.
func (l *link) drain(deadline time.Time) {
	_ = l.SetWriteDeadline(deadline) // fails only if it is closed already
	l.mu.Lock()
	l.closing = true
	l.wake.Signal()
	l.mu.Unlock()
	<-l.sent
}

func (l *link) hangUp() { l.drain(time.Now()) }
