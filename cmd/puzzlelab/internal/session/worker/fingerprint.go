package worker

import (
	"encoding/binary"
	"go/token"
	"hash"
	"hash/fnv"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// A fingerprint is a hash of a variable, taken after a cell and again after its
// replay. It reads a bounded part of the value, so its cost does not grow with
// the data. Fingerprints that differ prove that the values do. Equal ones prove
// that the values are equal only if they cover all of them.
const (
	fingerprintParts = 2048 // numbers, pointers and the like that one fingerprint reads
	bytesPerPart     = 32   // of a string
	maxFingerprints  = 128  // for one cell
	partialMark      = "~"  // ends a fingerprint that leaves something out
)

// fingerprints returns those of the variables that a cell names. There are none
// while goroutines run, since reading a map beside a writer ends the process.
func (w *worker) fingerprints(cell string) map[string]string {
	w.mu.Lock()
	busy := len(w.running) > 0
	w.mu.Unlock()
	if busy {
		return nil
	}
	found, seen := map[string]string{}, map[string]bool{}
	for t := range source.Tokens("it " + cell) {
		if t.Kind != token.IDENT || seen[t.Text] || len(found) == maxFingerprints {
			continue
		}
		seen[t.Text] = true
		if v, ok := w.engine.Variable(t.Text); ok {
			found[t.Text] = fingerprint(v)
		}
	}
	return found
}

func fingerprint(v reflect.Value) string {
	r := &valueReader{hash: fnv.New64a(), left: fingerprintParts, enclosing: map[pointer]int{}}
	r.read(v)
	text := strconv.FormatUint(r.hash.Sum64(), 36)
	if r.skipped || r.left < 0 {
		text += partialMark
	}
	return text
}

// A valueReader feeds a hash with a value, and with nothing that depends on its
// addresses or on the order of its maps.
type valueReader struct {
	hash      hash.Hash64
	left      int             // parts that it may still read; negative once it has run out
	skipped   bool            // it met something that it cannot read
	enclosing map[pointer]int // the depth of each pointer that it is following, for cycles
}

type pointer struct {
	address uintptr
	to      reflect.Type
}

// Writing to a hash cannot fail.
func (r *valueReader) number(n uint64) { _, _ = r.hash.Write(binary.LittleEndian.AppendUint64(nil, n)) }

func (r *valueReader) text(s string) {
	r.number(uint64(len(s)))
	_, _ = r.hash.Write([]byte(s[:min(len(s), max(r.left, 0)*bytesPerPart)]))
	r.left -= (len(s) + bytesPerPart - 1) / bytesPerPart
}

func (r *valueReader) read(v reflect.Value) {
	r.left--
	switch kind := v.Kind(); {
	case r.left < 0 || !v.IsValid() || v.Type() == reflect.TypeFor[*time.Location]():
	case kind == reflect.Bool:
		r.text(strconv.FormatBool(v.Bool()))
	case v.CanInt():
		r.number(uint64(v.Int()))
	case v.CanUint():
		r.number(v.Uint())
	case v.CanFloat():
		r.number(math.Float64bits(v.Float()))
	case v.CanComplex():
		r.number(math.Float64bits(real(v.Complex())))
		r.number(math.Float64bits(imag(v.Complex())))
	case kind == reflect.String:
		r.text(v.String())
	case kind == reflect.Array || kind == reflect.Slice:
		r.number(uint64(v.Len()))
		for i := 0; i < v.Len() && r.left >= 0; i++ {
			r.read(v.Index(i))
		}
	case kind == reflect.Struct && isPlainData(v.Type()):
		for i := range v.NumField() {
			r.read(v.Field(i))
		}
	case kind != reflect.Struct && v.IsNil():
		r.text("nil")
	case kind == reflect.Interface:
		r.text(v.Elem().Type().String())
		r.read(v.Elem())
	case kind == reflect.Pointer:
		r.follow(v)
	case kind == reflect.Map:
		r.entries(v)
	default:
		r.skipped = true
	}
}

func (r *valueReader) follow(v reflect.Value) {
	p := pointer{v.Pointer(), v.Type()}
	if depth, cycle := r.enclosing[p]; cycle {
		r.number(uint64(depth))
		return
	}
	r.enclosing[p] = len(r.enclosing)
	r.read(v.Elem())
	delete(r.enclosing, p)
}

// entries adds up the hashes of a map's entries. Of a map that is too large it
// uses only the length, since any part of it would depend on the order.
func (r *valueReader) entries(m reflect.Value) {
	r.number(uint64(m.Len()))
	outer, sum := r.hash, uint64(0)
	r.hash = fnv.New64a()
	for entry := m.MapRange(); r.left >= 0 && entry.Next(); {
		if m.Len() > fingerprintParts || m.Type().Key().Size()+m.Type().Elem().Size() > fingerprintParts {
			r.left = -1 // an entry has to be copied to be read
			break
		}
		r.hash.Reset()
		r.read(entry.Key())
		r.read(entry.Value())
		// The product keeps two values from cancelling out when they swap keys.
		h := r.hash.Sum64()
		sum += h * (h>>32 | 1)
	}
	r.hash = outer
	if r.left >= 0 {
		r.number(sum)
	}
}

// isPlainData reports whether the fields of a struct are its value. Those of
// other library types hold caches, descriptors and the like, which may differ
// between equal values.
func isPlainData(t reflect.Type) bool {
	path := t.PkgPath()
	return slices.Contains([]string{
		"", "main", "bytes", "container/list", "container/ring", "errors", "fmt", "image", "image/color", "io/fs",
		"math/big", "math/rand", "math/rand/v2", "strconv", "strings", "sync/atomic", "puzzlelab/puzzles",
	}, path) || strings.HasPrefix(path, "puzzlelab/puzzles/") ||
		t == reflect.TypeFor[time.Time]()
}
