package connect4

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// FromMoves returns the standard board after a game's first moves, written as
// column numbers: "4453". Player 1 begins.
func FromMoves(moves string) (Board, error) { return Standard().FromMoves(moves) }

// FromMoves plays moves on the empty board of these rules.
func (r Rules) FromMoves(moves string) (Board, error) {
	b, err := r.Empty()
	if err != nil {
		return b, err
	}
	return r.Play(b, moves)
}

// rules returns the rules that the board remembers.
func (b Board) rules() Rules {
	r := Standard()
	r.Rows, r.Cols, r.Connect, r.Cylinder = b.Rows(), b.Cols(), int(b.connect), b.cylinder
	return r
}

// Drop returns the board after the player whose turn it is drops a disc into a
// column. It fails, and returns the board as it was, if there is no such
// column, the column is full or the game is over.
func (b Board) Drop(col int) (Board, error) {
	after, _, err := b.rules().drop(b, col)
	return after, err
}

// Drop is like [Board.Drop] under these rules, hooks included.
func (r Rules) Drop(b Board, col int) (Board, error) {
	b, err := r.adopt(b)
	if err != nil {
		return b, err
	}
	after, _, err := r.drop(b, col)
	return after, err
}

// Play returns the board after several moves, written as column numbers:
// "677". Spaces or commas may come between them, and must on a board of more
// than nine columns. If a move fails, Play returns the board before that move.
func (b Board) Play(moves string) (Board, error) { return b.rules().play(b, moves) }

// Play is like [Board.Play] under these rules, hooks included.
func (r Rules) Play(b Board, moves string) (Board, error) {
	b, err := r.adopt(b)
	if err != nil {
		return b, err
	}
	return r.play(b, moves)
}

// Legal returns the columns that can be played, from left to right. There are
// none once the game is over.
func (b Board) Legal() []int { return b.rules().legal(b) }

// Legal is like [Board.Legal] under these rules, hooks included.
func (r Rules) Legal(b Board) ([]int, error) {
	b, err := r.adopt(b)
	if err != nil {
		return nil, err
	}
	return r.legal(b), nil
}

func (r Rules) legal(b Board) []int {
	if r.over(&b) != nil {
		return nil
	}
	var cols []int
	for col := 1; col <= r.Cols; col++ {
		if _, ok := r.move(&b, col); ok {
			cols = append(cols, col)
		}
	}
	return cols
}

func (r Rules) play(b Board, moves string) (Board, error) {
	if after, ok := r.quickPlay(b, moves); ok {
		return after, nil
	}
	cols, err := parseMoves(moves, r.Cols)
	if err != nil {
		return b, err
	}
	for i, col := range cols {
		b, _, err = r.drop(b, col)
		if err != nil {
			return b, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return b, nil
}

// drop makes a move on an adopted board, or says why it cannot.
func (r Rules) drop(b Board, col int) (Board, Move, error) {
	if err := r.over(&b); err != nil {
		return b, Move{}, err
	}
	if col < 1 || col > r.Cols {
		return b, Move{}, fmt.Errorf("there is no column %d: the board has %d", col, r.Cols)
	}
	m, ok := r.move(&b, col)
	switch {
	case m.Row > r.Rows:
		return b, m, fmt.Errorf("column %d is full", col)
	case !ok:
		return b, m, fmt.Errorf("the rules do not allow player %d to play column %d", m.Player, col)
	}
	r.apply(&b, m)
	return b, m, nil
}

// move returns the next move in a column, and whether it may be made.
func (r *Rules) move(b *Board, col int) (Move, bool) {
	m := Move{Player: b.Turn(), Row: b.height(col-1) + 1, Col: col}
	return m, m.Row <= r.Rows && (r.Allow == nil || r.Allow(*b, m))
}

// apply makes a legal move and reports whether it wins.
func (r *Rules) apply(b *Board, m Move) bool {
	lined := b.add(m)
	if r.Win == nil {
		return lined
	}
	if r.Win(*b, m) {
		b.declared = uint8(m.Player)
	}
	return b.declared != 0
}

// add puts a disc on the board, passes the turn and reports whether the disc is in a line.
func (b *Board) add(m Move) bool {
	own := &b.discs[m.Player-1]
	own[m.Col-1] |= 1 << (m.Row - 1)
	b.second = m.Player == Player1
	if b.longestRun(own, Place{m.Row, m.Col}) < int(b.connect) {
		return false
	}
	b.lined[m.Player-1] = true
	return true
}

// widestUnspaced is the widest board whose columns are all single digits.
const widestUnspaced = 9

func parseMoves(text string, width int) ([]int, error) {
	var cols []int
	for _, field := range strings.FieldsFunc(text, func(c rune) bool { return unicode.IsSpace(c) || c == ',' || c == ';' }) {
		words := []string{field}
		if width <= widestUnspaced {
			words = strings.Split(field, "")
		}
		for _, word := range words {
			col, err := strconv.ParseUint(word, 10, 31)
			switch {
			case len(word) > 2 && strings.Trim(word, "0123456789") == "":
				return nil, fmt.Errorf("move %d: there is no column %.20s; on a board this wide, put spaces between the moves", len(cols)+1, word)
			case err != nil:
				return nil, fmt.Errorf("move %d: %.20q is not a column number", len(cols)+1, word)
			}
			cols = append(cols, int(col))
		}
	}
	return cols, nil
}

func formatMoves(cols []int, width int) string {
	var text []byte
	for i, col := range cols {
		if i > 0 && width > widestUnspaced {
			text = append(text, ' ')
		}
		text = strconv.AppendInt(text, int64(col), 10)
	}
	return string(text)
}
