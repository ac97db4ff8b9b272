// Compares cache policies behind one interface.
package main

import (
	"container/list"
	"container/ring"
	"fmt"
	"math/rand/v2"
	"reflect"
)

type Cache interface {
	Touch(page int) bool
	fmt.Stringer
}
type stats struct{ hits, misses int }

func (s *stats) note(hit bool) bool {
	if hit {
		s.hits++
	} else {
		s.misses++
	}
	return hit
}
func (s stats) String() string {
	return fmt.Sprintf("%5.1f%% of %d", 100*float32(s.hits)/float32(s.hits+s.misses), s.hits+s.misses)
}

type LRU struct {
	stats
	list.List
	at map[int]*list.Element
}

func (c *LRU) Touch(page int) bool {
	e, ok := c.at[page]
	if ok {
		c.MoveToFront(e)
	} else if c.at[page] = c.PushFront(page); c.Len() > 8 {
		delete(c.at, c.Remove(c.Back()).(int))
	}
	return c.note(ok)
}

type FIFO struct {
	*stats
	*ring.Ring
}

func (c *FIFO) Touch(page int) (hit bool) {
	c.Do(func(v any) { hit = hit || v == page })
	if !c.note(hit) {
		c.Value, c.Ring = page, c.Next()
	}
	return
}

type Halved struct{ Cache }

func (h Halved) Touch(page int) bool { return h.Cache.Touch(page / 2) }
func main() {
	lru := func() Cache { return &LRU{at: map[int]*list.Element{}} }
	for _, c := range []Cache{lru(), &FIFO{new(stats), ring.New(8)}, Halved{lru()}} {
		r, touch := rand.New(rand.NewPCG(1, 2)), c.Touch
		for range 600 {
			touch(r.IntN(1 + r.IntN(24)))
		}
		fmt.Printf("%-8s%v\n", reflect.Indirect(reflect.ValueOf(c)).Type().Name(), c)
	}
}
