package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
	"unicode/utf8"
)

func reader(src io.Reader) *Reader {
	return NewReader(context.Background(), "f", src)
}

// numbers reads to the first error, which for good text is its end.
func numbers(src io.Reader) (values []int, places []Pos, err error) {
	r := reader(src)
	for {
		n, ok := r.Int()
		if !ok {
			return values, places, r.Expected("more")
		}
		values, places = append(values, n), append(places, r.Pos())
	}
}

func inUTF16(text string, bigEndian bool) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

// Texts are written with known numbers at known places, long enough to cross
// buffers, and read in large and small pieces.
func TestAnyLayout(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	rng := rand.New(rand.NewPCG(1, 1))
	separators := []string{" ", " ", " ", " ", "\t", ",", ";", ", ", "  ", "\u00a0", "\u202f", "\n", "\r\n", "\r ", " \n\n"}
	for round := range 200 {
		var text strings.Builder
		var want []int
		var wantPlaces []Pos
		at := Pos{1, 1}
		write := func(s string) {
			text.WriteString(s)
			s = strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
			if i := strings.LastIndex(s, "\n"); i >= 0 {
				at, s = Pos{at.Line + strings.Count(s, "\n"), 1}, s[i+1:]
			}
			at.Col += utf8.RuneCountInString(s)
		}
		write([]string{"", "ulaz\n", "\n Date de intrare: râma, ș\r\n\r\n"}[rng.IntN(3)])
		for i := range 1 + rng.IntN([]int{5, 2000, 2000, 30000}[round%4]) {
			if i > 0 {
				write(separators[rng.IntN(len(separators))])
			}
			n := (rng.Int() >> rng.IntN(63)) * (1 - rng.IntN(20)/19*2)
			want, wantPlaces = append(want, n), append(wantPlaces, at)
			write(fmt.Sprintf("%0*d", rng.IntN(5), n))
		}
		wantErr := fmt.Sprintf("f:%d:%d: the input ends too soon: expected more", at.Line, at.Col)
		write([]string{"", "\n", "\x1a", "\r\n\x1a\x1a\r\n"}[rng.IntN(4)])
		s := text.String()
		data := []string{s, s, "\ufeff" + s, inUTF16("\ufeff"+s, false), inUTF16("\ufeff"+s, true), inUTF16(s, false), inUTF16(s, true)}[rng.IntN(7)]
		var src io.Reader = strings.NewReader(data)
		if round%4 == 1 {
			src = iotest.OneByteReader(src)
		}
		got, places, err := numbers(src)
		if !slices.Equal(got, want) || !slices.Equal(places, wantPlaces) || err.Error() != wantErr {
			t.Fatalf("round %d, %.80q: read %d of %d numbers, then %v; want %s", round, data, len(got), len(want), err, wantErr)
		}
	}
}

func TestBadNumbers(t *testing.T) {
	const more = " 1 2 3 4 5"
	for text, want := range map[string]string{
		"":                                 "f:1:1: the input is empty: expected more",
		" \n\n":                            "f:1:1: the input is empty: expected more",
		"1 2x" + more:                      `f:1:3: expected more, found "2x"`,
		"1 2:" + more:                      `f:1:3: expected more, found "2:"`,
		"1 /2" + more:                      `f:1:3: expected more, found "/2"`,
		"1 1e3" + more:                     `f:1:3: expected more, found "1e3"`,
		"1 -" + more:                       `f:1:3: expected more, found "-"`,
		"1\u00a0２３" + more:                 `f:1:3: expected more, found "２３"`,
		"1\xa02\xff" + more:                `f:1:3: expected more, found "2\xff"`,
		"1 99999999999999999999" + more:    "f:1:3: more has too many digits",
		"1 " + strings.Repeat("9", 99):     "f:1:3: more has too many digits",
		"1 " + strings.Repeat("x", 99):     `f:1:3: expected more, found "` + strings.Repeat("x", 40) + `..."`,
		"Test 1\n2":                        `f:1:1: expected more, found "Test"`,
		"ulaz\nizlaz\n2":                   `f:2:1: expected more, found "izlaz"`,
		"1\nizlaz\n2":                      `f:2:1: expected more, found "izlaz"`,
		"1\n\x1a\n2":                       "f:2:1: Ctrl-Z before the end of the input",
		"PK\x03\x04\n1":                    "f:1:1: expected more, found binary data",
		"1 \x1b[2J":                        "f:1:3: expected more, found binary data",
		strings.Repeat("a", 5000) + "\n1 ": `f:1:1: expected more, found "` + strings.Repeat("a", 40) + `..."`,
	} {
		if _, _, err := numbers(strings.NewReader(text)); err.Error() != want {
			t.Errorf("%.50q:\n got %v\nwant %s", text, err, want)
		}
	}
}

type endless byte

func (b endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(b)
	}
	return len(p), nil
}

func TestEndlessStreamsAreRefused(t *testing.T) {
	for _, b := range []endless{0, '\n', '0', 'y', ctrlZ} {
		if _, _, err := numbers(b); !errors.As(err, new(*Error)) || strings.Contains(err.Error(), "empty") {
			t.Errorf("%q: got %v", byte(b), err)
		}
	}
}

func TestFailedReadIsNotAShortInput(t *testing.T) {
	for _, text := range []string{"", "1", "1 2 34"} {
		values, _, err := numbers(io.MultiReader(strings.NewReader(text), iotest.ErrReader(fs.ErrPermission)))
		if err.Error() != "f: permission denied" || slices.Contains(values, 34) {
			t.Errorf("%q: got %v, %v", text, values, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := NewReader(ctx, "f", strings.NewReader("1")).End("it"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	if _, err := Load(t.Context(), "no-such.in", func(*Reader) (int, error) { return 0, nil }); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a missing file", err)
	}
}

func TestGrid(t *testing.T) {
	const good = "[0 1 2 2 1 0 0 0 1]"
	for text, want := range map[string]string{
		"012\n210\n001\n":               good,
		"ulaz\r0 1 2\r\r2,1,0\r001\x1a": good,
		"...\n210\n001":                 "f:3:4: the input ends too soon: expected row 3 of 3 (the first line has no digit, so it counts as a title)",
		"012210001":                     good,
		"012 210\n001":                  good,
		"01\n2\n21\n0\n00\n1":           good,
		"012\n21\n001\n":                "f:2:3: row 2 has only 2 of 3 cells",
		"012\n21\n0001\n":               "f:2:3: row 2 has only 2 of 3 cells",
		"012\n2100\n01\n":               "f:2:4: row 2 has more than 3 cells",
		"012\n210\n00":                  "f:3:3: row 3 has only 2 of 3 cells",
		"012\n210\n":                    "f:2:4: the input ends too soon: expected row 3 of 3",
		"012\n210\n001\n0":              "f:4:1: too many rows: the board has 3",
		"01221000":                      "f:1:7: row 3 has only 2 of 3 cells",
		"0122100010":                    "f:1:10: too many cells: the board has 3 rows of 3",
		"012\n2\u00a030\n001":           `f:2:3: expected 0, 1 or 2, found "3"`,
		"012\n210\n001\nizlaz":          `f:4:1: expected 0, 1 or 2, found "i"`,
		"012\n210\n001\x1a1":            "f:3:4: Ctrl-Z before the end of the input",
	} {
		cells, err := reader(strings.NewReader(text)).Grid(3, 3, 2)
		var values []int
		for _, c := range cells {
			values = append(values, c.Value)
		}
		if got := fmt.Sprint(values); got != want && fmt.Sprint(err) != want {
			t.Errorf("%q: got %s, %v, want %s", text, got, err, want)
		}
	}
}

// One byte at a time, the reader never takes its fast path, and refills its
// buffer everywhere.
func FuzzPiecesDoNotMatter(f *testing.F) {
	f.Add("ulaz\r\n12 345,6789;0000001 22\t1234567 12345678\r\n")
	f.Add("\xff\xfe1\x00 \x002\x00")
	f.Add("012\n2\u00a010\n001\x1a")
	f.Fuzz(func(t *testing.T, text string) {
		read := func(wrap func(io.Reader) io.Reader) string {
			return fmt.Sprint(numbers(wrap(strings.NewReader(text)))) + fmt.Sprint(reader(wrap(strings.NewReader(text))).Grid(3, 3, 2))
		}
		if whole, pieces := read(iotest.DataErrReader), read(iotest.OneByteReader); whole != pieces {
			t.Fatalf("%s\n%s", whole, pieces)
		}
	})
}
