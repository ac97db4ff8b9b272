// Conform runs Go programs through puzzlelab and compares what they print with
// what the compiled program prints.
//
// Usage:
//
//	go run ./cmd/internal/conform [-puzzlelab BINARY] [-min PERCENT] [-keep DIR] SET...
//
// A SET is one of:
//
//	DIR         NAME.go with NAME.out, and NAME.in where it reads input
//	cells:DIR   prompt transcripts, NAME.txt, run as cell files with --keep-going
//	rejects:DIR programs that check must reject at the line their first comment names
//	examples    the standard library's runnable examples, read from GOROOT
//	goroot:DIR  the self-checking programs in GOROOT/test/DIR
//
// A program that fails is "refused" if puzzlelab check rejects it, and "wrong"
// otherwise. The exit status is 1 if any is wrong or fewer than -min percent pass.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"
)

func main() {
	var r runner
	flag.StringVar(&r.binary, "puzzlelab", "puzzlelab", "the command to test: on PATH, or an absolute path")
	flag.DurationVar(&r.limit, "timeout", 30*time.Second, "time limit for one program")
	minPass := flag.Float64("min", 100, "least share of programs that must pass, in percent")
	keep := flag.String("keep", "", "write the failing programs to this folder")
	flag.Parse()
	log.SetFlags(0)
	log.SetPrefix("conform: ")

	programs, err := load(flag.Args()...)
	if err != nil {
		log.Fatal(err)
	}
	count := map[verdict]int{}
	for i, result := range r.runAll(programs) {
		count[result.verdict]++
		if result.verdict == right {
			continue
		}
		fmt.Printf("%-7s %s: %.200s\n", result.verdict, programs[i].name, result.detail)
		if *keep != "" {
			if err := save(*keep, programs[i]); err != nil {
				log.Fatal(err)
			}
		}
	}
	share := 100 * float64(count[right]) / float64(len(programs))
	fmt.Printf("%d of %d right (%.1f%%), %d refused, %d wrong\n", count[right], len(programs), share, count[refused], count[wrong])
	if share < *minPass || count[wrong] > 0 {
		os.Exit(1)
	}
}

func save(dir string, p program) error {
	stem := filepath.Join(dir, strings.ReplaceAll(p.name, "/", "_"))
	return errors.Join(
		os.MkdirAll(dir, 0o755),
		os.WriteFile(stem+".go", p.source, 0o644),
		os.WriteFile(stem+".out", []byte(p.want), 0o644),
	)
}
