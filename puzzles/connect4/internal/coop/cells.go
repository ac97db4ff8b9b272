package coop

import "math/bits"

// cells is a set of cells. Each column is a run of bits from the bottom up with
// a spare bit on top, and no column straddles two words. So adding 1 at the foot
// of a column carries up through it and no further.
//
// The compiler makes a copy of the search for each size, and keeps the small
// one in a register. It removes a loop that runs no times but not one that runs
// once, which is why the first word is always treated apart.
type cells interface{ [1]uint64 | [4]uint64 }

func union[C cells](a, b C) C {
	a[0] |= b[0]
	for i := 1; i < len(a); i++ {
		a[i] |= b[i]
	}
	return a
}

func both[C cells](a, b C) C {
	a[0] &= b[0]
	for i := 1; i < len(a); i++ {
		a[i] &= b[i]
	}
	return a
}

func without[C cells](a, b C) C {
	a[0] &^= b[0]
	for i := 1; i < len(a); i++ {
		a[i] &^= b[i]
	}
	return a
}

func sum[C cells](a, b C) C {
	a[0] += b[0]
	for i := 1; i < len(a); i++ {
		a[i] += b[i]
	}
	return a
}

func difference[C cells](a, b C) C {
	a[0] -= b[0]
	for i := 1; i < len(a); i++ {
		a[i] -= b[i]
	}
	return a
}

func empty[C cells](a C) bool {
	var none C
	return a == none
}

func count[C cells](a C) int {
	n := bits.OnesCount64(a[0])
	for i := 1; i < len(a); i++ {
		n += bits.OnesCount64(a[i])
	}
	return n
}

// first returns the lowest cell in the leftmost column of a set.
func first[C cells](a C) (cell C) {
	cell[0] = a[0] & -a[0]
	for i := 1; i < len(a) && a[i-1] == 0; i++ {
		cell[i] = a[i] & -a[i]
	}
	return cell
}

// raised returns the cells one row above those of a.
func raised[C cells](a C) C { return sum(a, a) }

// runs returns the unbroken runs of a that go up from the cells of feet, which
// has at most one cell in each column.
func runs[C cells](a, feet C) C { return without(a, sum(a, feet)) }
