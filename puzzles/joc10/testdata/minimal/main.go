// Minimal is a contest entry made of package joc10 alone. A benchmark holds it
// to the statement's memory limit.
package main

import (
	"fmt"
	"log"
	"os"

	"puzzlelab/puzzles/joc10"
)

func main() {
	game, err := joc10.Load(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	result, err := joc10.Simulate(game)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result)
}
