package worker

import (
	"fmt"
	"hash/fnv"
	"os"
	"sync/atomic"
)

// A filesRead sums up the sizes and times of the files that a cell opens, so that
// a replay can tell whether it reads the same ones.
type filesRead struct{ sum atomic.Uint64 }

func (f *filesRead) add(path string) {
	stamp := fnv.New64a()
	// Writing to a hash cannot fail.
	if info, err := os.Stat(path); err != nil {
		_, _ = fmt.Fprint(stamp, path, " is missing")
	} else if info.Mode().IsRegular() || info.IsDir() {
		_, _ = fmt.Fprint(stamp, path, " ", info.Size(), " ", info.ModTime().UnixNano())
	} else {
		_, _ = fmt.Fprint(stamp, os.Getpid()) // a device or a pipe gives each worker something else
	}
	f.sum.Add(stamp.Sum64())
}

// take returns the sum and starts the next.
func (f *filesRead) take() uint64 { return f.sum.Swap(0) }
