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

const defaultKernels = "cmd/internal/bench/testdata/kernels"

// scripts times each kernel under puzzlelab, other Go interpreters and Python.
func (b *bench) scripts() error {
	kernels, err := filepath.Glob(filepath.Join(b.kernels, "*.go"))
	if err != nil || len(kernels) == 0 {
		return fmt.Errorf("no Go programs in %s", b.kernels)
	}
	goRunners := append([]peer{b.us("run")}, b.peers["script"]...)
	all := slices.Concat(goRunners, b.peers["python"])
	b.printf("CPU time of the whole process, and how many times as fast puzzlelab is.\n\n")
	b.header(append([]string{"Kernel"}, names(all)...)...)
	logRatios := make([]float64, len(all))
	for _, kernel := range kernels {
		stem := strings.TrimSuffix(kernel, ".go")
		programs := make([]peer, len(all))
		for i, p := range all {
			if programs[i] = p.with(kernel); i >= len(goRunners) {
				programs[i] = p.with(stem + ".py")
			}
		}
		timings, err := b.race(programs, nil)
		if err != nil {
			return fmt.Errorf("%s: %w", kernel, err)
		}
		cells := []string{filepath.Base(stem), brief(timings[0].cpu)}
		for i, t := range timings[1:] {
			logRatios[i+1] += math.Log(float64(t.cpu) / float64(timings[0].cpu))
			cells = append(cells, brief(t.cpu)+", "+times(timings[0].cpu, t.cpu))
		}
		b.row(cells...)
	}
	if len(all) > 1 {
		cells := []string{"geometric mean", ""}
		for _, sum := range logRatios[1:] {
			cells = append(cells, fmt.Sprintf("%.2f×", math.Exp(sum/float64(len(kernels)))))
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
