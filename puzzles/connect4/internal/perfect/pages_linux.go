package perfect

import (
	"os"
	"syscall"
	"unsafe"
)

// preferHugePages asks the kernel to back a table with 2 MB pages. Look-ups
// land anywhere, so with small pages nearly each one also misses the TLB.
func preferHugePages(buckets []bucket) {
	size := len(buckets) * bucketBytes
	if size < 4<<20 {
		return
	}
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&buckets[0])), size)
	toPageStart := -uintptr(unsafe.Pointer(&buckets[0])) % uintptr(os.Getpagesize())
	// A refusal costs only speed.
	_ = syscall.Madvise(memory[toPageStart:], syscall.MADV_HUGEPAGE)
}
