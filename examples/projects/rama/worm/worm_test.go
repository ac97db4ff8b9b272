package worm

import "testing"

var board = Board{Rows: 5, Cols: 5, Obstacles: map[Cell]bool{{1, 4}: true}}

// TestMove is a table of cases, each of which runs as a subtest.
func TestMove(t *testing.T) {
	type move struct {
		direction Direction
		distance  int
	}
	for _, c := range []struct {
		name   string
		moves  []move
		head   Cell
		length int
		dead   bool
	}{
		{"eats", []move{{South, 2}}, Cell{3, 1}, 2, false},
		{"eats where it is", []move{{East, 0}}, Cell{1, 1}, 2, false},
		{"leaves the board", []move{{North, 3}}, Cell{0, 1}, 1, true},
		{"hits an obstacle", []move{{East, 4}, {South, 1}}, Cell{1, 4}, 1, true},
		{"bites itself", []move{{East, 1}, {South, 1}, {West, 1}, {North, 1}}, Cell{1, 1}, 5, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := New(board, Cell{1, 1})
			for _, m := range c.moves {
				w.Move(m.direction, m.distance)
			}
			if w.Head() != c.head || w.Length() != c.length || w.Dead() != c.dead {
				t.Errorf("head %v, length %d, dead %v; want %v, %d, %v", w.Head(), w.Length(), w.Dead(), c.head, c.length, c.dead)
			}
		})
	}
}

// FuzzMove checks what must hold whatever the move: a live worm is on a free cell.
func FuzzMove(f *testing.F) {
	f.Add(uint8(1), uint8(4))
	f.Add(uint8(3), uint8(200))
	f.Fuzz(func(t *testing.T, direction, distance uint8) {
		w := New(board, Cell{1, 1})
		w.Move(North+Direction(direction%4), int(distance))
		if !w.Dead() && !board.isFree(w.Head()) {
			t.Errorf("alive at %v", w.Head())
		}
	})
}

func BenchmarkLongMove(b *testing.B) {
	for b.Loop() {
		New(Board{Rows: 1, Cols: 1000}, Cell{1, 1}).Move(East, 999)
	}
}
