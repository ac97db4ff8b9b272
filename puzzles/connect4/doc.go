// Package connect4 finds the shortest way to end a game of Connect Four when
// both players want it over. The task was set at the Croatian county
// competition of 2018.
//
// Two players take turns dropping a disc into one of the 7 columns of an
// upright board of 6 rows. Four discs of one player in a row, a column or a
// diagonal end the game at once. In the middle of a game their pizza arrives,
// and they agree to help each other finish: player 1, who moves next, is to
// win in as few moves as possible, and player 2 must not make a four on the
// way. Of several shortest sequences the answer is the one that comes first in
// dictionary order, written as column numbers.
//
// The input is six lines of seven digits, top row first: 0 for an empty cell,
// 1 and 2 for the players' discs. No disc floats and nobody has won yet, but
// the position need not be one that a real game can reach.
//
//	b, err := connect4.Load("board.in")
//	s, err := connect4.Solve(b) // prints as 677
//
// The contest promises an answer of at most 7 moves. This package looks at any
// depth, and returns [ErrNoWin] if player 1 cannot win at all.
//
// Columns count from 1 at the left and rows from 1 at the bottom. To change
// the game, start from [Standard] and set the fields of [Rules].
package connect4
