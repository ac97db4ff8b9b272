//go:build !linux

package perfect

// preferHugePages does nothing: only Linux takes such advice after allocation.
func preferHugePages([]bucket) {}
