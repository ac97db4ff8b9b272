package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	defaultKernels = "cmd/internal/bench/testdata/kernels"
	limitPrograms  = "cmd/internal/bench/testdata/limits"
)

func goPrograms(dir string) ([]string, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("no Go programs in %s", dir)
	}
	return paths, nil
}

// runners returns the ways to run a Go program: by puzzlelab run, at its prompt,
// by the other interpreters, and as its twin in Python.
func (b *bench) runners(path string, pythons []peer) []peer {
	all := []peer{b.us("run", path), {"at the prompt", []string{b.ours}}}
	for _, p := range b.peers["script"] {
		all = append(all, p.with(path))
	}
	for _, p := range pythons {
		all = append(all, p.with(strings.TrimSuffix(path, ".go")+".py"))
	}
	return all
}

// raceRunners times them. Only the prompt reads the input that all are given.
func (b *bench) raceRunners(path string, pythons []peer) ([]timing, error) {
	timings, err := b.race(b.runners(path, pythons), fmt.Appendf(nil, ":load %s\nmain()\n", path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return timings, nil
}

// scripts times each kernel under puzzlelab, other Go interpreters and Python.
func (b *bench) scripts() error {
	kernels, err := goPrograms(b.kernels)
	if err != nil {
		return err
	}
	all := b.runners("", b.peers["python"])
	b.printf("CPU time of the whole process, and how many times as fast puzzlelab is.\n\n")
	b.header(append([]string{"Kernel"}, names(all)...)...)
	logRatios := make([]float64, len(all))
	for _, kernel := range kernels {
		timings, err := b.raceRunners(kernel, b.peers["python"])
		if err != nil {
			return err
		}
		cells := []string{stemOf(kernel), brief(timings[0].cpu)}
		for i, t := range timings[1:] {
			logRatios[i+1] += math.Log(float64(t.cpu) / float64(timings[0].cpu))
			cells = append(cells, brief(t.cpu)+", "+times(timings[0].cpu, t.cpu))
		}
		b.row(cells...)
	}
	cells := []string{"geometric mean", ""}
	for _, sum := range logRatios[1:] {
		cells = append(cells, fmt.Sprintf("%.2f×", math.Exp(sum/float64(len(kernels)))))
	}
	b.row(cells...)
	return nil
}

func stemOf(path string) string { return strings.TrimSuffix(filepath.Base(path), ".go") }

// limits measures deep recursion, many goroutines and a rule hook.
func (b *bench) limits() error {
	paths, err := goPrograms(limitPrograms)
	if err != nil {
		return err
	}
	b.printf("CPU time, and the peak memory of the largest process.\n\n")
	b.header(append([]string{"Program"}, names(b.runners("", nil))...)...)
	for _, path := range paths {
		timings, err := b.raceRunners(path, nil)
		if err != nil {
			return err
		}
		cells := []string{stemOf(path)}
		for _, t := range timings {
			cells = append(cells, fmt.Sprintf("%s, %d MB", brief(t.cpu), t.peak/1e6))
		}
		b.row(cells...)
	}
	return nil
}

const hello = "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Println(\"hello\", %d) }\n"

// startup times commands that have next to nothing to do.
func (b *bench) startup() error {
	program := filepath.Join(b.temp, "hello.go")
	b.printf("The least of %d runs. The program is changed before each.\n\n", b.rounds)
	b.header("Command", "Wall time", "CPU time")
	for _, p := range []peer{
		{"puzzlelab version", b.us("version").command},
		{"puzzlelab run hello.go", b.us("run", program).command},
		{"go run hello.go", []string{"go", "run", program}},
	} {
		var wall, cpu []time.Duration
		for range b.rounds {
			// The time is a number that no build cache has seen.
			if err := os.WriteFile(program, fmt.Appendf(nil, hello, time.Now().UnixMicro()%math.MaxInt32), 0o600); err != nil {
				return err
			}
			t, err := p.time(nil)
			if err != nil {
				return err
			}
			wall, cpu = append(wall, t.wall), append(cpu, t.cpu)
		}
		b.row(p.name, brief(slices.Min(wall)), brief(slices.Min(cpu)))
	}
	return nil
}
