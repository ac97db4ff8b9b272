package rama

import (
	"fmt"
	"slices"
	"strings"

	"puzzlelab/puzzles/internal/answer"
	"puzzlelab/puzzles/task"
)

func jury() task.Jury {
	return task.Jury{
		Sizes:    task.Sizes{Unit: "cells on the board's longer side", Small: 5, Medium: 10, Large: 25, Max: contestSide, Most: contestSide},
		Generate: generate,
		Cramped:  cramped,
		Edges:    edgeCases,
		Validate: validate,
		Shrink:   shrinkWorld,
		Diagnose: diagnose,
		Parse:    func(input string) (any, error) { return Parse(input) },
	}
}

// A claim is what an answer says of the worm.
type claim struct {
	length     int
	head, tail Cell
}

func (r Result) claim() claim { return claim{r.Length, r.Head, r.Tail} }

// readClaim reads an answer of five numbers, in the form of either preset.
func readClaim(text string) claim {
	n := answer.Numbers(text)
	c := claim{n[0], Cell{n[1], n[2]}, Cell{n[3], n[4]}}
	if labelled(text) {
		c.head, c.tail = c.tail, c.head
	}
	return c
}

func labelled(text string) bool {
	tail := strings.Index(text, "Coada")
	return 0 <= tail && tail < strings.Index(text, "Capul")
}

func diagnose(preset, input, want, got string) task.Diagnosis {
	d := task.Diagnosis{Why: answer.Misshapen(want, got, 5, "length, head and tail")}
	var res *Result // under the preset, if there is one
	if w, err := Parse(input); err == nil {
		d.Picture = w
		if rules, known := map[string]Rules{"statement": Standard(), "pascal": Pascal()}[preset]; known {
			if played, err := rules.Simulate(w); err == nil {
				res, d.Picture = &played, played
			}
		}
	}
	if d.Why != "" {
		return d
	}
	right, yours := readClaim(want), readClaim(got)
	switch {
	case yours == right && labelled(got):
		d.Why = "the worm is right, but in the Pascal program's form; the answer is length, head and tail, without labels"
	case yours == right:
		d.Why = "the worm is right, but the answer is length, tail and head, with the Pascal program's labels"
	default:
		d.Why = right.misread(yours)
	}
	if d.Why == "" && res != nil {
		d.Why = res.mistakenRule(yours)
	}
	if d.Why == "" {
		d.Why = right.difference(yours)
		if res != nil {
			d.Why += "; " + res.story()
		}
	}
	return d
}

// misread names a slip in writing down the right worm, or returns "".
func (c claim) misread(yours claim) string {
	each := func(f func(Cell) Cell) claim { return claim{c.length, f(c.head), f(c.tail)} }
	switch yours {
	case claim{c.length, c.tail, c.head}:
		return "head and tail are swapped"
	case each(func(c Cell) Cell { return Cell{c.Col, c.Row} }):
		return "rows and columns are swapped: a cell is its row, then its column"
	case each(func(c Cell) Cell { return Cell{c.Row - 1, c.Col - 1} }):
		return "your rows and columns count from 0; they count from 1"
	}
	return ""
}

// difference lists what is wrong in a claim.
func (c claim) difference(yours claim) string {
	var wrong []string
	if yours.length != c.length {
		wrong = append(wrong, fmt.Sprintf("length is %d, not %d", c.length, yours.length))
	}
	if yours.head != c.head {
		wrong = append(wrong, fmt.Sprintf("head is at %v, not %v", c.head, yours.head))
	}
	if yours.tail != c.tail {
		wrong = append(wrong, fmt.Sprintf("tail is at %v, not %v", c.tail, yours.tail))
	}
	return "the " + strings.Join(wrong, "; the ")
}

// story says how the game ended.
func (r Result) story() string {
	switch {
	case !r.Dead():
		return fmt.Sprintf("the worm %v", r.Ending)
	case r.Move == 0:
		return "the worm starts on an obstacle"
	}
	return fmt.Sprintf("the worm %v at %v on move %d", r.Ending, r.Fatal, r.Move)
}

// skipsDistance0 reports whether the claimed worm is that of the same world
// without its moves of distance 0.
func (r Result) skipsDistance0(yours claim) bool {
	w := r.World()
	moves := slices.DeleteFunc(w.Moves(), func(m Move) bool { return m.Distance == 0 })
	without, err := New(w.rows, w.cols, w.start, w.obstacles, moves)
	if err != nil {
		return false
	}
	other, err := r.game.rules.Simulate(without)
	return err == nil && other.claim() == yours
}

// mistakenRule looks for single changed rules that lead to the claimed worm, and
// states them as they are. It returns "" if there is none.
func (r Result) mistakenRule(yours claim) string {
	var facts []string
	stopped := false // a change of Stop fits already
	for _, slip := range []struct {
		change func(*Rules)
		fact   string // of the rules that were played
	}{
		{func(r *Rules) { r.Stop = BeforeFatalStep }, "the fatal step is made, but your worm stops short of it"},
		{func(r *Rules) { r.Stop = BeforeFatalMove }, "the worm goes as far as the fatal cell, but yours stays where that move began"},
		{func(r *Rules) { r.Stop = OnFatalCell }, "a fatal move is not made at all, but your worm makes it"},
		{func(r *Rules) { r.SafeStart = true }, "that ends the game at once, but your worm sets out"},
		{func(r *Rules) { r.JumpObstacles = true }, "obstacles count at every step, but your worm jumps over that one"},
		{func(r *Rules) { r.JumpObstacles = false }, "an obstacle counts only where a move ends, but your worm stops at one on the way"},
		{func(r *Rules) { r.CrossSelf, r.SafeReverse, r.SafeFood = true, true, true }, "your worm crawls on over its own body"},
		{func(r *Rules) { r.CrossSelf, r.SafeReverse, r.SafeFood = false, false, false }, "there are no bites under these rules, but your worm dies of one"},
		{func(r *Rules) { r.HeadFirst = true }, "the tail leaves its cell before the head enters, but your worm bites it"},
		{func(r *Rules) { r.OpenNorthWest = true }, "the north and west edges are fatal too, but your worm goes on"},
		{func(r *Rules) { r.GrowFirst = true }, "it grows on reaching the food, but yours grows as it sets out"},
		{func(r *Rules) { r.EatEarly = true }, "food is eaten in its turn, but your worm eats some that it only crosses"},
	} {
		rules := r.game.rules
		slip.change(&rules)
		// The first slip's wording holds only where the fatal step is made.
		stops := rules.Stop != r.game.rules.Stop
		if stops && (stopped || rules.Stop == BeforeFatalStep && r.game.rules.Stop != OnFatalCell) {
			continue
		}
		if other, err := rules.Simulate(r.World()); err == nil && other.claim() == yours {
			facts, stopped = append(facts, slip.fact), stopped || stops
		}
	}
	if facts == nil && r.skipsDistance0(yours) {
		return "a move of distance 0 makes the worm grow where it is, but yours does not grow"
	}
	if facts == nil {
		return ""
	}
	// One answer cannot tell apart two slips that both lead to it.
	return r.story() + ": " + strings.Join(facts[:min(len(facts), 2)], "; or else ")
}
