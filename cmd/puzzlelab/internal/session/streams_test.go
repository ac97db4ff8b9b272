package session

import (
	"fmt"
	"strings"
	"testing"
)

func TestEventsKeepTheirOrder(t *testing.T) {
	u := newUser(t, Options{})
	var got, want strings.Builder
	result := u.Run(t.Context(), Cell{Source: `log.SetFlags(0)
var raw io.Writer = os.Stdout
for i := range 200 {
	fmt.Print("a")
	fmt.Fprint(os.Stderr, "b")
	raw.Write([]byte("c"))
	log.Print("d")
	lab.Show(i)
	print("e")
}
7`}, Client{Emit: func(e Event) {
		for _, r := range e.Text + e.Display.Bundle.Text {
			fmt.Fprintf(&got, "%d%c", e.Kind, r)
		}
	}})
	add := func(k Kind, text string) {
		for _, r := range text {
			fmt.Fprintf(&want, "%d%c", k, r)
		}
	}
	for i := range 200 {
		add(Stdout, "a")
		add(Stderr, "b")
		add(Stdout, "c")
		add(Stderr, "d\n")
		add(Display, fmt.Sprint(i))
		add(Stderr, "e")
	}
	add(Value, "7")
	if result.Err != nil || got.String() != want.String() {
		t.Errorf("error %v; kinds and text:\n%.200q\nwant\n%.200q", result.Err, &got, &want)
	}
}

func TestSeveralValues(t *testing.T) {
	u := newUser(t, Options{})
	u.want(`func two() (int, bool) { return 0, true }; two()`, "0, true")
	u.holds(u.must(`func part() (int, error) { return 3, io.EOF }; part()`).stdout, "3\n", "EOF")
	if got := u.must(`connect4.Load("typo")`).stdout; strings.Count(got, "\n") != 1 || !strings.Contains(got, "typo: no such") {
		t.Errorf("a failed Load shows %q, want only its error", got)
	}
}

func TestManyPrintsArriveWhole(t *testing.T) {
	var want strings.Builder
	for i := range 20000 {
		fmt.Fprintln(&want, i)
	}
	if got := newUser(t, Options{}).must("for i := range 20000 { fmt.Println(i) }").stdout; got != want.String() {
		t.Errorf("got %d bytes, want %d", len(got), want.Len())
	}
}

func TestInputIsAskedForOnDemand(t *testing.T) {
	u := newUser(t, Options{})
	u.must("sc := bufio.NewScanner(os.Stdin); time.Sleep(50 * time.Millisecond)")
	if u.asked != 0 {
		t.Error("input was asked for by a cell that read none")
	}
	u.interrupt(`fmt.Println("ready"); sc.Scan()`)
	u.lines, u.asked = []string{"one\n", "two\n", "", "three\n", "unread\n"}, 0
	u.want("sc.Scan(); fmt.Println(sc.Text())", "one")
	u.want("all, _ := io.ReadAll(os.Stdin); fmt.Printf(\"%q\", all)", `"two\n"`)
	u.want("var word string; fmt.Scanln(&word); fmt.Print(word)", "three")
	if u.asked != 4 {
		t.Errorf("input was asked for %d times, want 4", u.asked)
	}
}

func TestCompiledCodeReadsStdin(t *testing.T) {
	u := newUser(t, Options{})
	board := u.must("fmt.Println(connect4.Sample(2).String())").stdout
	for range 2 { // the end of one cell's input is not the end of the next one's
		u.lines = append(strings.SplitAfter(strings.TrimSpace(board), "\n"), "")
		u.want("fmt.Print(lab.Must(connect4.Read(os.Stdin)).String())", strings.TrimSpace(board))
	}
}
