package session

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

const soakNames = 12

// goodCell returns a cell that changes the state, often by way of older cells.
func goodCell(r *rand.Rand) string {
	a, b, n := r.IntN(soakNames), r.IntN(soakNames), r.IntN(1000)
	forms := []string{
		"v%[1]d := v%[2]d%%1000 + %[3]d",
		"v%[1]d += f%[2]d(%[3]d) %% 1000",
		"func f%[1]d(n int) int { return n*%[3]d + v%[2]d }",
		"c%[1]d = adder(%[3]d + v%[2]d)",
		"v%[1]d = c%[2]d(%[3]d) %% 1000",
		"seen[%[1]d] = append(seen[%[1]d], v%[2]d+%[3]d)",
		"func (b *Box) Put(n int) { b.Sum += n + %[3]d + %[1]d - %[2]d }",
		"for i := range %[1]d { box.Put(i + v%[2]d - %[3]d) }",
	}
	return fmt.Sprintf(forms[r.IntN(len(forms))], a, b, n)
}

// badCell returns a cell that fails before it has changed anything.
func badCell(r *rand.Rand) string {
	forms := []string{
		"v%d := nowhere",
		"v%d = 1; var s string = 2",
		"func f%d(n int) int { return \"text\" }",
		"func (b *Box) Put(n int) { b.Missing = %d }",
		"v%d := 1 +* )",
		"v%d = []int{}[len(seen)]",
		"v%d := func() int { panic(\"no\") }()",
		"var none map[int]int; none[%d] = 1",
		"os.Exit(%d)",
		"log.Fatal(%d)",
		"v%d = <-make(chan int)",
		"v%d = len(make([]int, 1<<40))",
		"for { fmt.Println(strings.Repeat(\"x\", 500), %d) }",
		":type nowhere%d",
	}
	return fmt.Sprintf(forms[r.IntN(len(forms))], r.IntN(soakNames))
}

func TestSoak(t *testing.T) {
	skipIfShort(t)
	setup := `type Box struct{ Sum int }
func (b *Box) Put(n int) { b.Sum += n }
func adder(sum int) func(int) int { return func(n int) int { sum += n; return sum } }
box, seen := &Box{}, map[int][]int{}
`
	state := "fmt.Println(box.Sum, seen"
	for i := range soakNames {
		setup += fmt.Sprintf("v%[1]d, c%[1]d := %[1]d, adder(%[1]d)\nfunc f%[1]d(n int) int { return n }\n", i)
		state += fmt.Sprintf(", v%[1]d, f%[1]d(1), c%[1]d(0)", i)
	}
	state += ")"

	mixed, clean := newUser(t, Options{OutputLimit: 16 << 10}), newUser(t, Options{})
	mixed.must(setup)
	clean.must(setup)
	r := rand.New(rand.NewPCG(4, 2000))
	for i := range 2000 {
		switch {
		case i == 150:
			mixed.fails(crashingCell, "concurrent map")
		case i == 100:
			mixed.fails("func down(n int) int { return down(n+1) + 1 }; v0 = down(0)", "overflow")
		case i == 700:
			mixed.kill()
		case i%100 == 25:
			mixed.interrupt(`fmt.Println("ready"); for {}`)
		case r.IntN(3) == 0:
			mixed.fails(badCell(r))
		default:
			src := goodCell(r)
			mixed.must(src)
			clean.must(src)
		}
		if i%250 == 249 {
			if got, want := mixed.must(state).stdout, clean.must(state).stdout; got != want {
				t.Fatalf("after %d cells the state is\n%swant\n%s", i+1, got, want)
			}
		}
	}
}
