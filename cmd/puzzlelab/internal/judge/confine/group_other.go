//go:build unix && !linux

package confine

func starters() []starter { return []starter{startGroup} }
