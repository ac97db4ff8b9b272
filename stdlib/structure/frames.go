package structure

import "slices"

// The calls go down the left side, and what hangs from them down the right.
//
//	+-main---+     +-Node---+
//	| list   *---->| Val  1 |
//	+--------+  +->| Next   *--
//	+-walk---+  |  +--------+
//	| at     *--+
//	+--------+

// A sheet is a drawing whose blocks are being put in their places.
type sheet struct {
	*drawing
	taken []rect
}

// put gives the shapes of a block their origins, with its top left corner at a point.
func (s *sheet) put(b block, corner point) rect {
	bounds := b.bounds()
	by := corner.minus(bounds.from)
	for object, origin := range b.origins {
		s.shapes[object].origin = origin.plus(by)
	}
	s.taken = append(s.taken, bounds.plus(by))
	return bounds.plus(by)
}

// firstFree returns the first point from a corner downwards at which a block meets no other.
func (s *sheet) firstFree(b block, corner point) point {
	bounds := b.bounds()
	size := bounds.to.minus(bounds.from)
	for {
		i := slices.IndexFunc(s.taken, func(r rect) bool {
			return r.from.x <= corner.x+size.x+2 && corner.x <= r.to.x+1 && r.from.y <= corner.y+size.y && corner.y <= r.to.y
		})
		if i < 0 {
			return corner
		}
		corner.y = s.taken[i].to.y + 1
	}
}

// place gives every shape its origin.
func (d *drawing) place(roots []int) {
	s := &sheet{drawing: d}
	frames := slices.DeleteFunc(slices.Clone(roots), func(root int) bool { return d.kind(root) != Variables })
	s.putFrames(frames)
	for _, root := range roots[len(frames):] {
		s.putUnderneath(d.block(root, d.room), 0)
	}
}

func (s *sheet) putUnderneath(b block, x int) {
	corner := point{x, 0}
	if len(s.taken) > 0 {
		corner.y = block{taken: s.taken}.bounds().to.y + 2
	}
	s.put(b, corner)
}

// putFrames places the calls and what hangs from them. An array that is too wide to go
// beside them goes underneath.
func (s *sheet) putFrames(frames []int) {
	var tooWide []block
	x := 0
	for _, frame := range frames {
		if s.hasPointers(frame) {
			x = max(x, s.shapes[frame].body.to.x+s.gutter(frames...))
		}
	}
	var last rect
	top, free := 0, 0 // of the next line of calls, and of the next thing beside them
	for i, frame := range frames {
		b := s.alone(frame)
		corner := point{last.to.x + 2, last.from.y}
		if i == 0 || !s.standsAlone(frame) || !s.standsAlone(frames[i-1]) || corner.x+b.bounds().to.x > s.room || s.firstFree(b, corner) != corner {
			corner = s.firstFree(b, point{0, max(top, s.underLists(frame))})
		}
		last = s.put(b, corner)
		top = max(top, last.to.y+1)
		for _, at := range s.hanging(frame) {
			child := s.slot(at).To.Object
			room := s.room
			if s.ranked[child] != nil && room == lineWidth { // it would lose most by wrapping
				room = terminalWidth - 2
			}
			kid := s.block(child, room-x)
			bounds := kid.bounds()
			if s.kind(child) == Array && x+bounds.to.x-bounds.from.x >= terminalWidth {
				tooWide = append(tooWide, kid)
				continue
			}
			y := max(last.from.y+s.level(at)+bounds.from.y, free)
			free = s.put(kid, s.firstFree(kid, point{x, y})).to.y + s.spaceUnder(at, kid)
		}
	}
	for _, b := range tooWide {
		s.putUnderneath(b, max(terminalWidth-4-(b.bounds().to.x-b.bounds().from.x), 0))
	}
}

// standsAlone reports whether a call has no arrows. Such calls go side by side, since
// a recursion has many.
func (d *drawing) standsAlone(frame int) bool {
	return !d.hasPointers(frame) && len(d.from[frame]) == 0
}

// underLists returns the first row that is well below the ranked lists which a call
// points into and an earlier call holds, so that its arrows can rise to their nodes.
func (s *sheet) underLists(frame int) (y int) {
	for _, slot := range s.slots(frame) {
		if slot.To != nil && s.ranked[slot.To.Object] != nil && s.shapes[slot.To.Object].origin != (point{}) {
			sh := s.shapes[slot.To.Object]
			y = max(y, sh.origin.y+sh.body.to.y+1)
		}
	}
	return y
}
