package main

import "testing"

func TestSizeFlag(t *testing.T) {
	var got int64
	flag := sizeFlag{bytes: &got, least: 1}
	for text, want := range map[string]int64{
		"2GiB": 2 << 30, "512m": 512 << 20, "1.5 GB": 3 << 29, "1000": 1000, "1025 Bytes": 1025, " 3  kib": 3 << 10, "1e3b": 1000, "1T": 1 << 40,
	} {
		if err := flag.Set(text); err != nil || got != want {
			t.Errorf("%q reads as %d, %v; want %d", text, got, err, want)
		}
		// kernel install and run --watch pass the flag on as it is written here.
		written := flag.String()
		if err := flag.Set(written); err != nil || got != want {
			t.Errorf("%q is written as %q, which reads as %d, %v", text, written, got, err)
		}
	}
	for _, text := range []string{"", "G", "-1M", "2X", "NaN", "Inf G", "1e99", "1 2", "0", "bytes"} {
		if err := flag.Set(text); err == nil {
			t.Errorf("%q reads as %d, want an error", text, got)
		}
	}
}
