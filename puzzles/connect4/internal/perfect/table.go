package perfect

import (
	"math/bits"
	"sync/atomic"
)

// MinMemory is the fewest bytes that hold the two tables of one thread.
const MinMemory = 2 * bucketBytes << dataBits

// keyBits returns the length of a key, which uses the spare bit of every column.
func (g *Grid) keyBits() int { return bits.Len64(g.cells) + 1 }

// firstBytes returns the size of the table that a worker starts with, which is
// plenty for an endgame. No table may be smaller, or an entry would lack room for
// the part of a key that its place does not imply.
func (g *Grid) firstBytes() int { return max(32<<10, bucketBytes<<max(0, g.keyBits()+dataBits-64)) }

// nearBytes returns the full size of a worker's own table.
func (g *Grid) nearBytes() int { return max(512<<10, g.firstBytes()) }

// An entry is one word, so that threads share it without locks. Its high bits
// are the rest of the hash, which is a bijection of the key: a match is never
// a coincidence. The low bits are:
//
//	0-6    the score plus scoreBias
//	7      set if the score is a lower bound, clear if an upper bound
//	8-15   the logarithm of the nodes that it took, never 0
const (
	dataBits  = 16
	scoreMask = 1<<7 - 1
	scoreBias = 64
	lowerFlag = 1 << 7
	workShift = 8

	bucketBytes = 16
)

// A bucket holds two entries.
type bucket [2]uint64

// A table remembers bounds on the scores of positions.
type table []bucket

func newTable(bytes int) table {
	t := make(table, bytes/bucketBytes)
	preferHugePages(t)
	return t
}

// A slot is where a position belongs in a table.
type slot struct {
	bucket *bucket
	check  uint64 // the high bits of its entry
}

// slot scales a hash to the length of the table. Two hashes that share a bucket
// leave remainders at least that length apart, so their checks differ.
func (t table) slot(hash uint64) slot {
	index, rest := bits.Mul64(hash, uint64(len(t)))
	return slot{&t[index], rest &^ (1<<dataBits - 1)}
}

// find returns the data of the position's entry, or 0.
func (s slot) find() uint64 {
	data := min(atomic.LoadUint64(&s.bucket[0])^s.check, atomic.LoadUint64(&s.bucket[1])^s.check)
	if data >= 1<<dataBits {
		return 0
	}
	return data
}

// put stores an entry in place of the one that was less work.
func (s slot) put(data uint64) {
	first, second := atomic.LoadUint64(&s.bucket[0]), atomic.LoadUint64(&s.bucket[1])
	victim := &s.bucket[0]
	if first^s.check >= 1<<dataBits && (second^s.check < 1<<dataBits || uint16(second) < uint16(first)) {
		victim = &s.bucket[1]
	}
	atomic.StoreUint64(victim, s.check|data)
}

// replace stores an entry in a private table, where the older of two is evicted.
func (s slot) replace(data uint64) {
	if s.bucket[0]^s.check >= 1<<dataBits {
		s.bucket[1] = s.bucket[0]
	}
	s.bucket[0] = s.check | data
}

// pack returns the data of an entry for the result of a test against beta.
func pack(score, beta int, nodes uint64) uint64 {
	data := uint64(score+scoreBias) | uint64(bits.Len64(nodes|1))<<workShift
	if score >= beta {
		data |= lowerFlag
	}
	return data
}

// settles returns the bound in an entry, if it answers the test against beta.
func settles(data uint64, beta int) (score int, ok bool) {
	score = int(data&scoreMask) - scoreBias
	return score, data != 0 && (data&lowerFlag != 0) == (score >= beta)
}
