package worker

import (
	"encoding/binary"
	oldrand "math/rand"
	"math/rand/v2"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// maxSeeds bounds the record of a cell that makes generators in a loop. Such
// seeds are nearly always computed, and so repeat of themselves.
const maxSeeds = 1024

// A randomness makes a cell's random numbers repeatable. It is the source behind
// the functions of both rand packages, seeded anew for each cell, and it records
// the seeds that a cell gives to generators of its own, often from the clock.
type randomness struct {
	mu        sync.Mutex
	source    rand.PCG
	seeds     []uint64
	replaying bool
}

func (c *randomness) begin(j *job) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.source.Seed(j.Seed, j.Seed)
	c.seeds, c.replaying = j.Recording.Seeds, j.Op == wire.Replay
}

func (c *randomness) end(r *wire.Recording) {
	c.mu.Lock()
	defer c.mu.Unlock()
	r.Seeds = c.seeds
	c.seeds, c.replaying = nil, false
}

// seed records a seed, or on replay returns the one that was recorded.
func (c *randomness) seed(seed uint64) uint64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.replaying && len(c.seeds) > 0 {
		seed, c.seeds = c.seeds[0], c.seeds[1:]
	} else if !c.replaying && len(c.seeds) < maxSeeds {
		c.seeds = append(c.seeds, seed)
	}
	return seed
}

// Uint64 makes a randomness a source for math/rand/v2.
func (c *randomness) Uint64() uint64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.source.Uint64()
}

// Int63 and Seed make a randomness a source for math/rand, whose Seed does nothing.
func (c *randomness) Int63() int64 { return int64(c.Uint64() >> 1) }
func (c *randomness) Seed(int64)   {}

func (c *randomness) overrides() map[string]any {
	r, old := rand.New(c), oldrand.New(c)
	overrides := map[string]any{
		"math/rand.NewSource": func(seed int64) oldrand.Source { return oldrand.NewSource(int64(c.seed(uint64(seed)))) },
		"math/rand.Read": func(b []byte) (int, error) {
			for i := range b {
				b[i] = byte(c.Uint64())
			}
			return len(b), nil
		},
		"math/rand/v2.NewPCG": func(a, b uint64) *rand.PCG { return rand.NewPCG(c.seed(a), c.seed(b)) },
		"math/rand/v2.NewChaCha8": func(seed [32]byte) *rand.ChaCha8 {
			for i := 0; i < len(seed); i += 8 {
				binary.LittleEndian.PutUint64(seed[i:], c.seed(binary.LittleEndian.Uint64(seed[i:])))
			}
			return rand.NewChaCha8(seed)
		},
	}
	for name, f := range map[string]any{
		"ExpFloat64": r.ExpFloat64, "Float32": r.Float32, "Float64": r.Float64, "NormFloat64": r.NormFloat64,
		"Int": r.Int, "Int32": r.Int32, "Int32N": r.Int32N, "Int64": r.Int64, "Int64N": r.Int64N, "IntN": r.IntN,
		"Uint": r.Uint, "Uint32": r.Uint32, "Uint32N": r.Uint32N, "Uint64": r.Uint64, "Uint64N": r.Uint64N, "UintN": r.UintN,
		"Perm": r.Perm, "Shuffle": r.Shuffle,
	} {
		overrides["math/rand/v2."+name] = f
	}
	for name, f := range map[string]any{
		"ExpFloat64": old.ExpFloat64, "Float32": old.Float32, "Float64": old.Float64, "NormFloat64": old.NormFloat64,
		"Int": old.Int, "Int31": old.Int31, "Int31n": old.Int31n, "Int63": old.Int63, "Int63n": old.Int63n, "Intn": old.Intn,
		"Uint32": old.Uint32, "Uint64": old.Uint64, "Perm": old.Perm, "Shuffle": old.Shuffle,
	} {
		overrides["math/rand."+name] = f
	}
	return overrides
}
