package rt

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"maps"
	"runtime/debug"
	"runtime/metrics"
	"strings"
)

// guards returns the library functions that scripts must not call as they are:
// they would end the process, take all memory at once, start a goroutine that
// nothing watches, or wait where the search for deadlocks cannot see.
func (m *Machine) guards() map[string]any {
	guards := map[string]any{
		"os.Exit":               exit,
		"log.Fatal":             func(v ...any) { log.Print(v...); exit(1) },
		"log.Fatalf":            func(format string, v ...any) { log.Printf(format, v...); exit(1) },
		"log.Fatalln":           func(v ...any) { log.Println(v...); exit(1) },
		"(*log.Logger).Fatal":   func(l *log.Logger, v ...any) { l.Print(v...); exit(1) },
		"(*log.Logger).Fatalf":  func(l *log.Logger, format string, v ...any) { l.Printf(format, v...); exit(1) },
		"(*log.Logger).Fatalln": func(l *log.Logger, v ...any) { l.Println(v...); exit(1) },

		"log.SetFlags":           func(flags int) { log.SetFlags(LogFlags(flags)) },
		"(*log.Logger).SetFlags": func(l *log.Logger, flags int) { l.SetFlags(LogFlags(flags)) },
		"log.New":                func(w io.Writer, prefix string, flags int) *log.Logger { return log.New(w, prefix, LogFlags(flags)) },

		"strings.Repeat": func(s string, n int) string { reserve(n, uintptr(len(s))); return strings.Repeat(s, n) },
		"bytes.Repeat":   func(b []byte, n int) []byte { reserve(n, uintptr(len(b))); return bytes.Repeat(b, n) },

		"runtime.NumGoroutine": func() int { live, _ := m.census(); return live },
	}
	maps.Copy(guards, m.timeGuards())
	maps.Copy(guards, syncGuards())
	maps.Copy(guards, callerGuards())
	maps.Copy(guards, settingGuards())
	maps.Copy(guards, ProcessGuards())
	return guards
}

// LogFlags refuses the flags with which a logger would print the interpreter's
// file and line. The checker refuses their names, but a number may stand for them.
func LogFlags(flags int) int {
	if flags&(log.Lshortfile|log.Llongfile) != 0 {
		Refuse("not supported: log.Lshortfile and log.Llongfile; name the place in the message")
	}
	return flags
}

func exit(code int) {
	Abort(&Failure{Kind: Exit, Code: code, Message: fmt.Sprint("exit status ", code)})
}

// Bounds on the size of one allocation, in bytes.
const (
	smallAllocation   = 16 << 20
	largestAllocation = 1 << 48 // past this, Go panics instead
	addressableMemory = 1 << 40
)

// reserve stops the script if n values of that size cannot fit in memory. The
// Go runtime would end the process.
func reserve(n int, size uintptr) {
	if bytes := float64(n) * float64(size); bytes >= smallAllocation {
		reserveLarge(bytes)
	}
}

func reserveLarge(bytes float64) {
	if bytes > largestAllocation {
		return
	}
	limit := min(debug.SetMemoryLimit(-1), addressableMemory-1)
	fits := func() bool { return bytes+heapInUse() <= float64(limit) }
	if fits() {
		return
	}
	t := current()
	t.dropIdleFrames()
	if !t.job.machine.Reclaim(fits) {
		Abort(&Failure{Kind: Overflow, Code: crashed, Message: fmt.Sprintf(
			"fatal error: out of memory: %.0f MiB more would pass the memory limit of %d MiB", bytes/(1<<20), limit>>20)})
	}
}

func heapInUse() float64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return float64(sample[0].Value.Uint64())
}
