package rt

import (
	"math"
	"sync/atomic"
)

// settingGuards remember what a script asks of the collector and the stacks, and
// act on none of it. The interpreter makes garbage and uses stack where compiled
// code would not, so a setting that suits the program could end the process.
func settingGuards() map[string]any {
	gcPercent, maxStack, maxThreads, memoryLimit := setting(100), setting(1e9), setting(10_000), setting(math.MaxInt64)
	return map[string]any{
		"runtime/debug.SetGCPercent":  func(percent int) int { return int(gcPercent.Swap(int64(max(percent, -1)))) },
		"runtime/debug.SetMaxStack":   func(bytes int) int { return int(maxStack.Swap(int64(bytes))) },
		"runtime/debug.SetMaxThreads": func(threads int) int { return int(maxThreads.Swap(int64(threads))) },
		"runtime/debug.SetTraceback":  func(string) {},
		"runtime/debug.SetMemoryLimit": func(limit int64) int64 {
			if limit < 0 {
				return memoryLimit.Load()
			}
			return memoryLimit.Swap(limit)
		},
	}
}

func setting(initial int64) *atomic.Int64 {
	value := new(atomic.Int64)
	value.Store(initial)
	return value
}
