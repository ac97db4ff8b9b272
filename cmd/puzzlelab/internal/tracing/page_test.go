//go:build unix

package tracing

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"puzzlelab/puzzles/scene/render"
	"puzzlelab/puzzles/scene/render/browsertest"
)

// open shows the page of a run, and waits until it is at a step.
func open(t testing.TB, b *browsertest.Browser, r run, step int) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "run.html")
	if err := os.WriteFile(path, r.encode(t, render.FormatHTML, step), 0o666); err != nil {
		t.Fatal(err)
	}
	b.Open(path, "")
	b.Expect(text("#counter"), fmt.Sprintf("Step %d of %d", step, r.Len()))
}

func text(selector string) string {
	return fmt.Sprintf("document.querySelector(%q)?.textContent", selector)
}

// withText returns a script for the first element of a class that has some text.
func withText(class, text string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].find(e => e.textContent.includes(%q))", "."+class, text)
}

func TestPage(t *testing.T) {
	b := browsertest.Start(t)
	b.Resize(1280, 720)
	caption := func(place, words string) { t.Helper(); b.Expect(text("#caption"), place+"\u00a0 "+words) }
	click := func(id string) { b.Click(fmt.Sprintf("document.getElementById(%q)", id)) }

	open(t, b, recordExample(t, "fib"), 2)
	caption("fib.go:25", "calls fib")
	click("next")
	caption("fib.go:5", "call fib(n = 5)")
	b.Press("ArrowLeft")
	click("over")
	caption("fib.go:25", `prints "5\n"`)
	b.Expect(text("#output"), "5\n")
	b.Press("ArrowUp")
	caption("fib.go:25", "calls fib")
	b.Expect(text("#output"), "")

	b.Click(withText("line", "return known[n]"))
	caption("fib.go:21", "returns 1 (read known[2] = 1)")
	b.Press("n")
	caption("fib.go:21", "returns 2 (read known[3] = 2)")
	b.Click(withText("line", "return fib(n-1)"))
	b.Expect(text("#caption"), "Line 9 does not run again.")

	b.Click(withText("call", "fib(4) = 3"))
	caption("fib.go:5", "call fib(n = 4)")
	b.Expect(text("#frames"), "mainfibn5fibn4")
	click("out")
	b.Expect(text("#frames"), "mainfibn5")
	b.Expect(`document.querySelectorAll("#calls mark").length`, "12")
	b.ExpectQuiet()

	t.Log("a table marks its cells, and is the same going back")
	open(t, b, recordExample(t, "knapsack"), 96)
	table := `[...document.querySelectorAll("#objects .cell")].slice(8).map(c => c.textContent + ({read: "r", written: "w"}[c.classList[1]] ?? "")).join("")`
	const want = "00000000" + "01111111" + "0r1145r555" + "01145w000" + "00000000"
	b.Expect(table, want)
	b.Press("End")
	b.Eval("go(95)")
	b.Expect(table, want)

	t.Log("the user's text stays text")
	const markup = `</script><img src=x onerror="document.title='ran'">{{data}}`
	r := record(t, "<b>.go", program("func f(v string) string { return v }\nfunc main() {\nm := map[string]any{`"+markup+"`: struct{ a, b string `<img>` }{}}\nfmt.Println(f(`"+markup+"`), len(m))\n}"))
	open(t, b, r, r.Len())
	b.Expect(text("#output"), markup+" 1\n")
	b.Expect(text("#file"), "<b>.go")
	b.Expect(`document.title + document.images.length + document.scripts.length`, "run02")

	t.Log("the examples fit a laptop and a phone")
	for _, ex := range examples {
		open(t, b, recordExample(t, ex.name), ex.step)
		for _, screen := range [][2]int{{1280, 720}, {390, 844}} {
			b.Resize(screen[0], screen[1])
			b.Expect(`innerWidth`, fmt.Sprint(screen[0]))
			b.Expect(`[document.documentElement, element("memory")].every(e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight)`, "true")
			b.Screenshot(fmt.Sprint(ex.name, "-", screen[0]))
		}
	}
}

// BenchmarkPage times one step, with its layout, on the page of BenchmarkTable.
func BenchmarkPage(b *testing.B) {
	browser, r := browsertest.Start(b), recordExample(b, "table")
	browser.Resize(1280, 720)
	open(b, browser, r, r.Len()/2)
	for _, move := range [][2]string{{"step", "at + 1"}, {"end to end", "at ? 0 : Infinity"}} {
		b.Run(move[0], func(b *testing.B) {
			used := browser.CPUTime(func() {
				for b.Loop() {
					browser.Eval("go(" + move[1] + "); document.body.offsetHeight")
				}
			})
			b.ReportMetric(used.Seconds()*1000/float64(b.N), "cpu-ms/op")
		})
	}
}
