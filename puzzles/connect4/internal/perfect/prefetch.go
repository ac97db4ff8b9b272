//go:build amd64 || arm64

package perfect

// prefetch starts to bring a bucket into the cache, without waiting for it.
//
//go:noescape
func prefetch(b *bucket)
