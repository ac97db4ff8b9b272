package analyze

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"puzzlelab/puzzles/connect4"
)

func newJob(stdout, stderr io.Writer) Job {
	return Job{Rules: connect4.Standard(), Analyzer: &connect4.Analyzer{Threads: 3, Memory: 8 << 20}, Stdout: stdout, Stderr: stderr}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"clean":        "4455\n112233\n",
		"no last end":  "4455\n112233",
		"BOM and CRLF": "\ufeff4455\r\n112233\r\n\x1a",
		"CR":           "4455\r112233\r",
		"UTF-16":       "\xff\xfe" + strings.Join(strings.Split("4455\r\n112233", ""), "\x00") + "\x00",
		"blanks":       "\n\t4455\t18\n \n\u00a0112233\u00a0x\n\n",
		"spreadsheet":  "moves,score\n\"4455\",18\n112233;18\n,\n",
		"numbered":     "id,moves,score\n1,4455,18\n2,\"112233\",18\n",
		"named":        "Name;Score;Moves\n\"a;b\";;4455\nc d;3;112233\n",
		"id after":     "moves\tid\n4455\t1234567\n112233\t77\n",
		"with counts":  "4455 18 1234567 12\n112233 18 4\n",
		"two titles":   "sep=;\nOur games\nid;moves\n1;4455\n2;112233\n",
		"sentence":     "the moves of week one\n4455\n112233\n",
		"comments":     "# week 1\n4455 # a trap\n#2\n112233\n",
	} {
		var out strings.Builder
		bad, err := newJob(&out, &out).Games(t.Context(), "in", iotest.OneByteReader(strings.NewReader(text)))
		if got := out.String(); got != "4455 18\n112233 18\n" || bad != 0 || err != nil {
			t.Errorf("%s: got %q, %d bad, %v", name, got, bad, err)
		}
	}
}

func TestMistakesKeepTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"3345626517\r\n  448\r\n4455": "3345626517 0\nin:2:5: move 3: there is no column 8: the board has 7\n4455 18\n",
		"1111111":                     "in:1:7: move 7: column 1 is full\n",
		"12121212":                    "in:1:7: move 7: the game is over: player 1 has won\n",
		"44é5":                        "in:1:3: move 3: \"é\" is not a column number\n",
		"hello":                       "in:1:1: move 1: \"h\" is not a column number\n",
		"4455\n\x1b[2J":               "4455 18\nin:2:1: move 1: \"\\x1b\" is not a column number\n",
		strings.Repeat("1", 1<<17):    "in:1:1: the line is longer than 65536 bytes\n",
	} {
		var out strings.Builder
		bad, err := newJob(&out, &out).Games(t.Context(), "in", strings.NewReader(text))
		if got := out.String(); got != want || bad != 1 || err != nil {
			t.Errorf("%.20q: got %q, %d bad, %v; want %q", text, got, bad, err, want)
		}
	}
}

func TestOtherLayoutsAreNotMisread(t *testing.T) {
	const (
		notFirst = `put the moves first, as one word, or give the file a title line that calls their column "moves"` + "\n"
		fromZero = "there is no column 0: the board has 7; the file seems to count columns from 0, so add 1 to every move to make them 1 to 7\n"
	)
	for text, want := range map[string]string{
		"44 55 66":                    "in:1:1: the moves must be one word, as in 445566, and come first\n",
		"44 55":                       "in:1:1: the moves must be one word, as in 4455, and come first\n",
		"44 11 22 -3":                 "in:1:1: the moves must be one word, as in 441122, and come first\n",
		"4455\t6677":                  "in:1:1: the moves must be one word, as in 44556677, and come first\n",
		"1,4455":                      "in:1:1: the moves could be 1 or 4455: " + notFirst,
		"10;ana;18;4455":              "in:1:1: the moves could be 10 or 4455: " + notFirst,
		"9 4455":                      `in:1:1: "9" comes before the moves: ` + notFirst,
		"id,moves\n1,\"44 55\"":       "in:2:4: the moves must be one word, as in 4455, and come first\n",
		"id,moves\n1,448\n2":          "in:2:5: move 3: there is no column 8: the board has 7\nin:3:1: column 2 is called moves in the title, but is empty here\n",
		"4455 6\n4455 7":              "in:1: note: 6 was taken for a score, and is not the right one; if it is more moves, write them all as one word\n4455 18\n4455 18\n",
		"moves,score\n-,points\n4455": "in:2:1: " + errMayBeUnits.Error() + "\n4455 18\n",
		"id;moves\n-;-\n1;4455":       "in:2:3: " + errMayBeUnits.Error() + "\n4455 18\n",
		"32164625 11 7 # 123":         "32164625 11\n",
		"3344\n3344\n3305\n110022":    "in:3:3: move 3: " + fromZero,
		"3344\n1100":                  "in:2:3: move 3: " + fromZero,
		"4455\n4405\n4455":            "4455 18\nin:2:3: move 3: there is no column 0: the board has 7\n4455 18\n",
		"4405\n776655":                "in:1:3: move 3: there is no column 0: the board has 7\n776655 18\n",
	} {
		var out strings.Builder
		job := newJob(&out, &out)
		job.Analyzer.Threads = 1
		_, err := job.Games(t.Context(), "in", strings.NewReader(text+"\n"))
		if got := out.String(); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestTheEmptyBoardMayFollowATitle(t *testing.T) {
	for _, line := range []string{"-", "-,0", "-,draw", "- # no moves"} {
		var out strings.Builder
		job := newJob(&out, &out)
		job.Rules.Rows, job.Rules.Cols = 4, 4
		_, err := job.Games(t.Context(), "in", strings.NewReader("moves,score\n"+line+"\n"))
		if got := out.String(); got != "- 0\n" || err != nil {
			t.Errorf("%q: got %q, %v", line, got, err)
		}
	}
}

func TestALateZeroWithdrawsTheAnswers(t *testing.T) {
	var out strings.Builder
	bad, err := newJob(&out, &out).Games(t.Context(), "in", iotest.OneByteReader(strings.NewReader("4455\n1100\n4455\n")))
	if got := out.String(); !strings.HasSuffix(got, "1 to 7, and ignore the answers above\n") || bad != 1 || err != nil {
		t.Errorf("got %q, %d bad, %v", got, bad, err)
	}
}

func TestAnswersOneQuestionAtATime(t *testing.T) {
	questions, ask := io.Pipe()
	hear, answers := io.Pipe()
	done := make(chan error, 2)
	giveUp := time.AfterFunc(time.Minute, func() {
		done <- errors.Join(errors.New("no answer came"), questions.Close(), answers.Close())
	})
	defer giveUp.Stop()
	go func() {
		_, err := newJob(answers, answers).Games(t.Context(), "in", questions)
		done <- err
	}()
	lines := bufio.NewScanner(hear)
	for _, want := range []string{"4455 18", "112233 18", "44556 -18"} {
		moves, _, _ := strings.Cut(want, " ")
		if _, err := io.WriteString(ask, moves+"\n"); err != nil || !lines.Scan() || lines.Text() != want {
			t.Fatalf("got %q, %v; want %q", lines.Text(), err, want)
		}
	}
	if err := errors.Join(ask.Close(), <-done); err != nil {
		t.Error(err)
	}
}

func TestFailedWriteIsAnError(t *testing.T) {
	hear, answers := io.Pipe()
	if err := hear.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := newJob(answers, io.Discard).Games(t.Context(), "in", strings.NewReader("4455\n")); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestProgressIsWipedBeforeTheAnswer(t *testing.T) {
	const line = "10 min, column 2: score from -1 to 4 after 1.5 million positions"
	for terminal, want := range map[bool]string{true: line + "\r" + strings.Repeat(" ", len(line)) + "\r- 1\n", false: "- 1\n"} {
		var screen strings.Builder
		job := newJob(&screen, &screen)
		job.Terminal = terminal
		out := job.newOutput()
		place := out.reserve(game{moves: noMoves, board: connect4.Empty()})
		out.queue[0].asked = time.Now().Add(-10 * time.Minute)
		job.Analyzer.Progress(connect4.Progress{Board: connect4.Empty(), Positions: 1_500_000, Col: 2, AtLeast: -1, AtMost: 4})
		out.complete(place, "1", nil)
		if err := out.close(); err != nil || screen.String() != want {
			t.Errorf("got %q, %v; want %q", screen.String(), err, want)
		}
	}
}
