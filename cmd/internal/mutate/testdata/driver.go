//go:build unix

// The driver runs the mutant that its first argument numbers on the tests in
// the file that its second names. It prints a dot for each that is passed, and
// exits 1 at the first wrong answer or broken limit.
package main

import (
	"bufio"
	"encoding/gob"
	"io"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

var passed atomic.Int64

func main() {
	debug.SetMaxStack(64 << 20)
	debug.SetTraceback("none")
	id, _ := strconv.Atoi(os.Args[1])
	tests, dots := gob.NewDecoder(bufio.NewReader(must(os.Open(os.Args[2])))), os.Stdout
	os.Stdin, os.Stdout = must(os.Create("stdin")), must(os.Create("stdout"))
	go watch()
	for {
		var t struct{ Input, Answer string }
		if tests.Decode(&t) == io.EOF {
			return
		}
		must(os.Stdin.WriteAt([]byte(t.Input+"\n"), 0))
		os.Stdin.Truncate(int64(len(t.Input) + 1))
		must(os.Stdin.Seek(0, io.SeekStart))
		must(os.Stdout.Seek(0, io.SeekStart))
		mutants[id]()
		output := make([]byte, must(os.Stdout.Seek(0, io.SeekCurrent)))
		must(os.Stdout.ReadAt(output, 0))
		if !slices.Equal(strings.Fields(string(output)), strings.Fields(t.Answer)) {
			os.Exit(1)
		}
		passed.Add(1)
		dots.WriteString(".")
	}
}

// watch ends a test that takes half a second of the processor, or 256 MB.
func watch() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	var test, began int64
	for range time.Tick(20 * time.Millisecond) {
		var used syscall.Rusage
		syscall.Getrusage(syscall.RUSAGE_SELF, &used)
		now := used.Utime.Nano() + used.Stime.Nano()
		if test != passed.Load() {
			test, began = passed.Load(), now
		}
		metrics.Read(heap)
		if now-began > 5e8 || heap[0].Value.Uint64() > 256<<20 {
			os.Exit(1)
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
