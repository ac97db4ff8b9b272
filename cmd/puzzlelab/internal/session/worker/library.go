package worker

// The rules of replay for os/exec, crypto/rand and testing/quick, and the direct
// way to the streams for log/slog, encoding/xml and compress/gzip.

import (
	"compress/gzip"
	"context"
	crand "crypto/rand"
	"encoding/binary"
	"encoding/xml"
	"io"
	"log/slog"
	"math/big"
	oldrand "math/rand"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing/quick"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

func (w *worker) libraryOverrides() map[string]any {
	overrides := map[string]any{
		"crypto/rand.Prime": prime,

		"testing/quick.Check":      func(f any, c *quick.Config) error { return quick.Check(f, w.seeded(c)) },
		"testing/quick.CheckEqual": func(f, g any, c *quick.Config) error { return quick.CheckEqual(f, g, w.seeded(c)) },

		"compress/gzip.NewReader": func(r io.Reader) (*gzip.Reader, error) { return gzip.NewReader(w.reader(r)) },
		"encoding/xml.NewDecoder": func(r io.Reader) *xml.Decoder { return xml.NewDecoder(w.reader(r)) },
		"log/slog.NewJSONHandler": func(to io.Writer, o *slog.HandlerOptions) *slog.JSONHandler {
			return slog.NewJSONHandler(w.writer(to), o)
		},
		"log/slog.NewTextHandler": func(to io.Writer, o *slog.HandlerOptions) *slog.TextHandler {
			return slog.NewTextHandler(w.writer(to), o)
		},
	}
	for name, guard := range rt.ProcessGuards() {
		switch guard := guard.(type) {
		case func(*exec.Cmd) error:
			overrides[name] = func(ctx context.Context, cmd *exec.Cmd) error {
				w.starting(ctx, name, cmd)
				return guard(cmd)
			}
		case func(*exec.Cmd) ([]byte, error):
			overrides[name] = func(ctx context.Context, cmd *exec.Cmd) ([]byte, error) {
				w.starting(ctx, name, cmd)
				return guard(cmd)
			}
		}
	}
	return overrides
}

// starting comes before a cell runs a command, which may change anything.
func (w *worker) starting(ctx context.Context, call string, cmd *exec.Cmd) {
	w.changing(ctx, strings.Replace(call, "os/", "", 1))
	// Nothing would tell us that the command waits for a line, so it would wait for ever.
	if f, ok := cmd.Stdin.(*os.File); ok && f != nil && f.Name() == stdinName {
		cmd.Stdin = nil
		w.out.send(wire.Report{Note: "a command cannot read the session's os.Stdin, so it gets no input"})
	}
}

// seeded returns a configuration whose values come from the cell's seed.
func (w *worker) seeded(c *quick.Config) *quick.Config {
	config := new(quick.Config)
	if c != nil {
		*config = *c
	}
	if config.Rand == nil {
		config.Rand = oldrand.New(&w.randomness)
	}
	return config
}

// A secretSource stands in for crypto/rand.Reader. Each cell that reads it gets
// the stream of a new key from the system, which is recorded with its seeds.
type secretSource struct {
	system io.Reader
	seed   func(uint64) uint64

	mu     sync.Mutex
	stream *rand.ChaCha8 // nil until the cell reads
}

// begin is called before each cell.
func (s *secretSource) begin(c *randomness) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.system == nil {
		s.system, s.seed, crand.Reader = crand.Reader, c.seed, s
	}
	s.stream = nil
}

func (s *secretSource) Read(b []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stream == nil {
		var key [32]byte
		if _, err := io.ReadFull(s.system, key[:]); err != nil {
			return 0, err
		}
		for i := 0; i < len(key); i += 8 {
			binary.LittleEndian.PutUint64(key[i:], s.seed(binary.LittleEndian.Uint64(key[i:])))
		}
		s.stream = rand.NewChaCha8(key)
	}
	return s.stream.Read(b)
}

// prime is crypto/rand.Prime, which would not read our source. As there, the
// two highest bits are set.
func prime(ctx context.Context, _ io.Reader, bits int) (*big.Int, error) {
	if bits < 2 {
		return crand.Prime(nil, bits) // which refuses
	}
	limit := new(big.Int).Lsh(big.NewInt(1), uint(bits))
	for ctx.Err() == nil {
		p, err := crand.Int(crand.Reader, limit)
		if err != nil {
			return nil, err
		}
		if p.SetBit(p, bits-1, 1).SetBit(p, bits-2, 1).SetBit(p, 0, 1).ProbablyPrime(20) {
			return p, nil
		}
	}
	return nil, context.Cause(ctx)
}
