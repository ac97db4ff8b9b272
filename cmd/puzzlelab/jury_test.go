package main

import (
	"testing"

	"github.com/spf13/pflag"
)

func TestLimitFlags(t *testing.T) {
	check := func(value pflag.Value, tests map[string]string) {
		for text, want := range tests {
			got := ""
			if value.Set(text) == nil {
				got = value.String()
			}
			if got != want {
				t.Errorf("%q reads as %q, want %q", text, got, want)
			}
		}
	}
	check(new(timeFlag), map[string]string{"75ms": "75ms", "0.075": "75ms", "2": "2s", "0": "", "-1s": "", "soon": "", "": ""})
	check(new(memoryFlag), map[string]string{
		"6144KB": "6MB", "64": "64MB", "64m": "64MB", "1.5GiB": "1536MB", "100 kb": "100KB",
		"0": "", "-1": "", "1XB": "", "100B": "", "NaN": "", "Inf": "", "1e30": "", "MB": "", "": "",
	})
}
