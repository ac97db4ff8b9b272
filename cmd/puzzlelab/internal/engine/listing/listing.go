// Package listing is the form of a function between package lower, which
// writes it, and the two tiers that run it.
//
//	func sum(xs []int) (total int) {         v1 = 0
//		for _, x := range xs {               v2 = load p0+8
//			total += x                       v3 = -1
//		}                                L1: loop
//		return total                         v3 = v3 + 1
//	}                                        v4 = v3 < v2
//	                                         unless v4 goto L2
//	                                         v5 = load p0[v3]
//	                                         v1 = v1 + v5
//	                                         goto L1
//	                                     L2: return
//
// A listing is flat: labels, jumps and entries of one operation each. Everything
// about the language is settled in it, such as the order of evaluation, so the
// tiers cannot differ in that. They also share the frame that [Listing.Finish]
// lays out, which lets a call change tier in the middle of a loop.
package listing

import (
	"go/token"
	"reflect"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Listing is a lowered function.
type Listing struct {
	Code    *rt.Code
	Entries []Entry

	// Recover sets the results after a recovered panic. It has no jumps.
	Recover []Entry

	// Method says that the first of Code.Params is a receiver.
	Method bool

	live    *variables
	times   map[int32]int // when the entry with each site begins
	dropped map[int32]*rt.Dead
}

// An Op says what an [Entry] does.
type Op uint8

// The operations, with the fields of an [Entry] that each uses.
//
// Dst is always in the frame. So is X, but for the source of a Move or a Store.
// Y may be a constant.
const (
	Mark           Op = iota // puts Label here
	Jump                     // to Label
	JumpIf                   // to Label if X, a bool, is true
	JumpUnless               // to Label if it is false
	JumpIfOutdated           // to Label if Code.Outdated
	Guard                    // stands for a JumpIfOutdated in [Listing.WhileCurrent]
	Return                   // with Code.Results set

	Move    // Dst = X
	Unary   // Dst = Operator X, on a scalar
	Binary  // Dst = X Operator Y, on scalars; or == and != on the first words of other values
	Convert // Dst = X, between numbers; Run does the same
	Min     // Dst = min(X, Y), on signed integers of 64 bits
	Max     // Dst = max(X, Y), likewise
	Sqrt    // Dst = math.Sqrt(X)

	Load    // Dst = the value at Place
	Store   // the value at Place = X
	Zero    // clears the Type at Place
	Address // Dst = the address of Place
	Check   // makes the checks on the way to Place

	Append   // Dst = append(X, Args...)
	Slice    // Dst = X[Args[0]:Args[1]], of a slice or string; either may be nil; Run does the same
	NextRune // sets Results, the ok, index and rune, from the rt.Runes in Args; Run does the same
	Call     // makes Call
	Step     // calls Run, which reads Args and writes Results
	Note     // gives X to yaegi's notes, by Run; the VM leaves it out
	Panic    // a Step that never returns
)

// An Entry is one line of a listing.
type Entry struct {
	Op   Op
	Site int32 // index in Code.Sites

	Dst, X, Y *rt.Var
	Operator  token.Token
	Label     *Label
	Place     Place
	Type      *abi.Type

	Args, Results []*rt.Var
	Run           rt.Op
	Call          *rt.Call
	Name          string // of a step or a callee, for people to read

	// Dead, if set, is filled by Finish with what holds memory that is not
	// needed after this entry.
	Dead *rt.Dead

	// Dying is set by Finish: the offsets of the slots whose values this entry is the last to read.
	Dying []uintptr
}

// A Label is where jumps go.
type Label struct {
	// Loop says that it is the head of a loop, where the tiers look for an
	// interrupt. Every cycle of jumps passes one.
	Loop bool
	Site int32 // of the loop
}

// A Place is a way to an address, with the checks that Go makes on it.
type Place struct {
	Root *rt.Var // the way starts at this variable itself
	Path []Turn
}

// A TurnKind says what a [Turn] does.
type TurnKind uint8

// The kinds of turn.
const (
	Field        TurnKind = iota // goes Offset bytes on
	Deref                        // follows the pointer there, which must not be nil
	SliceElement                 // goes to element Index of the slice or string there
	ArrayElement                 // goes to element Index of the array of length Len there
)

// A Turn is one part of a [Place].
type Turn struct {
	Kind   TurnKind
	Offset uintptr
	Index  *rt.Var // in the frame; signed with 64 bits, or unsigned
	Size   uintptr // of an element
	Len    int
	Addend int8 // to Index; only the VM, in its own copy of the entries, has any
}

// At returns the place of a variable.
func At(v *rt.Var) Place { return Place{Root: v} }

// Then returns the place one turn further.
func (p Place) Then(turn Turn) Place {
	path := append([]Turn(nil), p.Path...)
	switch last := len(path) - 1; {
	case turn.Kind == Field && turn.Offset == 0:
	case turn.Kind == Field && last >= 0 && path[last].Kind == Field:
		path[last].Offset += turn.Offset
	default:
		path = append(path, turn)
	}
	return Place{p.Root, path}
}

// Field returns the place some bytes further.
func (p Place) Field(offset uintptr) Place { return p.Then(Turn{Kind: Field, Offset: offset}) }

// Deref returns the place that the pointer at p points to.
func (p Place) Deref() Place { return p.Then(Turn{Kind: Deref}) }

// WithinRoot reports whether the place is all or part of its root variable.
func (p Place) WithinRoot() bool {
	for _, turn := range p.Path {
		if turn.Kind == Deref || turn.Kind == SliceElement {
			return false
		}
	}
	return true
}

// IsJump reports whether e may go on at its Label.
func (e *Entry) IsJump() bool { return Jump <= e.Op && e.Op <= JumpIfOutdated }

// fallsThrough reports whether the next entry may follow e.
func (e *Entry) fallsThrough() bool { return e.Op != Jump && e.Op != Return && e.Op != Panic }

// An Access is how an entry uses a variable.
type Access uint8

// The kinds of access.
const (
	Reads   Access = iota
	Sets           // all of it, after everything has been read
	Changes        // a part of it, so that the old value still matters
)

// EachVar visits the variables of the frame that an entry uses: first those that
// it reads.
func (l *Listing) EachVar(e *Entry, visit func(*rt.Var, Access)) {
	each := func(access Access, vars ...*rt.Var) {
		for _, v := range vars {
			if v != nil && !v.IsShared() {
				visit(v, access)
			}
		}
	}
	each(Reads, e.X, e.Y)
	each(Reads, e.Args...)
	for _, turn := range e.Place.Path {
		each(Reads, turn.Index)
	}
	switch root := e.Place.Root; {
	case e.Op == Return:
		each(Reads, l.Code.Results...)
	case e.Op == Call:
		each(Reads, e.Call.Value)
		each(Reads, e.Call.Args...)
		each(Sets, e.Call.Results...)
	case root == nil:
	case e.Op != Store && e.Op != Zero || !e.Place.WithinRoot():
		each(Reads, root)
	case e.Op == Zero && len(e.Place.Path) == 0 && e.Type.Size() == root.Type.Size():
		each(Sets, root)
	default:
		each(Changes, root)
	}
	each(Sets, e.Dst)
	each(Sets, e.Results...)
}

// ScalarType returns the type in which the tiers compute with a kind of value,
// or nil if that is neither a bool nor a real number.
func ScalarType(kind reflect.Kind) reflect.Type {
	if kind > reflect.Float64 {
		return nil
	}
	return scalarTypes[kind]
}

var scalarTypes = [...]reflect.Type{
	reflect.Bool: reflect.TypeFor[bool](),
	reflect.Int:  reflect.TypeFor[int](), reflect.Int64: reflect.TypeFor[int](),
	reflect.Int8: reflect.TypeFor[int8](), reflect.Int16: reflect.TypeFor[int16](), reflect.Int32: reflect.TypeFor[int32](),
	reflect.Uint: reflect.TypeFor[uint](), reflect.Uint64: reflect.TypeFor[uint](), reflect.Uintptr: reflect.TypeFor[uint](),
	reflect.Uint8: reflect.TypeFor[uint8](), reflect.Uint16: reflect.TypeFor[uint16](), reflect.Uint32: reflect.TypeFor[uint32](),
	reflect.Float32: reflect.TypeFor[float32](), reflect.Float64: reflect.TypeFor[float64](),
}

// IsScalar reports whether v is a bool or a real number.
func IsScalar(v *rt.Var) bool { return ScalarType(v.Type.Kind()) != nil }

// Finish gives each variable its slot in the frame, and takes out the moves and
// jumps that then do nothing. The variables in own get slots to themselves.
func (l *Listing) Finish(own []*rt.Var) {
	l.live = l.liveRanges(own)
	l.allocate(l.live)
	l.fillDead(l.live)
	l.fillDying(l.live)
	l.times, l.dropped = map[int32]int{}, map[int32]*rt.Dead{}
	for i := range l.Entries {
		if e := &l.Entries[i]; e.IsSeen() {
			l.times[e.Site], l.dropped[e.Site] = 2*i, e.Dead
		}
	}
	l.Entries = Tidy(withoutIdleMoves(l.Entries))
}

// IsSeen reports whether a call can be found at e: by a panic, an interrupt or a
// callee. Each such entry should have a site of its own.
func (e *Entry) IsSeen() bool { return e.Op != Mark && e.Op != Move && e.Op != Note }

// Holds reports whether v has its value while a call is at a site.
func (l *Listing) Holds(site int32, v *rt.Var) bool {
	known, time := l.live.of[v], -1
	if at, ok := l.times[site]; ok {
		time = at
	}
	switch dead := l.dropped[site]; {
	case v.IsShared():
		return true
	case known == nil || dead != nil && slices.ContainsFunc(*dead, func(d *rt.Var) bool { return d.Offset == v.Offset }):
		return false
	}
	return slices.Equal(known.live, always) || time >= 0 && known.live.has(time)
}
