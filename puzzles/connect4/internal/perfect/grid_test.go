package perfect

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// census returns how many positions games can reach at each ply, telling them
// apart by the hash that the table uses.
func census(g *Grid, plies int) []int {
	w := newWorker(g)
	w.mirrorFrom = abandon
	counts, level := []int{1}, []Position{{}}
	for range plies {
		var next []Position
		seen := make(map[uint64]struct{}, 4*len(level))
		for _, p := range level {
			for col := 0; col < g.width && !g.Lost(p); col++ {
				if child, ok := g.Play(p, col); ok {
					seen[w.hash(child.Mine, child.All, 0)] = struct{}{}
					if len(seen) > len(next) {
						next = append(next, child)
					}
				}
			}
		}
		counts, level = append(counts, len(next)), next
	}
	return counts
}

func TestPublishedPositionsPerPly(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	want := []int{1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186, 1662623} // OEIS A212693
	if got := census(NewGrid(7, 6, 4), 10); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPublishedPositionsOfFourByFour(t *testing.T) {
	total := 0
	for _, n := range census(NewGrid(4, 4, 4), 16) {
		total += n
	}
	if total != 161029 {
		t.Errorf("got %d, want 161029", total)
	}
}

// everyGrid calls f for each size that fits, with lines of 1 to 7.
func everyGrid(f func(*Grid)) {
	for width := 1; width <= maxWidth; width++ {
		for height := 1; Fits(width, height); height++ {
			for connect := 1; connect <= 7; connect++ {
				f(NewGrid(width, height, connect))
			}
		}
	}
}

// lineThrough reports, cell by cell, whether a disc at a place would be in a line.
func lineThrough(g *Grid, discs uint64, col, row int) bool {
	has := func(c, r int) bool {
		return c >= 0 && c < g.width && r >= 0 && r < g.height && discs&g.Cell(c, r) != 0
	}
	for _, d := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		length := 1
		for _, sign := range []int{1, -1} {
			for i := sign; has(col+i*d[0], row+i*d[1]); i += sign {
				length++
			}
		}
		if length >= g.connect {
			return true
		}
	}
	return false
}

func TestShiftsAgreeWithCountingCells(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	everyGrid(func(g *Grid) {
		for range 20 {
			discs := rng.Uint64() & g.cells
			var threats, mirror uint64
			for col := range g.width {
				for row := range g.height {
					if lineThrough(g, discs, col, row) {
						threats |= g.Cell(col, row)
					}
					if discs&g.Cell(col, row) != 0 {
						mirror |= g.Cell(g.width-1-col, row)
					}
				}
			}
			open := g.cells &^ (discs | discs>>1) // nothing rests on an empty cell
			if g.threats(discs)&open != threats&open || g.hasLine(discs) != (threats&discs != 0) || g.mirror(discs) != mirror {
				t.Fatalf("%d wide, %d high, connect %d: wrong threats, line or mirror for %#x", g.width, g.height, g.connect, discs)
			}
		}
	})
}

// Hashes as close as two keys can give must never be taken for each other, in
// the smallest tables that a solver makes.
func TestNeighbouringHashesAreToldApart(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, g := range []*Grid{NewGrid(7, 6, 4), NewGrid(9, 6, 4), NewGrid(8, 7, 4), NewGrid(4, 15, 4)} {
		for _, bytes := range []int{g.firstBytes(), g.nearBytes() + 1000} {
			tab, unit := newTable(bytes), uint64(1)<<(64-g.keyBits())
			for range 1000 {
				hash := rng.Uint64() * unit
				tab.slot(hash).put(pack(-3, -3, 1))
				score, ok := settles(tab.slot(hash).find(), -3)
				if !ok || score != -3 || tab.slot(hash+unit).find() != 0 || tab.slot(hash-unit).find() != 0 {
					t.Fatalf("%d-bit keys in %d bytes: %#x is lost, or found as a neighbour", g.keyBits(), bytes, hash)
				}
			}
		}
	}
}
