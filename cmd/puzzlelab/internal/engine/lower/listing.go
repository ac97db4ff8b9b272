package lower

// The text that yaegi gets.
//
//	goto L2                      if v1 < v2 {
//	L1:                              goto L3
//	goto L3          becomes     }
//	L2:
//	if v1 < v2 { goto L1 }
//
// Every statement costs time, a label or a goto too, so the text is written
// only at the end, without the jumps that lead nowhere or to another jump.

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// A listing is the statements of a body.
type listing struct {
	entries []entry
	symbols map[string]reflect.Value
	step    rt.Step // operations since the last statement
	polled  bool    // an operation was added since this was last cleared
}

// An entry is a statement, a jump or a label.
type entry struct {
	text        string
	jump, label *label
}

type label struct {
	same   *label // stands at the same place
	number int    // 0 while nothing jumps to it
}

func (l *label) resolve() *label {
	for l.same != nil {
		l = l.same
	}
	return l
}

func newListing() listing {
	return listing{symbols: map[string]reflect.Value{"Do": reflect.ValueOf((*rt.Do)(nil))}}
}

func (l *listing) add(in rt.Instr) { l.step, l.polled = append(l.step, in), true }

// line adds a statement.
func (l *listing) line(format string, args ...any) {
	l.write(entry{text: fmt.Sprintf(format, args...)})
}

func (l *listing) jump(to *label)     { l.write(entry{jump: to}) }
func (l *listing) putLabel(at *label) { l.write(entry{label: at}) }

func (l *listing) jumpIf(condition string, to *label) {
	l.line("if %s {", condition)
	l.jump(to)
	l.line("}")
}

func (l *listing) write(e entry) {
	l.flush()
	l.entries = append(l.entries, e)
}

// flush adds the statement that takes the operations gathered so far.
func (l *listing) flush() {
	if len(l.step) > 0 {
		name := fmt.Sprint("S", len(l.entries))
		l.symbols[name] = reflect.ValueOf(new(l.step)).Elem()
		l.entries, l.step = append(l.entries, entry{text: "Do(" + name + ")"}), nil
	}
}

// text returns the body.
func (l *listing) text() string {
	l.flush()
	entries := withoutIdleJumps(l.entries)
	labels := 0
	for _, e := range entries {
		if e.jump != nil && e.jump.resolve().number == 0 {
			labels++
			e.jump.resolve().number = labels
		}
	}
	var text strings.Builder
	for _, e := range entries {
		switch {
		case e.jump != nil:
			fmt.Fprintf(&text, "goto L%d\n", e.jump.resolve().number)
		case e.label == nil:
			text.WriteString(e.text + "\n")
		case e.label.number != 0:
			fmt.Fprintf(&text, "L%d:\n", e.label.number)
		}
	}
	if strings.HasSuffix(text.String(), ":\n") {
		text.WriteString("{\n}\n") // not a return: one that two jumps reach overflows yaegi's stack
	}
	return text.String()
}

// withoutIdleJumps merges each label with a label or jump that follows it, and
// drops the jumps to the very next place.
func withoutIdleJumps(entries []entry) []entry {
	var kept []entry // in reverse
	for _, e := range slices.Backward(entries) {
		var next entry
		if len(kept) > 0 {
			next = kept[len(kept)-1]
		}
		switch {
		case e.label != nil && next.label != nil:
			e.label.same = next.label
		case e.label != nil && next.jump != nil && next.jump.resolve() != e.label:
			e.label.same = next.jump
		case e.jump != nil && next.label != nil && e.jump.resolve() == next.label:
		case e.jump != nil && next.jump != nil: // which nothing reaches
			kept[len(kept)-1] = e
		default:
			kept = append(kept, e)
		}
	}
	slices.Reverse(kept)
	return kept
}
