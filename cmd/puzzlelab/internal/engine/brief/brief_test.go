package brief

import (
	"bufio"
	"errors"
	"math/big"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/puzzles/rama"
)

type loud struct{ n int }

func (loud) String() string { panic("a method was called") }

type node struct{ next *node }

func TestOf(t *testing.T) {
	ring, itself := new(node), []any{nil}
	ring.next, itself[0] = ring, itself
	built := new(strings.Builder)
	built.WriteString("ab")
	for _, c := range []struct {
		value any
		want  string
	}{
		{nil, "nil"},
		{[]float32{0.1, 2}, "[0.1 2]"},
		{loud{3}, "{n:3}"},
		{map[int]string{10: "a\x1b", 9: "b"}, `map[9:"b" 10:"a\x1b"]`},
		{make([]int, 1e6), "[0 0 0 0 0 0 0 0 0 0 0 0 ... 999988 more]"},
		{strings.Repeat("ț", 100), `"țțțțțțțțțțțț"... (200 bytes)`},
		{ring, "&{next:&{next:&...}}"},
		{itself, strings.Repeat("[", 24) + "..." + strings.Repeat("]", 24)},
		{[]any{errors.New("no"), time.Second}, "[no 1s]"},
		{bufio.NewReader(nil), "&bufio.Reader{...}"},
		{&struct{ b strings.Builder }{*built}, `&{b:"ab"}`},
		{&struct{ n atomic.Int32 }{}, "&{n:0}"},
		{big.NewRat(1, 3), "1/3"},
		{rama.Cell{Row: 2, Col: 3}, "(2,3)"},
		{connect4.Sample(2), "0000000 / 2000000 / 1000..."},
	} {
		if got := Of(reflect.ValueOf(c.value), 24); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
