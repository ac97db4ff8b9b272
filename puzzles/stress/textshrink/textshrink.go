// Package textshrink makes a contest input smaller without knowing its format.
//
// Most inputs give a count and then that many numbers, letters or lines. So the
// first edits look for a number that could be such a count, and cut from the list
// and the count together. Wrong guesses give invalid inputs, which the caller's
// validator turns down.
package textshrink

import (
	"slices"
	"strconv"
	"strings"

	"puzzlelab/puzzles/internal/shrink"
)

// Bounds on the number of edits, each of which may cost the run of a validator.
const (
	maxCounts = 12  // numbers that are tried as counts
	maxCuts   = 64  // ways to cut one list, longest first
	maxWords  = 500 // in an input whose single words are made smaller
)

// A text is lines of words. Joining the words with spaces gives a line back exactly.
type text [][]string

// A place is a word of a text.
type place struct{ line, word int }

type editor struct {
	text  text
	edits []func() string
}

// Edits returns ways to make an input smaller or plainer, boldest first. What
// they return need not be valid.
func Edits(input string) []func() string {
	var e editor
	var places []place
	for line := range strings.Lines(input) {
		words := strings.Split(strings.TrimSuffix(line, "\n"), " ")
		for word := range words {
			places = append(places, place{len(e.text), word})
		}
		e.text = append(e.text, words)
	}
	counts := 0
	for _, at := range places {
		if n, err := strconv.Atoi(e.text[at.line][at.word]); err == nil && 0 < n && n <= len(input) && counts < maxCounts {
			before := len(e.edits)
			e.cutCounted(at, n)
			counts += min(1, len(e.edits)-before)
		}
	}
	e.cut(len(e.text), func(t text, from, to int) text { return slices.Delete(t, from, to) })
	if len(places) <= maxWords {
		alike := map[string][]place{}
		for _, at := range places {
			e.simplify(at)
			word := e.text[at.line][at.word]
			alike[word] = append(alike[word], at)
		}
		// Many mistakes need two numbers to stay equal.
		for _, at := range places {
			if same := alike[e.text[at.line][at.word]]; len(same) > 1 && same[0] == at {
				e.simplify(same...)
			}
		}
	}
	for line, words := range e.text[:min(len(e.text), maxCounts)] {
		if len(words) > 1 {
			e.cut(len(words), func(t text, from, to int) text { return t.cutWords([]int{line}, from, to) })
		}
	}
	for _, at := range places[:min(len(places), maxCounts)] {
		if word := e.text[at.line][at.word]; len(word) > 1 && !isNumber(word) {
			e.cut(len(word), func(t text, from, to int) text { return t.cutLetters([]place{at}, from, to) })
		}
	}
	return e.edits
}

// add offers a change, which is made to a copy of the text.
func (e *editor) add(change func(text) text) {
	e.edits = append(e.edits, func() string {
		copied := make(text, len(e.text))
		for i, words := range e.text {
			copied[i] = slices.Clone(words)
		}
		var b strings.Builder
		for _, words := range change(copied) {
			b.WriteString(strings.Join(words, " ") + "\n")
		}
		return b.String()
	})
}

// cut offers to remove runs from a list of n.
func (e *editor) cut(n int, remove func(t text, from, to int) text) {
	cuts := 0
	for from, to := range shrink.Runs(n) {
		e.add(func(t text) text { return remove(t, from, to) })
		cuts++
		if cuts == maxCuts {
			return
		}
	}
}

// cutCounted offers cuts to each list after a place that has as many items as
// the number n there.
func (e *editor) cutCounted(count place, n int) {
	cut := func(length int, remove func(t text, from, to int) text) {
		e.cut(length, func(t text, from, to int) text {
			t[count.line][count.word] = strconv.Itoa(n - (to - from))
			return remove(t, from, to)
		})
	}
	var rows []int    // the lines of n words
	var words []place // the words of n letters
	for line := count.line + 1; line < len(e.text); line++ {
		if len(e.text[line]) == n {
			rows = append(rows, line)
		} else if len(e.text[line]) == 1 && len(e.text[line][0]) == n {
			words = append(words, place{line, 0})
		}
	}
	cutAcross := func(t text, from, to int) text { return t.cutWords(rows, from, to).cutLetters(words, from, to) }
	if start := len(e.text) - n; len(rows) == n && rows[0] == start || len(words) == n && words[0].line == start { // a square
		cut(n, func(t text, from, to int) text { return slices.Delete(cutAcross(t, from, to), start+from, start+to) })
	}
	if len(rows)+len(words) > 0 {
		cut(n, cutAcross)
	}
	if len(rows) > 1 {
		cut(n, func(t text, from, to int) text { return t.cutWords(rows[:1], from, to) })
		cut(n, func(t text, from, to int) text { return t.cutWords(rows[len(rows)-1:], from, to) })
	}
	if rest := count.word + 1; len(e.text[count.line]) == rest+n {
		cut(n, func(t text, from, to int) text { return t.cutWords([]int{count.line}, rest+from, rest+to) })
	}
	// A tree of n nodes has one line fewer.
	for _, length := range []int{n, n - 1} {
		for _, start := range e.text.blocks(count.line+1, length, length == n) {
			cut(length, func(t text, from, to int) text { return slices.Delete(t, start+from, start+to) })
		}
	}
}

// blocks returns the likely first lines of a list of n lines, none before first:
// right there, one line on, or so that it ends the text. Unless loose, the list
// must end the text.
func (t text) blocks(first, n int, loose bool) (starts []int) {
	last := len(t) - n
	for _, start := range []int{first, first + 1, last} {
		if n == 0 || start < first || start > last || slices.Contains(starts, start) || !loose && (start != last || start > first+1) {
			continue
		}
		// A list further on is believed only if its lines are alike.
		alike := !slices.ContainsFunc(t[start:start+n], func(words []string) bool { return len(words) != len(t[start]) })
		wholeRest := start == last && start <= first+1
		if wholeRest || alike && first <= 3 || alike && start == first && len(t[first-1]) == 1 {
			starts = append(starts, start)
		}
	}
	return starts
}

func (t text) cutWords(lines []int, from, to int) text {
	for _, line := range lines {
		t[line] = slices.Delete(t[line], from, to)
	}
	return t
}

func (t text) cutLetters(words []place, from, to int) text {
	for _, at := range words {
		word := t[at.line][at.word]
		t[at.line][at.word] = word[:from] + word[to:]
	}
	return t
}

// simplify offers numbers nearer to 0 for a word, at all of its given places at once.
func (e *editor) simplify(places ...place) {
	set := func(word string) {
		e.add(func(t text) text {
			for _, at := range places {
				t[at.line][at.word] = word
			}
			return t
		})
	}
	word := e.text[places[0].line][places[0].word]
	n, err := strconv.Atoi(word)
	if err != nil || strconv.Itoa(n) != word {
		if whole, _, ok := strings.Cut(word, "."); ok && isNumber(whole) {
			set(whole)
		}
		return
	}
	sign := 1
	if n < 0 {
		sign = -1
		set(word[1:])
	}
	for small := range min(3, sign*n) {
		set(strconv.Itoa(sign * small))
	}
	for smaller := range shrink.Below(sign*n, 3) {
		set(strconv.Itoa(sign * smaller))
	}
}

func isNumber(word string) bool {
	n, err := strconv.Atoi(word)
	return err == nil && strconv.Itoa(n) == word
}
