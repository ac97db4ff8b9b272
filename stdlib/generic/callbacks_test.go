package generic

import (
	"container/heap"
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	ourheap "puzzlelab/stdlib/generic/heap"
	oursort "puzzlelab/stdlib/generic/sort"
)

// A loggedHeap notes each call of its methods.
type loggedHeap struct {
	values []int
	calls  []string
}

func (h *loggedHeap) log(call ...any)    { h.calls = append(h.calls, fmt.Sprintln(call...)) }
func (h *loggedHeap) Len() int           { h.log("Len"); return len(h.values) }
func (h *loggedHeap) Less(i, j int) bool { h.log("Less", i, j); return h.values[i] < h.values[j] }
func (h *loggedHeap) Push(x any)         { h.log("Push", x); h.values = append(h.values, x.(int)) }

func (h *loggedHeap) Swap(i, j int) {
	h.log("Swap", i, j)
	h.values[i], h.values[j] = h.values[j], h.values[i]
}

func (h *loggedHeap) Pop() any {
	last := h.values[len(h.values)-1]
	h.values = h.values[:len(h.values)-1]
	h.log("Pop", last)
	return last
}

func TestHeapMakesTheSameCalls(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	start := r.Perm(20)
	ours, theirs := &loggedHeap{values: slices.Clone(start)}, &loggedHeap{values: start}
	ourheap.Init(ours)
	heap.Init(theirs)
	for range 2000 {
		value, i := r.IntN(10), r.IntN(max(1, len(ours.values)))
		switch op := r.IntN(5); {
		case op < 2 || len(ours.values) == 0:
			ourheap.Push(ours, value)
			heap.Push(theirs, value)
		case op == 2:
			ourheap.Pop(ours)
			heap.Pop(theirs)
		case op == 3:
			ourheap.Remove(ours, i)
			heap.Remove(theirs, i)
		default:
			ours.values[i], theirs.values[i] = value, value
			ourheap.Fix(ours, i)
			heap.Fix(theirs, i)
		}
	}
	if !slices.Equal(ours.calls, theirs.calls) {
		t.Error("the calls differ")
	}
}

func TestSearchAsksTheSameQuestions(t *testing.T) {
	for n := -1; n < 40; n++ {
		for answer := range 42 {
			asked := func(search func(int, func(int) bool) int) (indexes []int) {
				found := search(n, func(i int) bool { indexes = append(indexes, i); return i >= answer })
				return append(indexes, found)
			}
			if got, want := asked(oursort.Search), asked(sort.Search); !slices.Equal(got, want) {
				t.Fatalf("for %d among %d: got %v, want %v", answer, n, got, want)
			}
		}
	}
}
