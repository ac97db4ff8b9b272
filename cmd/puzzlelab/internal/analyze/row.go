package analyze

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"puzzlelab/puzzles/connect4"
)

// commasFrom is the narrowest board on which a column can take two digits.
const commasFrom = 10

// A row is what one line says, before any move is played.
type row struct {
	number int
	before string // the part of the line in front of the moves
	moves  string
	// doubt is the number after the moves if it can be a score or more moves.
	doubt string
	err   error // why it is not clear which the moves are
}

// A layout finds the moves in the lines of one file.
type layout struct {
	rules connect4.Rules
	// comma divides the cells of a table whose title names a "moves" column,
	// and column is its index. With no such title, comma is 0.
	comma  rune
	column int
}

// readTitle notes which column a title line calls "moves", and reports whether
// there is one.
func (l *layout) readTitle(line string) bool {
	for _, comma := range "\t;, " {
		titles, _ := splitCells(line, comma) // a title may be any text
		column := slices.IndexFunc(titles, func(t string) bool { return strings.EqualFold(strings.TrimSpace(t), "moves") })
		// Between spaces, the word may be part of a sentence.
		if column == 0 && len(titles) > 1 || column > 0 && comma != ' ' {
			l.comma, l.column = comma, column
			return true
		}
	}
	return false
}

func splitCells(line string, comma rune) ([]string, *csv.Reader) {
	r := csv.NewReader(strings.NewReader(line))
	r.Comma, r.LazyQuotes = comma, true
	cells, _ := r.Read() // with LazyQuotes, only an empty line fails
	return cells, r
}

// read returns a row with no moves and no error for a line that holds nothing.
func (l *layout) read(line string) row {
	before, moves := l.firstWord(line)
	if moves == "" || moves[0] == '#' {
		return row{}
	}
	start, text := 0, line
	// A line with no such comma has only one cell.
	if l.comma != 0 && (l.column > 0 || strings.ContainsRune(line, l.comma)) {
		cells, reader := splitCells(line, l.comma)
		if l.column >= len(cells) || strings.TrimSpace(cells[l.column]) == "" {
			return row{err: fmt.Errorf("column %d is called moves in the title, but is empty here", l.column+1)}
		}
		_, at := reader.FieldPos(l.column)
		start, text = at-1, cells[l.column]
		if strings.HasPrefix(line[start:], `"`) {
			start++
		}
		before, moves = l.firstWord(text)
	}
	r := row{before: line[:start] + before, moves: moves}
	r.doubt, r.err = l.checkRest(moves, text[len(before)+len(moves):])
	return r
}

// firstWord returns the first word of a text, and what comes before it.
func (l *layout) firstWord(text string) (before, word string) {
	const ctrlZ = 0x1a
	commas := l.rules.Cols < commasFrom
	separates := func(c rune) bool {
		return (c < '0' || c > '9') && (unicode.IsSpace(c) || c == ';' || c == '"' || c == ctrlZ || c == ',' && commas)
	}
	word = strings.TrimLeftFunc(text, separates)
	before = text[:len(text)-len(word)]
	if end := strings.IndexFunc(word, separates); end >= 0 {
		word = word[:end]
	}
	return before, word
}

var errNotFirst = errors.New(`put the moves first, as one word, or give the file a title line that calls their column "moves"`)

// checkRest looks at what follows the moves, which should be a score or a
// remark. It refuses what is more likely the rest of the moves, as in
// "44 55 66", or the real ones, as in "1,4455". A number that can be a score
// as well as moves is taken for a score, and returned.
func (l *layout) checkRest(moves, rest string) (doubt string, err error) {
	between, next := l.firstWord(rest)
	after := rest[len(between)+len(next):]
	if next == "" || after == "" && l.isScore(next) && !l.isMoves(next) {
		return "", nil
	}
	words := []string{next}
	for next != "" && next[0] != '#' {
		var gap string
		gap, next = l.firstWord(after)
		words, after = append(words, next), after[len(gap)+len(next):]
	}
	words = words[:len(words)-1] // the last is empty, or starts a comment
	run := slices.IndexFunc(words, func(w string) bool { return !l.isMoves(w) })
	if run < 0 {
		run = len(words)
	}
	spaced := strings.Trim(between, " ") == ""
	for _, word := range words {
		if !spaced && l.isMoves(word) && !l.isScore(word) && len(word) > len(moves) {
			return "", fmt.Errorf("the moves could be %s or %s: %w", moves, word, errNotFirst)
		}
	}
	switch {
	case run == 0 || moves == noMoves:
		return "", nil
	case l.isScore(words[0]) && (run == 1 || len(moves) > len("44")):
		return words[0], nil
	case !l.isMoves(moves):
		return "", fmt.Errorf("%.20q comes before the moves: %w", moves, errNotFirst)
	}
	joiner := ""
	if l.rules.Cols >= commasFrom {
		joiner = ","
	}
	return "", fmt.Errorf("the moves must be one word, as in %s, and come first", moves+joiner+strings.Join(words[:run], joiner))
}

// isMoves reports whether a word holds only columns of the board.
func (l *layout) isMoves(word string) bool {
	lowest, highest, ok := l.columnRange(word)
	return ok && lowest >= 1 && highest <= l.rules.Cols
}

// columnRange returns the lowest and highest number in a list of moves, or
// false if the word is no such list.
func (l *layout) columnRange(word string) (lowest, highest int, ok bool) {
	between := ""
	if l.rules.Cols >= commasFrom {
		between = ","
	}
	lowest = l.rules.Cols
	for move := range strings.SplitSeq(word, between) {
		if move == "" || move[0] < '0' || move[0] > '9' {
			return 0, 0, false
		}
		col, err := strconv.Atoi(move)
		if err != nil {
			return 0, 0, false
		}
		lowest, highest = min(lowest, col), max(highest, col)
	}
	return lowest, highest, word != ""
}

// isScore reports whether some position on the board can have that score.
func (l *layout) isScore(word string) bool {
	score, err := strconv.Atoi(word)
	return err == nil && max(score, -score) <= (l.rules.Rows*l.rules.Cols+1)/2
}
