package kattis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"go.yaml.in/yaml/v3"
)

// metadata is problem.yaml, with the keys of both versions.
type metadata struct {
	Version    string    `yaml:"problem_format_version"`
	Type       words     `yaml:"type"`
	Name       yaml.Node `yaml:"name"`
	UUID       string    `yaml:"uuid"`
	Limits     limits    `yaml:"limits"`
	Languages  words     `yaml:"languages"`
	Constants  Constants `yaml:"constants"`
	Validation words     `yaml:"validation"`
	Flags      words     `yaml:"validator_flags"`
	Grading    grading   `yaml:"grading"`
	Scoring    grading   `yaml:"scoring"` // the other name of grading

	// These change no verdict.
	Author      yaml.Node `yaml:"author"`
	Credits     yaml.Node `yaml:"credits"`
	Embargo     yaml.Node `yaml:"embargo_until"`
	FileWriting yaml.Node `yaml:"allow_file_writing"`
	Keywords    yaml.Node `yaml:"keywords"`
	License     yaml.Node `yaml:"license"`
	Revision    yaml.Node `yaml:"version"`
	RightsOwner yaml.Node `yaml:"rights_owner"`
	Source      yaml.Node `yaml:"source"`
	SourceURL   yaml.Node `yaml:"source_url"`
}

type grading struct {
	Objective  string `yaml:"objective"`
	ShowGroups bool   `yaml:"show_test_data_groups"`
}

type limits struct {
	Time        positive `yaml:"time_limit"`
	Resolution  positive `yaml:"time_resolution"`
	Multiplier  positive `yaml:"time_multiplier"`
	Margin      positive `yaml:"time_safety_margin"`
	Multipliers struct {
		Accepted positive `yaml:"ac_to_time_limit"`
		TooSlow  positive `yaml:"time_limit_to_tle"`
	} `yaml:"time_multipliers"`
	Memory           positive `yaml:"memory"`
	Output           positive `yaml:"output"`
	Code             positive `yaml:"code"`
	BuildTime        positive `yaml:"compilation_time"`
	BuildMemory      positive `yaml:"compilation_memory"`
	ValidationTime   positive `yaml:"validation_time"`
	ValidationMemory positive `yaml:"validation_memory"`
	ValidationOutput positive `yaml:"validation_output"`
	Passes           positive `yaml:"validation_passes"`
}

// A positive is a number of seconds, MiB or KiB. It is 0 if it was not given.
type positive float64

func (n *positive) UnmarshalYAML(node *yaml.Node) error {
	if err := node.Decode((*float64)(n)); err != nil || !(*n > 0 && *n <= 1e6) {
		return fmt.Errorf("line %d: want a number above 0 and up to a million, with no unit or quotes", node.Line)
	}
	return nil
}

func (n positive) seconds() time.Duration { return time.Duration(float64(n) * float64(time.Second)) }
func (n positive) mebibytes() int64       { return int64(n * (1 << 20)) }

// Limits are those of the package. Sizes are in bytes, and 0 stands for a limit
// that the package leaves to the judge.
type Limits struct {
	Time, BuildTime, ValidationTime       time.Duration
	Memory, BuildMemory, ValidationMemory int64
	Output, Code                          int64

	multiplier float64
	resolution time.Duration
}

// TimeFor returns the least time limit that the format allows if the slowest run
// that must finish in time takes that long.
func (l Limits) TimeFor(slowest time.Duration) time.Duration {
	steps := math.Ceil(float64(slowest) * l.multiplier / float64(l.resolution))
	return time.Duration(max(1, steps)) * l.resolution
}

func (m metadata) validatesWith(word string) bool { return slices.Contains(m.Validation, word) }
func (m metadata) isScored() bool                 { return slices.Contains(m.Type, "scoring") }

func (p *Package) readMetadata() (m metadata, err error) {
	path := p.path("problem.yaml")
	if err := p.readYAML(path, &m); err != nil {
		return m, err
	}
	switch m.Version {
	case "", "legacy", "legacy-icpc":
		p.legacy = true
	case "2025-09", "2025-09-draft", "2023-07", "2023-07-draft", "draft":
		if m.Validation != nil || m.Flags != nil {
			return m, fmt.Errorf("%s: validation and validator_flags are keys of the legacy version; use output_validator/, and output_validator_args in test_group.yaml", path)
		}
		if m.Name.IsZero() || m.UUID == "" {
			p.faultf("%s: name and uuid are required", path)
		}
	default:
		return m, fmt.Errorf("%s: puzzlelab reads the versions legacy and 2025-09, not %q", path, m.Version)
	}
	for _, word := range slices.Concat(m.Type, m.Validation) {
		switch word {
		case "pass-fail", "scoring", "default", "custom", "score":
		case "interactive", "multi-pass", "submit-answer":
			return m, unsupported(path, word+" tasks")
		default:
			return m, fmt.Errorf("%s: %q is unknown; type is pass-fail or scoring, and validation is default or custom", path, word)
		}
	}
	if m.isScored() && slices.Contains(m.Type, "pass-fail") {
		return m, fmt.Errorf("%s: a task is pass-fail or scoring, not both", path)
	}
	if !slices.Contains(m.Languages, "all") {
		p.Languages = m.Languages
	}
	l, multiplier := m.Limits, positive(2)
	if p.legacy {
		multiplier = 5
	}
	p.Constants, p.Limits = m.Constants, Limits{
		Time: l.Time.seconds(), BuildTime: l.BuildTime.seconds(), ValidationTime: l.ValidationTime.seconds(),
		Memory: l.Memory.mebibytes(), BuildMemory: l.BuildMemory.mebibytes(), ValidationMemory: l.ValidationMemory.mebibytes(),
		Output: l.Output.mebibytes(), Code: int64(l.Code * 1024),
		multiplier: float64(cmp.Or(l.Multipliers.Accepted, l.Multiplier, multiplier)),
		resolution: cmp.Or(l.Resolution.seconds(), time.Second),
	}
	return m, nil
}
