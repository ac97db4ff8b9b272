package judge

import "sync"

// A memo keeps the result for each key. Its zero value is ready, and any
// goroutine may use it.
type memo[V any] struct{ results sync.Map }

// get returns the result for a key, which only the first call computes.
func (m *memo[V]) get(key string, compute func() (V, error)) (V, error) {
	result, _ := m.results.LoadOrStore(key, sync.OnceValues(compute))
	return result.(func() (V, error))()
}
