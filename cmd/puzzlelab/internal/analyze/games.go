package analyze

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/puzzles/textfile"
)

// noMoves stands for the empty board, since a blank line stands for nothing.
const noMoves = "-"

// A game is the moves at the start of one line.
type game struct {
	moves string
	board connect4.Board
}

// games yields each game in a text, or what is wrong with its line.
func games(rules connect4.Rules, name string, text io.Reader) iter.Seq2[game, error] {
	return func(yield func(game, error) bool) {
		lines := bufio.NewScanner(textfile.NewReader(text))
		lines.Split(splitLines())
		number, seen := 0, 0
		var title error // what is wrong with the first line, unless games follow it
		for lines.Scan() {
			number++
			line := lines.Text()
			indent, moves := firstWord(line, rules.Cols)
			if moves == "" || moves[0] == '#' {
				continue
			}
			seen++
			board, offset, err := play(rules, moves)
			if err == nil {
				err = checkNotSpaced(line, rules.Cols)
			}
			if err != nil {
				err = fmt.Errorf("%s:%d:%d: %w", name, number, utf8.RuneCountInString(indent+moves[:offset])+1, err)
				if seen == 1 && !strings.ContainsAny(line, "0123456789") {
					title = err
					continue
				}
			}
			if !yield(game{moves, board}, err) {
				return
			}
		}
		switch err := lines.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			yield(game{}, fmt.Errorf("%s:%d:1: the line is longer than %d bytes", name, number+1, bufio.MaxScanTokenSize))
		case err != nil:
			yield(game{}, textfile.PathError(name, err))
		case seen == 1 && title != nil:
			yield(game{}, title)
		}
	}
}

// splitLines ends lines at LF, CR or CRLF. It never waits to see what follows a
// CR, so that a program can send a line and wait for its answer.
func splitLines() bufio.SplitFunc {
	afterCR := false
	return func(data []byte, atEOF bool) (int, []byte, error) {
		skip := 0
		if afterCR && bytes.HasPrefix(data, []byte("\n")) {
			skip = 1
		}
		if end := lineEnd(data[skip:]); end >= 0 {
			afterCR = data[skip+end] == '\r'
			return skip + end + 1, data[skip : skip+end], nil
		}
		if atEOF && len(data) > skip {
			return len(data), data[skip:], nil
		}
		return 0, nil, nil
	}
}

func lineEnd(data []byte) int {
	return slices.IndexFunc(data, func(c byte) bool { return c == '\n' || c == '\r' })
}

// commasFrom is the narrowest board on which a column can take two digits.
const commasFrom = 10

// firstWord returns the first word of a line, and what comes before it.
func firstWord(line string, cols int) (indent, word string) {
	const ctrlZ = 0x1a
	separates := func(c rune) bool {
		return (c < '0' || c > '9') && (unicode.IsSpace(c) || c == ';' || c == '"' || c == ctrlZ || c == ',' && cols < commasFrom)
	}
	word = strings.TrimLeftFunc(line, separates)
	indent = line[:len(line)-len(word)]
	if end := strings.IndexFunc(word, separates); end >= 0 {
		word = word[:end]
	}
	return indent, word
}

// checkNotSpaced refuses a line that starts with three columns as three words.
// Where such moves end cannot be told, since a score may follow them.
func checkNotSpaced(line string, cols int) error {
	var moves []string
	for range 3 {
		indent, word := firstWord(line, cols)
		if col, err := strconv.Atoi(word); err != nil || col < 1 || col > cols {
			return nil
		}
		moves, line = append(moves, word), line[len(indent)+len(word):]
	}
	between := ""
	if cols >= commasFrom {
		between = ","
	}
	return fmt.Errorf("the moves must be one word, as in %s", strings.Join(moves, between))
}

// play returns the board after the moves or, with an error, the offset of the
// move that is at fault.
func play(rules connect4.Rules, moves string) (board connect4.Board, offset int, err error) {
	if moves == noMoves {
		board, err = rules.Empty()
		return board, 0, err
	}
	if board, err = rules.FromMoves(moves); err == nil && board.Winner() == connect4.Nobody {
		return board, 0, nil
	}
	// Playing ever more of the moves finds the first that fails.
	for end := 0; end < len(moves); offset = end {
		_, size := utf8.DecodeRuneInString(moves[offset:])
		if rules.Cols >= commasFrom {
			size = strings.IndexByte(moves[offset:]+",", ',') + 1
		}
		end = min(offset+size, len(moves))
		board, err = rules.FromMoves(moves[:end])
		switch {
		case err != nil && moves[0] == '0':
			return board, offset, fmt.Errorf("%w (to read a board instead of moves, use --board)", err)
		case err != nil:
			return board, offset, err
		case board.Winner() != connect4.Nobody:
			return board, offset, fmt.Errorf("move %d: %w: player %d has won", board.Discs(), connect4.ErrGameOver, board.Winner())
		}
	}
	return board, 0, err
}
