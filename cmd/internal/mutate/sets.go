package main

import (
	"context"
	"log"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"puzzlelab/puzzles/stress"
	"puzzlelab/puzzles/task"
)

// A test is an input and its right answer.
type test struct{ Input, Answer string }

// sets holds the tests of "cases", "stress" and "others".
type sets map[string][]test

// makeSets leaves the examples out of the cases, so that a set written by
// "gen --set" is held to the same standard as the judge's own.
func makeSets(t task.Task, others int) sets {
	s := sets{}
	for _, graded := range t.Jury.Graded(1) {
		s["cases"] = append(s["cases"], answered(t, graded.Input))
	}
	for input := range stress.Inputs(t.Jury, 1, stress.Trials) {
		s["stress"] = append(s["stress"], answered(t, input))
	}
	for _, input := range otherInputs(t.Jury, others) {
		s["others"] = append(s["others"], answered(t, input))
	}
	return s
}

func answered(t task.Task, input string) test {
	answer, err := t.Presets[0].Solve(context.Background(), "input", strings.NewReader(input))
	if err != nil {
		log.Fatal(err)
	}
	return test{input, answer.Text}
}

// otherInputs returns n valid inputs, shortest first. Most are generated ones
// changed at random, so that they hold what the generator never makes.
func otherInputs(jury task.Jury, n int) (inputs []string) {
	random, seen := rand.New(rand.NewPCG(2, 2)), map[string]bool{}
	add := func(input string) bool {
		clean, err := jury.Validate(input)
		if err == nil && !seen[clean] {
			seen[clean], inputs = true, append(inputs, clean)
		}
		return err == nil
	}
	edges := jury.Edges()
	for i := 0; len(inputs) < n; i++ {
		input := jury.Generate(random, 1+random.IntN(jury.Sizes.Medium))
		switch {
		case i < 5:
			input = jury.Generate(random, jury.Sizes.Max)
		case i%4 == 0:
			input = edges[random.IntN(len(edges))].Input
		}
		add(input)
		for range min(20, 20000/len(input)) {
			if changed := change(jury, input, random); add(changed) {
				input = changed
			}
		}
	}
	slices.SortStableFunc(inputs, func(a, b string) int { return len(a) - len(b) })
	return inputs
}

// change returns an input with a part cut out, or a number or a digit changed.
func change(jury task.Jury, input string, random *rand.Rand) string {
	words := strings.Fields(input)
	at := random.IntN(len(words))
	switch edits := jury.Shrink(input); {
	case random.IntN(3) == 0 && len(edits) > 0:
		return edits[random.IntN(len(edits))]()
	case !strings.Contains(input, " "): // a grid of digits
		row := []byte(words[at])
		row[random.IntN(len(row))] = byte('0' + random.IntN(3))
		words[at] = string(row)
		return strings.Join(words, "\n")
	}
	n, _ := strconv.Atoi(words[at])
	words[at] = []string{strconv.Itoa(n + 1), strconv.Itoa(n - 1), strconv.Itoa(random.IntN(5)), words[random.IntN(len(words))]}[random.IntN(4)]
	return strings.Join(words, " ")
}
