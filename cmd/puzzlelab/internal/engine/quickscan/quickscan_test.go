package quickscan

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAgreesWithFmt(t *testing.T) {
	pieces := strings.Split("0|7|-|+|12|010|0x1f|1_0|2147483648|99999999999999999999|a|ț|\u00a0|\v|\x00|.| | | | |\n|\n|\r\n|\r|\t", "|")
	r := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		var text strings.Builder
		for range r.IntN(14) {
			text.WriteString(pieces[r.IntN(len(pieces))])
		}
		order := r.Perm(5)
		read := func(fscan func(io.Reader, ...any) (int, error)) string {
			in := bufio.NewReaderSize(strings.NewReader(text.String()), 16)
			_, _ = in.Peek(1) // fills the buffer
			var (
				a int
				b int64
				c int32
				d string
				e float64
			)
			all := []any{&a, &b, &c, &d, &e}
			n, err := fscan(in, all[order[0]], all[order[1]], all[order[2]])
			rest, _ := io.ReadAll(in)
			return fmt.Sprintf("%v %v %v %q %v; %v %v; %q", a, b, c, d, e, n, err, rest)
		}
		if got, want := read(Fscan), read(fmt.Fscan); got != want {
			t.Fatalf("%q in the order %v: got %s, want %s", &text, order, got, want)
		}
	}
}
