// Mutate measures how well the built-in cases and stress catch mistakes. It makes
// every small change to right Go solutions that still compiles, and runs each
// such mutant on the built-in cases and on the inputs of stress. A mutant that
// either of them misses is run on many other valid inputs: if one of those
// shows it wrong, Mutate prints that input, shrunk, and exits 1.
//
// Run it from the top of the module, with the names of puzzles or none for all:
//
//	go run ./cmd/internal/mutate rama
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"puzzlelab/puzzles"
	"puzzlelab/puzzles/task"
)

func main() {
	others := flag.Int("others", 20000, "try a mutant that is missed on `N` other inputs, or a tenth of that if the puzzle is not rama")
	verbose := flag.Bool("v", false, "list the mutants that no input shows wrong")
	flag.Parse()
	log.SetFlags(0)
	names := flag.Args()
	if len(names) == 0 {
		names = puzzles.Names()
	}
	missed := 0
	for _, name := range names {
		t, err := puzzles.Find(name)
		if err != nil {
			log.Fatal(err)
		}
		sources, _ := filepath.Glob(filepath.Join("cmd", "internal", "mutate", "testdata", t.Name+"-*.go"))
		sources = append(sources, filepath.Join("examples", "solutions", t.Name, "right.go"))
		n := *others
		if t.Name != "rama" { // their solutions take far longer
			n /= 10
		}
		sets := makeSets(t, n)
		for _, source := range sources {
			c, err := measure(t, source, sets, *verbose)
			if err != nil {
				log.Fatal(err)
			}
			fmt.Printf("%s: %d mutants, %d wrong; the cases catch %d and stress %d\n", source, c.mutants, c.wrong, c.byCases, c.byStress)
			missed += 2*c.wrong - c.byCases - c.byStress
		}
	}
	if missed > 0 {
		os.Exit(1)
	}
}

// counts sum up the mutants of one solution.
type counts struct{ mutants, wrong, byCases, byStress int }

func measure(t task.Task, source string, sets sets, verbose bool) (c counts, err error) {
	mutants, err := mutantsOf(source)
	if err != nil {
		return c, err
	}
	r, err := buildRig(mutants, sets)
	if err != nil {
		return c, err
	}
	defer r.close()
	for _, set := range []string{"cases", "stress", "others"} {
		if at := r.firstFailure(0, set); at >= 0 {
			return c, fmt.Errorf("%s is itself wrong on:\n%.500s", source, sets[set][at].Input)
		}
	}
	for id := 1; id < len(mutants); id++ {
		c.mutants++
		caught, witness := map[string]bool{}, ""
		for _, set := range []string{"cases", "stress", "others"} {
			if set == "others" && witness != "" {
				break
			}
			if at := r.firstFailure(id, set); at >= 0 {
				caught[set], witness = true, sets[set][at].Input
			}
		}
		if witness == "" && verbose {
			fmt.Println(mutants[id].change + ": seems right")
		}
		if witness == "" {
			continue
		}
		c.wrong++
		if caught["cases"] {
			c.byCases++
		}
		if caught["stress"] {
			c.byStress++
		}
		if !caught["cases"] || !caught["stress"] {
			fmt.Printf("%s: caught by the cases: %v, by stress: %v; wrong on %.300q\n", mutants[id].change, caught["cases"], caught["stress"], r.shrink(t, id, witness))
		}
	}
	return c, nil
}
