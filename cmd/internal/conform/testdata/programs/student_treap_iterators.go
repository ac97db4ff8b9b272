// An ordered map as a treap, walked by recursive iterators.
package main

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math/rand"
	"strings"
)

var rng = rand.New(rand.NewSource(42))

type Treap[K cmp.Ordered, V any] struct {
	key K
	val V
	pri int
	kid [2]*Treap[K, V]
}

func (t *Treap[K, V]) Put(k K, update func(*V)) *Treap[K, V] {
	if t == nil {
		t = &Treap[K, V]{key: k, pri: rng.Int()}
	}
	if k == t.key {
		update(&t.val)
		return t
	}
	d := (cmp.Compare(k, t.key) + 1) / 2
	t.kid[d] = t.kid[d].Put(k, update)
	if c := t.kid[d]; c.pri > t.pri {
		t.kid[d], c.kid[1-d], t = c.kid[1-d], t, c
	}
	return t
}
func (t *Treap[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		if t == nil {
			return
		}
		for k, v := range t.kid[0].All() {
			if !yield(k, v) {
				return
			}
		}
		if yield(t.key, t.val) {
			t.kid[1].All()(yield)
		}
	}
}
func (t *Treap[_, _]) Height() int {
	if t == nil {
		return 0
	}
	return 1 + max(t.kid[0].Height(), t.kid[1].Height())
}
func main() {
	var words *Treap[string, int]
	var byLen *Treap[int, []string]
	for w := range strings.FieldsSeq("a worm eats a fruit and the worm grows and the board stays the same") {
		words = words.Put(w, func(n *int) { *n++ })
	}
	for w := range words.All() {
		byLen = byLen.Put(len(w), func(l *[]string) { *l = append(*l, w) })
	}
	fmt.Println(maps.Collect(words.All()), words.Height())
outer:
	for n, ws := range byLen.All() {
		for w, c := range words.All() {
			switch {
			case n > 4:
				break outer
			case w == ws[len(ws)-1]:
				fmt.Println(n, ws, c)
				continue outer
			}
		}
	}
	fmt.Printf("%T\n", byLen)
}
