package wire

import "testing"

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{"2GiB": 2 << 30, "512m": 512 << 20, "1.5 GB": 3 << 29, "1000": 1000} {
		got, err := ParseSize(text)
		back, _ := ParseSize(FormatSize(got))
		if err != nil || got != want || back != want {
			t.Errorf("ParseSize(%q) = %d, %v, and %d after formatting; want %d", text, got, err, back, want)
		}
	}
	for _, text := range []string{"", "G", "-1M", "2X", "NaN", "1e99", "1 2"} {
		if got, err := ParseSize(text); err == nil {
			t.Errorf("ParseSize(%q) = %d, want an error", text, got)
		}
	}
}
