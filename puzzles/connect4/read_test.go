package connect4_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"puzzlelab/puzzles/connect4"
)

func TestParseInvertsString(t *testing.T) {
	seen := map[connect4.Board]bool{}
	for seed := range 500 {
		r, b := connect4.Standard(), connect4.Random(seed)
		seen[b] = true
		if seed%2 == 1 {
			[]func(*connect4.Rules, *rand.Rand){small, large}[seed/2%2](&r, rand.New(rand.NewPCG(uint64(seed), 6)))
			var err error
			b, err = r.Random(seed)
			if err != nil {
				t.Fatal(err)
			}
		}
		if got := parsed(t, r, b.String()); got != b {
			t.Fatalf("seed %d: read\n%v\nas\n%v", seed, b, got)
		}
	}
	if len(seen) < 400 {
		t.Errorf("500 seeds gave only %d boards", len(seen))
	}
}

func TestLayoutsReadTheSame(t *testing.T) {
	want := connect4.Sample(2)
	text := want.String()
	for _, layout := range []string{
		text + "\n",
		"\ufeffulaz\r\n\r\n" + strings.ReplaceAll(text, "\n", "\r\n") + "\x1a",
		strings.Join(strings.Split(text, ""), " "),
		strings.ReplaceAll(text, "\n", ""),
	} {
		if got, err := connect4.Read(strings.NewReader(layout)); err != nil || got != want {
			t.Errorf("%q gave %v and\n%v", layout, err, got)
		}
	}
}

func TestLoadNamesTheMistake(t *testing.T) {
	path := filepath.Join(t.TempDir(), "board.in")
	for rows, want := range map[string]string{
		"0000000 0000000 0000100 0000000 0000100 0000200": ":3:5: disc floats above an empty cell",
		"0000000 0000000 0000000 0000000 0000000 0222210": ":6:2: player 2 has already won, with 4 in a row",
		"0000000 0000000 0001000 0012000 0121000 1222000": ":3:4: player 1 has already won, with 4 in a diagonal",
		"0000000 0000000 0000000 0000000 0000000 0030000": ":6:3: ",
		"0000000 0000000 0000000 0000000 000000 0000000":  ":5:7: ",
		"0000000 0000000 0000000 0000000 0000000":         "row 6",
	} {
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(rows, " ", "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := connect4.Load(path); err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(connect4.Sample(1).String(), uint8(5), uint8(6))
	f.Add("\xff\xfe0\x001\x00", uint8(0), uint8(1))
	f.Add("ulaz\n0 0;0\n1,2,1", uint8(1), uint8(2))
	placed := regexp.MustCompile(`^input:\d+:\d+: `)
	f.Fuzz(func(t *testing.T, text string, rows, cols uint8) {
		r := connect4.Standard()
		r.Rows, r.Cols = 1+int(rows)%connect4.MaxSize, 1+int(cols)%connect4.MaxSize
		r.Connect, r.MaxPositions = min(4, max(r.Rows, r.Cols)), 1000
		b, err := r.Parse(text)
		if err != nil {
			if !placed.MatchString(err.Error()) {
				t.Fatalf("error has no place: %v", err)
			}
			return
		}
		if again := parsed(t, r, b.String()); again != b {
			t.Fatalf("read\n%v\nas\n%v", b, again)
		}
		s, err := r.Solve(b)
		if errors.Is(err, connect4.ErrNoWin) || errors.Is(err, connect4.ErrLimit) {
			return
		}
		if end, playErr := b.Play(s.String()); err != nil || playErr != nil || end.Winner() != connect4.Player1 {
			t.Fatalf("%v does not win (%v, %v) on\n%v", s, err, playErr, b)
		}
	})
}
