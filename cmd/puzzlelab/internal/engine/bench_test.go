package engine

import (
	"context"
	"runtime"
	"testing"
)

// BenchmarkCell reports the time of a small cell, and the memory that it keeps.
func BenchmarkCell(b *testing.B) {
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	e := New(Options{})
	before := live()
	for b.Loop() {
		if err := e.Run(context.Background(), Cell{Source: "n := 20; n + 1"}).Err; err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric((live()-before)/float64(b.N), "kept-B/op")
	runtime.KeepAlive(e)
}
