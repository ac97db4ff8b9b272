//go:build ignore

// Play lets you play Connect Four against the perfect player. It answers within
// a second, and says whether its move is proved best or only its best guess.
//
//	puzzlelab run scripts/connect4/play.go [-second] [-think 800ms] [MOVES]
//
// MOVES, such as 4453, is a game to carry on from.
package main

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/stdlib/lab"
)

func main() {
	second := flag.Bool("second", false, "let the computer make the next move")
	think := flag.Duration("think", 800*time.Millisecond, "the most time for each of its moves")
	flag.Parse()
	if err := play(strings.Join(flag.Args(), " "), *second, *think); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func play(moves string, second bool, think time.Duration) error {
	b, err := connect4.FromMoves(moves)
	if err != nil {
		return err
	}
	you := b.Turn()
	if second {
		you = you.Other()
	}
	fmt.Printf("You are player %d. Type a column, h for a hint, u to undo or q to quit.\n", you)

	// One analyzer for the whole game: each move builds on the work of the last.
	analyzer := &connect4.Analyzer{}
	input := bufio.NewScanner(os.Stdin)
	var earlier []connect4.Board // the board before each of your moves
	lab.Show(b)
	for len(b.Legal()) > 0 {
		if b.Turn() != you {
			choice, err := choose(analyzer, b, think)
			if err != nil {
				return err
			}
			b, err = b.Drop(choice.Col)
			if err != nil {
				return err
			}
			fmt.Printf("I play %d (%s).\n", choice.Col, describe(choice, "I", "you"))
			lab.Show(b)
			continue
		}
		fmt.Print("Your move: ")
		if !input.Scan() {
			fmt.Println()
			return input.Err()
		}
		switch typed := strings.ToLower(strings.TrimSpace(input.Text())); typed {
		case "q", "quit":
			return nil
		case "h", "hint":
			choice, err := choose(analyzer, b, think)
			if err != nil {
				return err
			}
			fmt.Printf("Try %d (%s).\n", choice.Col, describe(choice, "you", "I"))
		case "u", "undo":
			if len(earlier) == 0 {
				fmt.Println("There is nothing to undo.")
				continue
			}
			b, earlier = earlier[len(earlier)-1], earlier[:len(earlier)-1]
			lab.Show(b)
		default:
			after, err := drop(b, typed)
			if err != nil {
				fmt.Printf("Not that: %v.\n", err)
				continue
			}
			b, earlier = after, append(earlier, b)
			if len(b.Legal()) == 0 {
				lab.Show(b)
			}
		}
	}
	switch b.Winner() {
	case connect4.Nobody:
		fmt.Println("A draw.")
	case you:
		fmt.Println("You win!")
	default:
		fmt.Println("I win.")
	}
	return nil
}

func drop(b connect4.Board, typed string) (connect4.Board, error) {
	col, err := strconv.Atoi(typed)
	if err != nil {
		return b, fmt.Errorf("type a column from 1 to %d, or h, u or q", b.Cols())
	}
	return b.Drop(col)
}

func choose(analyzer *connect4.Analyzer, b connect4.Board, think time.Duration) (connect4.Choice, error) {
	ctx, cancel := context.WithTimeout(context.Background(), think)
	defer cancel()
	return analyzer.Choose(ctx, b)
}

// describe says how sure a choice is, and what is known of where it leads.
func describe(c connect4.Choice, mover, other string) string {
	sureness := "a best guess"
	if c.Proved {
		sureness = "proved best"
	}
	switch {
	case c.AtLeast > 0:
		return sureness + "; " + mover + " can force a win"
	case c.AtMost < 0:
		return sureness + "; " + other + " can force a win"
	case c.Proved:
		return sureness + "; perfect play draws"
	}
	return sureness + ", not proved"
}
