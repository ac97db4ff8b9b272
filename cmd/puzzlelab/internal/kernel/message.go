package kernel

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"encoding/json"
	"errors"
	"hash"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// Version 5.5 would oblige the kernel to greet each subscriber.
const protocolVersion = "5.3"

// On the wire, a message is any routing frames, the delimiter, a signature, and
// the four JSON frames that it signs: header, parent header, metadata, content.
const delimiter = "<IDS|MSG>"

// fields is the content of a message that the kernel sends.
type fields = map[string]any

// A request is a message from a client.
type request struct {
	socket  *socket
	from    string   // the client's identity, which is the same on every socket
	route   [][]byte // frames that a proxy added, and wants back
	kind    string
	header  []byte // as received, to be the parent header of all that it causes
	content []byte
	aborted bool // it was waiting behind a cell that failed
}

// A codec signs and checks messages.
type codec struct {
	key     []byte
	hash    func() hash.Hash
	session string
	count   atomic.Int64

	mu   sync.Mutex
	seen map[[16]byte]struct{} // the start of each signature that was accepted
}

func newCodec(c Connection) *codec {
	return &codec{key: []byte(c.Key), hash: hashOf(c.Scheme), session: rand.Text(), seen: map[[16]byte]struct{}{}}
}

func hashOf(scheme string) func() hash.Hash {
	switch scheme {
	case "hmac-sha256":
		return sha256.New
	case "hmac-sha512":
		return sha512.New
	}
	return nil
}

// sum returns the signature of the four JSON frames. An empty key means that
// messages are not signed.
func (c *codec) sum(frames [][]byte) []byte {
	if len(c.key) == 0 {
		return nil
	}
	mac := hmac.New(c.hash, c.key)
	for _, frame := range frames {
		mac.Write(frame)
	}
	return mac.Sum(nil)
}

// encode returns the frames of a new message. The parent may be nil.
func (c *codec) encode(route [][]byte, kind string, parent *request, content fields) [][]byte {
	parentHeader := []byte("{}")
	if parent != nil {
		parentHeader = parent.header
	}
	header := fields{
		"msg_id":   c.session + "_" + strconv.FormatInt(c.count.Add(1), 10),
		"msg_type": kind,
		"session":  c.session,
		"username": "kernel",
		"date":     time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"),
		"version":  protocolVersion,
	}
	body := [][]byte{mustMarshal(header), parentHeader, []byte("{}"), mustMarshal(content)}
	return slices.Concat(route, [][]byte{[]byte(delimiter), hex.AppendEncode(nil, c.sum(body))}, body)
}

func mustMarshal(content fields) []byte {
	data, err := json.Marshal(content)
	if err != nil {
		panic(err) // contents are made only of strings, numbers, lists and maps
	}
	return data
}

// decode checks the signature before it reads anything else.
func (c *codec) decode(frames [][]byte) (*request, error) {
	at := slices.IndexFunc(frames, func(f []byte) bool { return string(f) == delimiter })
	if at < 0 || len(frames) < at+6 {
		return nil, errors.New("frames are missing")
	}
	signature, body := frames[at+1], frames[at+2:at+6]
	if sum := c.sum(body); sum != nil {
		if !hmac.Equal(signature, hex.AppendEncode(nil, sum)) {
			return nil, errors.New("its signature is wrong")
		}
		if !c.firstUse([16]byte(sum)) {
			return nil, errors.New("it is a replay")
		}
	}
	var header struct {
		Kind string `json:"msg_type"`
	}
	if json.Unmarshal(body[0], &header) != nil || header.Kind == "" {
		return nil, errors.New("its header is malformed")
	}
	return &request{route: frames[:at], kind: header.Kind, header: body[0], content: body[3]}, nil
}

func (c *codec) firstUse(signature [16]byte) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, used := c.seen[signature]
	c.seen[signature] = struct{}{}
	return !used
}
