//go:build unix && !linux

package confine

func starters() []starter { return []starter{startGroup} }

func inheritedPeak() int64 { return 0 }
