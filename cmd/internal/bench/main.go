// Bench runs our side of every benchmark, and the peers that it is given, from
// the top of a clone:
//
//	go run ./cmd/internal/bench [FLAG...] [KIND:NAME=COMMAND...]
//
// Each argument is a peer, such as perfect:pons=/opt/pons or python:cpython=python3.
// Run it with -h for the flags, and see docs/performance.md for what each kind
// of peer must do.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A section is one group of benchmarks.
type section struct {
	name string
	run  func(*bench) error
}

func sections() []section {
	return []section{
		{"go", (*bench).goBenchmarks},
		{"startup", (*bench).startup},
		{"script", (*bench).scripts},
		{"limits", (*bench).limits},
		{"perfect", (*bench).perfect},
		{"threads", (*bench).threads},
	}
}

// A bench is the settings of one run.
type bench struct {
	out   io.Writer
	ours  string            // the puzzlelab binary
	temp  string            // a folder that is removed afterwards
	peers map[string][]peer // by kind

	pons, sets, joc10Input, kernels string
	hardLines, rounds               int
}

// A peer is a program to time beside ours.
type peer struct {
	name    string
	command []string
}

func main() {
	if err := run(os.Args[1:], os.Stdout); errors.Is(err, flag.ErrHelp) {
		return
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) (err error) {
	b := &bench{out: out}
	var names []string
	for _, s := range sections() {
		names = append(names, s.name)
	}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	only := flags.String("only", strings.Join(names, ","), "the `sections` to run")
	flags.StringVar(&b.ours, "puzzlelab", "", "time this `binary` instead of building one")
	flags.StringVar(&b.pons, "pons", "", "the `folder` of Pascal Pons's test sets (default: generated games)")
	flags.StringVar(&b.sets, "sets", "L3_R1,L2_R1,L2_R2,L1_R1,L1_R2,L1_R3", "which `sets` of that folder to time, the hardest last")
	flags.IntVar(&b.hardLines, "hard", 100, "how many `lines` of L1_R3 to time")
	flags.IntVar(&b.rounds, "rounds", 25, "the most `runs` of a quick program, of which the best counts")
	flags.StringVar(&b.joc10Input, "joc10", "", "the Joc10 `input` to time (default: a generated one)")
	flags.StringVar(&b.kernels, "kernels", defaultKernels, "the `folder` of Go programs to time, with their Python twins")
	if err := flags.Parse(args); err != nil {
		return err
	}
	chosen := strings.Split(*only, ",")
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			return fmt.Errorf("no section %q: there are %s", name, strings.Join(names, ", "))
		}
	}
	if b.hardLines < 1 || b.rounds < 1 {
		return errors.New("-hard and -rounds must be at least 1")
	}
	if b.peers, err = parsePeers(flags.Args()); err != nil {
		return err
	}
	if b.temp, err = os.MkdirTemp("", "puzzlelab-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.temp)) }()
	// The prompt's journals must not land among the user's own.
	if err := os.Setenv("XDG_STATE_HOME", b.temp); err != nil {
		return err
	}
	if b.ours == "" {
		b.ours = filepath.Join(b.temp, "puzzlelab.exe")
		if err := b.goCommand(nil, "build", "-o", b.ours, "puzzlelab/cmd/puzzlelab"); err != nil {
			return err
		}
	}
	// One failure should not cost the figures of a long run.
	for _, s := range sections() {
		if slices.Contains(chosen, s.name) {
			b.printf("\n## %s\n\n", s.name)
			if failed := s.run(b); failed != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", s.name, failed))
			}
		}
	}
	return err
}

func parsePeers(args []string) (map[string][]peer, error) {
	kinds := []string{"perfect", "joc10", "script", "python"}
	peers := map[string][]peer{}
	for _, arg := range args {
		label, command, _ := strings.Cut(arg, "=")
		kind, name, _ := strings.Cut(label, ":")
		p := peer{name, strings.Fields(command)}
		if !slices.Contains(kinds, kind) || name == "" || len(p.command) == 0 {
			return nil, fmt.Errorf("%q is not KIND:NAME=COMMAND, with a KIND of %s", arg, strings.Join(kinds, ", "))
		}
		path, err := exec.LookPath(p.command[0])
		if err != nil {
			return nil, err
		}
		p.command[0] = path
		peers[kind] = append(peers[kind], p)
	}
	return peers, nil
}

func (b *bench) goCommand(env []string, args ...string) error {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), env...), b.out, os.Stderr
	return cmd.Run()
}

// goBenchmarks runs one package at a time, so that none disturbs another.
func (b *bench) goBenchmarks() error {
	// Benchmarks run in their packages' folders, and find outside files by these names.
	outside := map[string]string{"PUZZLELAB_JOC10": b.joc10Input}
	for _, p := range b.peers["joc10"] {
		outside["PUZZLELAB_JOC10_PEER"] = p.command[0]
	}
	var env []string
	for name, path := range outside {
		if path == "" {
			continue
		}
		path, err := filepath.Abs(path)
		if err != nil {
			return err
		}
		env = append(env, name+"="+path)
	}
	return b.goCommand(env, "test", "-p", "1", "-run", "^$", "-bench", ".", "-timeout", "0", "puzzlelab/...")
}

// us returns our binary as a peer, with the given arguments.
func (b *bench) us(args ...string) peer { return peer{"puzzlelab", append([]string{b.ours}, args...)} }

// with returns the peer with more arguments.
func (p peer) with(args ...string) peer { return peer{p.name, slices.Concat(p.command, args)} }
