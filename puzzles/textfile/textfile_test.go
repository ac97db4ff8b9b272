package textfile

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"":                               "",
		"a":                              "a",
		"\xef\xbb\xbf":                   "",
		"\xef\xbb\xbfș\r\n\r\nb\rc":      "ș\n\nb\nc",
		"\xff\xfe\x19\x02\r\x00\n\x00":   "ș\n",
		"\xfe\xff\x02\x19\x00\n\x00\x1a": "ș\n",
		"\xff\xfe":                       "",
		"a\x00b\x00":                     "ab",
		"\x00a\x00b":                     "ab",
		"a\r\n\x1a\r\n":                  "a\n",
		"a\x1ab \n":                      "a\x1ab \n",
		"caf\xe9":                        "caf\xe9",
	} {
		if got := string(Decode([]byte(data))); got != want {
			t.Errorf("%q: got %q, want %q", data, got, want)
		}
	}
}

// typed gives one line, and fails the test if it is asked for the next.
type typed struct {
	t    *testing.T
	line string
}

func (r *typed) Read(p []byte) (int, error) {
	if r.line == "" {
		r.t.Fatal("the reader waits for a line that has not been typed")
	}
	n := copy(p, r.line)
	r.line = r.line[n:]
	return n, nil
}

func TestShortLineIsNotHeldUp(t *testing.T) {
	got := make([]byte, 10)
	if n, err := NewReader(&typed{t, "4\n"}).Read(got); string(got[:n]) != "4\n" || err != nil {
		t.Errorf("got %q, %v", got[:n], err)
	}
}

func TestErrorsBeginWithThePath(t *testing.T) {
	_, err := ReadFile("no-such.txt")
	if !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), "no-such.txt: ") || strings.Count(err.Error(), "no-such") != 1 {
		t.Errorf("got %v", err)
	}
}
