// Progen writes random well-typed Go programs and checks that puzzlelab runs
// each as the compiler does: the same output, exit status and panic message.
//
// Usage:
//
//	go run ./cmd/internal/progen [-puzzlelab BINARY] [-seed FIRST] [-n COUNT] [-keep DIR] [-recorded]
//	go run ./cmd/internal/progen -seed N -print
//
// A seed always gives the same program. A line of output that starts with @12
// comes from the statement that has "@12" in its format.
package main

import (
	"errors"
	"flag"
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
)

// batchSize bounds the compiler's memory.
const batchSize = 50

func main() {
	puzzlelab := flag.String("puzzlelab", "puzzlelab", "the command to test")
	first := flag.Uint64("seed", 1, "the first seed")
	count := flag.Uint64("n", 100, "how many programs to try")
	keep := flag.String("keep", "", "write the programs that differ, and their right output, to this folder")
	recorded := flag.Bool("recorded", false, "run each program under puzzlelab trace")
	printOnly := flag.Bool("print", false, "print the program of the first seed and stop")
	flag.Parse()
	log.SetFlags(0)
	log.SetPrefix("progen: ")

	if *printOnly {
		source, err := format.Source([]byte(generate(*first).source()))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(string(source))
		return
	}
	differing := 0
	for done := uint64(0); done < *count; done += batchSize {
		found, err := runBatch(*puzzlelab, *recorded, generateMany(*first+done, min(batchSize, *count-done)))
		for _, m := range found {
			fmt.Printf("seed %d: %.400s\n", m.seed, m.detail)
			if *keep != "" {
				err = errors.Join(err, m.save(*keep))
			}
		}
		if err != nil {
			log.Fatal(err)
		}
		differing += len(found)
	}
	fmt.Printf("%d programs, %d differ from the compiler\n", *count, differing)
	if differing > 0 {
		os.Exit(1)
	}
}

func generateMany(first, count uint64) []program {
	programs := make([]program, count)
	for i := range count {
		programs[i] = generate(first + i)
	}
	return programs
}

func runBatch(puzzlelab string, recorded bool, programs []program) ([]mismatch, error) {
	dir, err := os.MkdirTemp("", "progen")
	if err != nil {
		return nil, err
	}
	command := []string{puzzlelab, "run"}
	if recorded {
		command = []string{puzzlelab, "trace", "-o", filepath.Join(dir, "recording.html")}
	}
	found, err := compare(command, dir, programs)
	return found, errors.Join(err, os.RemoveAll(dir))
}

func (m mismatch) save(dir string) error {
	stem := filepath.Join(dir, fmt.Sprint("seed", m.seed))
	return errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(stem+".go", m.source, 0o644), os.WriteFile(stem+".out", m.want, 0o644))
}
