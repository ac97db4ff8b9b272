// The library's generic functions on a script's own types, with their panics.
package main

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
)

type Rank int8

func (r Rank) String() string { return fmt.Sprint("r", int(r)) }

type Card struct {
	rank Rank
	suit string
}

type Hand []Card

type Tally map[Card]*Rank

func byRank(a, b Card) int { return cmp.Compare(a.rank, b.rank) }

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func main() {
	var hand Hand
	for i := range 30 {
		hand = append(hand, Card{Rank(i * 7 % 5), string(rune('a' + i%26))})
	}
	unstable, stable := slices.Clone(hand), slices.Clone(hand)
	slices.SortFunc(unstable, byRank)
	slices.SortStableFunc(stable, byRank)
	fmt.Println(unstable)
	fmt.Println(stable)
	fmt.Println(slices.MinFunc(hand, byRank), slices.MaxFunc(hand, byRank), slices.Index(hand, Card{1, "d"}), slices.Equal(stable, unstable))
	fmt.Println(slices.BinarySearchFunc(stable, Card{rank: 3}, byRank))
	fmt.Printf("%T %[1]v\n", slices.CompactFunc(stable, func(a, b Card) bool { return a.rank == b.rank }))

	ranks := []Rank{3, -1, 3, 127, -128}
	fmt.Println(slices.Min(ranks), slices.Max(ranks), slices.IsSorted(ranks), slices.Sorted(slices.Values(ranks)))
	ranks = slices.Insert(ranks, 1, ranks[3:]...)
	ranks = slices.Replace(ranks, 0, 3, 9)
	fmt.Println(ranks, cap(ranks), ranks[:7], slices.Collect(slices.Chunk(ranks, 2)), slices.Repeat(ranks[:2], 2))
	floats := []float32{2, float32(math.NaN()), -1}
	fmt.Println(slices.Min(floats), slices.Contains(floats, floats[1]), slices.Sorted(slices.Values(floats)))

	tally := Tally{hand[0]: new(Rank(1)), hand[1]: nil}
	clone := maps.Clone(tally)
	*clone[hand[0]]++
	fmt.Printf("%T %v %v %v\n", clone, *tally[hand[0]], maps.Equal(tally, clone), slices.SortedFunc(maps.Keys(clone), byRank))

	next, stop := iter.Pull2(slices.Backward([]fmt.Stringer{Rank(1), nil}))
	for range 3 {
		fmt.Println(next())
	}
	stop()

	seed := maphash.MakeSeed()
	fmt.Println(maphash.Comparable(seed, hand[0]) == maphash.Comparable(seed, Card{0, "a"}), rand.N(Rank(1)))
	fmt.Println(reflect.TypeFor[Hand]())
	fmt.Println(reflect.TypeAssert[fmt.Stringer](reflect.ValueOf(Rank(4))))

	once := sync.OnceValues(func() (Card, error) { panic("once") })
	try(func() { once() })
	try(func() { once() })
	try(func() { slices.Max([]Rank{}) })
	try(func() { slices.Min([]int{}) })
	try(func() { _ = slices.Delete(ranks, 3, 2) })
	try(func() { _ = slices.Insert(ranks, 6, 0) })
	try(func() { _ = slices.Grow(ranks, -1) })
	try(func() { slices.SortFunc(hand, func(a, b Card) int { return 1 / int(a.rank-b.rank) }) })
	try(func() { maps.Copy(Tally(nil), tally) })
	try(func() { slices.Index([]any{hand}, any(hand)) })
	try(func() { rand.N(Rank(0)) })
	try(func() {
		next, _ := iter.Pull(func(func(Card) bool) { panic(hand[0]) })
		next()
	})
}
