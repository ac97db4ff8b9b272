// Conform runs Go programs through puzzlelab and compares what they print with
// what the compiled program prints.
//
// Usage:
//
//	go run ./cmd/internal/conform [-puzzlelab BINARY] [-goroot DIR] [-keep DIR] SET...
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
// otherwise. Either makes the exit status 1. There are two exceptions, both only
// with a release of Go later than the one that scripts get: see releases.go.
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
	flag.BoolVar(&r.recorded, "recorded", false, "run each program under puzzlelab trace")
	flag.BoolVar(&r.stepped, "stepped", false, "step through the start of each program under puzzlelab debug")
	root := flag.String("goroot", "", "read Go's examples and tests from this folder, not from that of the go command")
	keep := flag.String("keep", "", "write the failing programs to this folder")
	flag.Parse()
	log.SetFlags(0)
	log.SetPrefix("conform: ")

	programs, err := load(*root, flag.Args()...)
	if err != nil {
		log.Fatal(err)
	}
	r.builtBy, err = releaseOf(r.binary)
	if err != nil {
		log.Fatal(err)
	}
	count := map[verdict]int{}
	for i, result := range r.runAll(programs) {
		count[result.verdict]++
		if result.verdict == right {
			continue
		}
		fmt.Printf("%-11s %s: %.200s\n", result.verdict, programs[i].name, result.detail)
		if *keep != "" {
			if err := save(*keep, programs[i]); err != nil {
				log.Fatal(err)
			}
		}
	}
	fmt.Printf("built by %s: %d of %d right, %d as compiled, %d too new, %d refused, %d wrong\n",
		r.builtBy, count[right], len(programs), count[asCompiled], count[tooNew], count[refused], count[wrong])
	if count[refused]+count[wrong] > 0 {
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
