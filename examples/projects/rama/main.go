// Rama is a solution of the puzzle, split so that it can be tested: package worm
// has the rules, and this one reads the input and writes the answer.
package main

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"puzzlelab/examples/projects/rama/worm"
)

func main() {
	answer, err := solve(bufio.NewReader(os.Stdin))
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Print(answer)
}

// solve takes a reader and returns text, so a test needs no standard input.
func solve(in io.Reader) (string, error) {
	game, err := readGame(in)
	if err != nil {
		return "", err
	}
	w := worm.New(game.board, game.start)
	for _, m := range game.moves {
		w.Move(m.direction, m.distance)
	}
	head, tail := w.Head(), w.Tail()
	return fmt.Sprintf("%d\n%d %d\n%d %d\n", w.Length(), head.Row, head.Col, tail.Row, tail.Col), nil
}
