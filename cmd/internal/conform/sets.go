package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A program is one test case.
type program struct {
	name      string
	source    []byte
	stdin     []byte
	want      string
	stderrToo bool // want holds standard error as well
	unordered bool // lines may come in any order
	cells     bool // some cells may fail on purpose
	rejectAt  int  // the line that check must name, or 0

	fromNewerGo bool // it comes with a later release of Go than scripts get
}

// load returns the programs of the given sets, none of which may be empty. Go's
// own come from the GOROOT root or, if that is "", from that of the go command.
func load(root string, sets ...string) ([]program, error) {
	if len(sets) == 0 {
		return nil, errors.New("no set given")
	}
	var all []program
	for _, set := range sets {
		programs, err := loadSet(root, set)
		if err != nil {
			return nil, err
		}
		if len(programs) == 0 {
			return nil, fmt.Errorf("%s: no programs found", set)
		}
		all = append(all, programs...)
	}
	return all, nil
}

func loadSet(root, set string) ([]program, error) {
	switch kind, dir, _ := strings.Cut(set, ":"); kind {
	case "examples":
		return readGoroot(root, libraryExamples)
	case "goroot":
		return readGoroot(root, func(root string) ([]program, error) { return compilerTests(root, dir) })
	case "cells":
		return readEach(filepath.Join(dir, "*.txt"), readTranscript)
	case "rejects":
		return readEach(filepath.Join(dir, "*.go"), readReject)
	}
	return readEach(filepath.Join(set, "*.go"), readProgram)
}

// readEach collects the programs that read finds in the files matching pattern.
func readEach(pattern string, read func(file string, text []byte) ([]program, error)) ([]program, error) {
	files, err := filepath.Glob(pattern)
	if err != nil {
		return nil, err
	}
	var all []program
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		programs, err := read(file, text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		all = append(all, programs...)
	}
	return all, nil
}

func readOptional(file string) ([]byte, error) {
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return text, err
}

func readProgram(file string, source []byte) ([]program, error) {
	stem := strings.TrimSuffix(file, ".go")
	stdin, errIn := readOptional(stem + ".in")
	want, errOut := os.ReadFile(stem + ".out")
	return []program{{name: filepath.Base(stem), source: source, stdin: stdin, want: string(want)}}, errors.Join(errIn, errOut)
}

// readTranscript reads a file in which ">>> " starts a cell, "... " continues
// it, and every other line is expected on standard output.
func readTranscript(file string, text []byte) ([]program, error) {
	p := program{name: filepath.Base(file), cells: true}
	for line := range strings.Lines(string(text)) {
		if code, ok := strings.CutPrefix(line, ">>> "); ok {
			p.source = append(p.source, "// %%\n"+code...)
		} else if code, ok := strings.CutPrefix(line, "..."); ok {
			p.source = append(p.source, strings.TrimPrefix(code, " ")...)
		} else {
			p.want += line
		}
	}
	return []program{p}, nil
}

func readReject(file string, source []byte) ([]program, error) {
	p := program{name: filepath.Base(file), source: source}
	_, err := fmt.Sscanf(string(source), "// rejected at line %d", &p.rejectAt)
	return []program{p}, err
}
