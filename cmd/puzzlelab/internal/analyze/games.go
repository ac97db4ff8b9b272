package analyze

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/puzzles/textfile"
)

// noMoves stands for the empty board, since a blank line stands for nothing.
const noMoves = "-"

// A game is the moves of one line.
type game struct {
	moves string
	board connect4.Board
	line  int
	doubt string // as in a row
}

// games yields each game in a text, or what is wrong with its line.
func games(rules connect4.Rules, name string, text io.Reader) iter.Seq2[game, error] {
	return func(yield func(game, error) bool) {
		batches := bufio.NewScanner(textfile.NewReader(text))
		batches.Split(splitWholeLines())
		file := gameFile{layout: layout{rules: rules}, name: name}
		for batches.Scan() {
			rows := file.rowsOf(batches.Text())
			if err := file.checkNumbering(rows); err != nil {
				yield(game{}, err)
				return
			}
			for _, r := range rows {
				if !yield(file.play(r)) {
					return
				}
			}
		}
		switch err := batches.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			yield(game{}, fmt.Errorf("%s:%d:1: the line is longer than %d bytes", name, file.lines+1, bufio.MaxScanTokenSize))
		case err != nil:
			yield(game{}, textfile.PathError(name, err))
		case file.rows == 0 && file.title != nil:
			yield(game{}, file.title)
		}
	}
}

// A gameFile is what is known of a text that is being read.
type gameFile struct {
	layout
	name        string
	lines, rows int   // how many have been read
	title       error // what is wrong with the first title line, if no games follow it

	fromOne   bool // a game has used the last column
	zeros     int  // how many games have used a column 0
	firstZero row
}

// rowsOf reads some whole lines, and leaves out titles and empty ones.
func (f *gameFile) rowsOf(text string) []row {
	var rows []row
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	for line := range strings.Lines(text) {
		f.lines++
		line = strings.TrimSuffix(line, "\n")
		r := f.read(line)
		r.number = f.lines
		mayBeTitle := r.moves != noMoves && !strings.ContainsAny(line, "0123456789")
		switch {
		case r.moves == "" && r.err == nil:
		case mayBeTitle && (f.readTitle(line) || f.rows == 0):
			_, err := f.play(r)
			f.title = cmp.Or(f.title, err)
		default:
			if f.rows == 0 && f.title != nil && f.mayBeUnits(r, line) {
				r.err = errMayBeUnits
			}
			f.rows++
			rows = append(rows, r)
		}
	}
	return rows
}

var errMayBeUnits = errors.New("this may be a row of units or the empty board: delete the row, or write the empty board as - alone")

// mayBeUnits reports whether a line has a dash for its moves and only words or
// dashes beside that, as the row of units under a table's title may have.
func (f *gameFile) mayBeUnits(r row, line string) bool {
	if r.moves != noMoves || strings.ContainsAny(line, "0123456789") {
		return false
	}
	_, before := f.firstWord(r.before)
	_, after := f.firstWord(line[len(r.before)+len(noMoves):])
	outcomes := []string{connect4.Win.String(), connect4.Draw.String(), connect4.Loss.String()}
	return before+after != "" && !strings.HasPrefix(after, "#") && !slices.Contains(outcomes, after)
}

// checkNumbering refuses a file that counts columns from 0, in which even the
// games with no 0 would be misread. That is a file in which no game so far uses
// the last column, while column 0 is too common to be a slip. It is given the
// rows that have just been read, before any of them is answered.
func (f *gameFile) checkNumbering(rows []row) error {
	for _, r := range rows {
		if f.fromOne {
			return nil
		}
		lowest, highest, ok := f.columnRange(r.moves)
		switch {
		case !ok || r.err != nil:
		case highest == f.rules.Cols:
			f.fromOne = true
		case lowest == 0:
			f.zeros++
			f.firstZero = cmp.Or(f.firstZero, r)
		}
	}
	if f.fromOne || f.zeros == 0 || f.zeros == 1 && f.rows > 2 {
		return nil
	}
	_, err := f.play(f.firstZero)
	if strings.Trim(f.firstZero.moves, "0") == "" {
		return err // the top row of a board, as err suggests
	}
	advice := fmt.Sprintf("the file seems to count columns from 0, so add 1 to every move to make them 1 to %d", f.rules.Cols)
	if f.rows > len(rows) {
		advice += ", and ignore the answers above"
	}
	return fmt.Errorf("%w; %s", err, advice)
}

// play returns the game of a row, or an error with its place.
func (f *gameFile) play(r row) (game, error) {
	g, offset, err := game{moves: r.moves, line: r.number, doubt: r.doubt}, 0, r.err
	if err == nil {
		g.board, offset, err = play(f.rules, r.moves)
	}
	if err != nil {
		return g, fmt.Errorf("%s:%d:%d: %w", f.name, r.number, utf8.RuneCountInString(r.before+r.moves[:offset])+1, err)
	}
	return g, nil
}

// splitWholeLines gives all the whole lines that have arrived as one token.
// Lines end at LF, CR or CRLF. It never waits to see what follows a CR, so that
// a program can send a line and wait for its answer.
func splitWholeLines() bufio.SplitFunc {
	afterCR := false
	return func(data []byte, atEOF bool) (int, []byte, error) {
		skip := 0
		if afterCR && bytes.HasPrefix(data, []byte("\n")) {
			skip = 1
		}
		end := bytes.LastIndexAny(data, "\r\n") + 1
		if atEOF {
			end = len(data)
		}
		if end <= skip {
			return 0, nil, nil
		}
		afterCR = data[end-1] == '\r'
		return end, data[skip:end], nil
	}
}

// play returns the board after the moves or, with an error, the offset of the
// move that is at fault.
func play(rules connect4.Rules, moves string) (board connect4.Board, offset int, err error) {
	if moves == noMoves {
		board, err = rules.Empty()
		return board, 0, err
	}
	board, err = rules.FromMoves(moves)
	if err == nil && board.Winner() == connect4.Nobody {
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
