package recording

import (
	"hash/maphash"
	"reflect"
)

// How much of the arguments is compared.
const (
	maxCompared = 512 << 20 // bytes in all, past which no more calls are marked
	deepest     = 8         // slices within slices, past which their addresses stand for them
)

// A repeats finds the calls that repeat another: they have the same arguments, and their
// function always gave the same results for the same arguments. A function that depends
// on anything else would be wrong to memoise, so it is not marked.
//
// Slices and strings are the same if their elements are. Pointers and maps must have
// the same address, and look the same in the tree.
type repeats struct {
	*Recording
	hash      maphash.Hash
	compared  int
	questions map[*node]question
	answers   map[*node]uint64
}

// A question is all that a call is given.
type question struct {
	site      int32
	closure   *variable
	arguments uint64 // a hash
}

func newRepeats(r *Recording) *repeats {
	return &repeats{Recording: r, questions: map[*node]question{}, answers: map[*node]uint64{}}
}

// enter notes a call, with the shadow at its first step.
func (r *repeats) enter(n *node) {
	if !n.returned || len(n.results) == 0 || len(n.params) == 0 {
		return
	}
	r.hash.Reset()
	r.hash.WriteString(n.label)
	for _, v := range n.params {
		r.add(view{place: v.place}, 0)
	}
	if r.compared <= maxCompared {
		r.questions[n] = question{n.site, n.closure, r.hash.Sum64()}
	}
}

// leave notes a call's results, with the shadow at its last step. They are compared as
// they read, since a new pointer to equal values is the same answer.
func (r *repeats) leave(n *node) {
	if _, asked := r.questions[n]; asked {
		r.answers[n] = maphash.String(r.hash.Seed(), r.results(n.call, 10*valueRoom))
	}
}

func (r *repeats) add(v view, depth int) {
	r.compared += pointerWork / 4
	switch {
	case v.opaque || v.start() == v.end() || r.compared > maxCompared:
	case v.plain:
		r.addBytes(v)
	case v.count > 1:
		for i := range v.count {
			r.add(view{v.element(i), v.fixed}, depth)
		}
	case v.kind == reflect.Array:
		r.add(view{v.elements(), v.fixed}, depth)
	case v.kind == reflect.Struct:
		for _, f := range v.fields {
			r.add(view{v.field(f), v.fixed}, depth)
		}
	case v.kind == reflect.String:
		text := r.read(v).real().String()
		r.compared += len(text)
		maphash.WriteComparable(&r.hash, text)
	case v.kind == reflect.Slice && depth < deepest:
		elements := r.target(r.read(v).real())
		maphash.WriteComparable(&r.hash, elements.count)
		r.add(view{place: elements}, depth+1)
	case v.kind == reflect.Interface && pointerIn(r.read(v)) != nil:
		boxed := r.unbox(r.read(v))
		maphash.WriteComparable(&r.hash, boxed.layout)
		r.add(view{boxed, true}, depth)
	default:
		r.addBytes(v)
	}
}

func (r *repeats) addBytes(v view) {
	r.compared += int(v.end() - v.start())
	if v.fixed {
		r.hash.Write(bytesAt(v.p, v.end()-v.start()))
		return
	}
	for address := v.start(); address < v.end(); {
		part := r.shadow.part(address, v.end()-address)
		r.hash.Write(part)
		address += uintptr(len(part))
	}
}

// mark links each call that repeats another to the first such.
func (r *repeats) mark(nodes []node) {
	first, dependsOnMore := map[question]*node{}, map[int32]bool{}
	for i := range nodes {
		n := &nodes[i]
		switch q, asked := r.questions[n]; {
		case !asked:
		case first[q] == nil:
			first[q] = n
		default:
			n.repeats = first[q]
			dependsOnMore[n.site] = dependsOnMore[n.site] || r.answers[n] != r.answers[n.repeats]
		}
	}
	for i := range nodes {
		if dependsOnMore[nodes[i].site] {
			nodes[i].repeats = nil
		}
	}
}
