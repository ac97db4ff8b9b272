//go:build !amd64 && !arm64

package perfect

// prefetch does nothing on processors for which there is no assembly.
func prefetch(*bucket) {}
