package listing

// Jumps that do nothing.
//
//	    unless v1 goto L1            if v1 goto L3
//	    goto L3          becomes
//	L1:
//
// Each edge between two blocks has a place for its moves, and most of those
// moves are gone once their variables share slots.

import "slices"

// Tidy sends each jump straight to where it leads, and drops what nothing
// reaches. The head of a loop always stays, since a call may change tier there.
func Tidy(entries []Entry) []Entry {
	leadsTo := map[*Label]*Label{}
	final := func(l *Label) *Label {
		for leadsTo[l] != nil {
			l = leadsTo[l]
		}
		return l
	}
	for i, e := range entries[:len(entries)-1] {
		next := &entries[i+1]
		if e.Op == Mark && !e.Label.Loop && (next.Op == Mark || next.Op == Jump) && final(next.Label) != e.Label {
			leadsTo[e.Label] = next.Label
		}
	}
	for i := range entries {
		if e := &entries[i]; e.IsJump() {
			e.Label = final(e.Label)
		}
	}
	for range 2 { // dropping a jump may leave its label unused
		entries = withoutJumpsToNext(reachable(entries))
	}
	return reachable(entries)
}

// WhileCurrent returns the entries as they run until the code is outdated: with a
// Guard for each JumpIfOutdated, and without what only those jumps lead to.
func (l *Listing) WhileCurrent() []Entry {
	entries := slices.Clone(l.Entries)
	for i := range entries {
		if e := &entries[i]; e.Op == JumpIfOutdated {
			e.Op = Guard
		}
	}
	return Tidy(entries)
}

// reachable drops the labels that no jump names, and what then follows a jump or a return.
func reachable(entries []Entry) []Entry {
	used := map[*Label]bool{}
	for i := range entries {
		if e := &entries[i]; e.IsJump() {
			used[e.Label] = true
		}
	}
	reached := true
	return slices.DeleteFunc(entries, func(e Entry) bool {
		if e.Op == Mark {
			stays := used[e.Label] || e.Label.Loop
			reached = reached || stays
			return !stays
		}
		if !reached {
			return true
		}
		reached = e.fallsThrough()
		return false
	})
}

func withoutJumpsToNext(entries []Entry) []Entry {
	kept := entries[:0]
	for _, e := range entries {
		last := len(kept) - 1
		switch {
		case e.Op != Mark || last < 0:
		case kept[last].Op == Jump && kept[last].Label == e.Label:
			kept = kept[:last]
		case kept[last].Op == Jump && last > 0 && kept[last-1].IsTest() && kept[last-1].Label == e.Label:
			kept[last-1] = kept[last-1].Opposite(kept[last].Label)
			kept = kept[:last]
		}
		kept = append(kept, e)
	}
	return kept
}

// IsTest reports whether e jumps or not by a bool.
func (e *Entry) IsTest() bool { return e.Op == JumpIf || e.Op == JumpUnless }

// Opposite returns the jump to a label that is taken when the test e is not.
func (e Entry) Opposite(to *Label) Entry {
	e.Op, e.Label = JumpIf+JumpUnless-e.Op, to
	return e
}
