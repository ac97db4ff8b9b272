//go:build unix

package render_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlelab/examples"
	"puzzlelab/puzzles"
	"puzzlelab/puzzles/joc10"
	"puzzlelab/puzzles/scene/render"
	"puzzlelab/puzzles/scene/render/browsertest"
)

func TestPageInChromium(t *testing.T) {
	b := browsertest.Start(t)
	path := filepath.Join(t.TempDir(), "walk.html")
	film := must(render.Record(t.Context(), walk(8, markup), 100))
	if err := os.WriteFile(path, must(film.HTML(t.Context(), markup)), 0o666); err != nil {
		t.Fatal(err)
	}
	b.Open(path, "2")
	// The slider, the counter and the number on the disc must all agree.
	at := func(step int) {
		t.Helper()
		b.Expect(`[slider.value, counter.textContent, document.querySelector("svg text[font-weight]").textContent].join()`,
			fmt.Sprintf("%d,Step %[1]d of 8,%[1]d", step))
	}
	at(2)
	for _, move := range []struct {
		key  string
		step int
	}{{"ArrowRight", 3}, {"ArrowLeft", 2}, {"End", 8}, {"ArrowRight", 8}, {"PageUp", 7}, {"Home", 0}, {"ArrowLeft", 0}} {
		b.Press(move.key)
		at(move.step)
	}
	b.Click("slider")
	at(4)
	b.Press("ArrowRight") // with the slider in focus, still one step
	at(5)
	b.Click("next")
	at(6)
	b.Click("back")
	at(5)
	b.Press(" ")
	at(8)

	shown := render.Inert(markup)
	b.Expect(`caption.textContent`, shown)
	b.Expect(`document.title`, shown)
	b.Expect(`document.querySelectorAll("b").length`, "0")
	b.Expect(`document.querySelector("svg circle").getBoundingClientRect().width > 50 && document.body.scrollHeight <= innerHeight`, "true")
	b.ExpectQuiet()
}

// open shows a film's page on a screen of a size.
func open(t *testing.T, b *browsertest.Browser, film render.Film, width, height int) {
	t.Helper()
	dir := t.TempDir()
	name, path := "page"+filepath.Base(dir), filepath.Join(dir, "page.html")
	if err := os.WriteFile(path, must(film.HTML(t.Context(), name)), 0o666); err != nil {
		t.Fatal(err)
	}
	b.Resize(width, height)
	b.Open(path, "")
	b.Expect(`document.title + document.readyState`, name+"complete")
}

func TestSpacePressesTheFocusedButton(t *testing.T) {
	b := browsertest.Start(t)
	open(t, b, must(render.Record(t.Context(), walk(2, "on"), 100)), 1280, 720)
	for _, c := range []struct{ button, want string }{{"next", "1"}, {"next", "2"}, {"next", "2"}, {"back", "1"}, {"back", "0"}, {"back", "0"}} {
		b.Eval(fmt.Sprintf(`document.getElementById(%q).focus()`, c.button))
		b.Press(" ")
		b.Expect(`[slider.value, play.textContent, document.activeElement.id].join()`, c.want+",Play,"+c.button)
	}
}

// faults is a script that visits every step of a page and lists what is wrong.
const faults = `{
	const found = new Set(), need = (ok, what) => ok || found.add(what), small = innerWidth < 500;
	const box = id => document.getElementById(id).getBoundingClientRect();
	const top = box("caption").top;
	for (let step = 0; step <= last; step++) {
		show(step);
		need(caption.scrollHeight <= caption.clientHeight && caption.scrollWidth <= caption.clientWidth, "a caption is cut");
		need(box("caption").top === top, "the picture jumps");
		for (const text of svg.querySelectorAll("text")) {
			need(!small || text.getAttribute("font-size") * text.getScreenCTM().a >= 7.5, "tiny text " + text.textContent);
		}
	}
	need(box("slider").width >= innerWidth / 3, "the slider is short");
	for (const id of ["caption", "play", "back", "slider", "next", "counter"]) {
		need(box(id).left >= 0 && box(id).right <= innerWidth && box(id).bottom <= innerHeight, id + " is off the screen");
	}
	need(small || picture.scrollHeight <= picture.clientHeight && picture.scrollWidth <= picture.clientWidth, "the picture is not whole");
	innerWidth + " " + [...found]
}`

func TestPlayersOnAPhoneAndAProjector(t *testing.T) {
	b := browsertest.Start(t)
	films := map[string]render.Film{"wordy": must(render.Record(t.Context(), walk(3, strings.Repeat("This sentence goes on and on. ", 25)), 100))}
	for _, name := range []string{
		"connect4/sample-2", "connect4/ours-nineteen-moves", "rama/sample-1", "rama/tail-vacates",
		"joc10/sample-1", "joc10/random-04-10x12", "joc10/random-07-40x40",
	} {
		puzzle := must(puzzles.Find(filepath.Dir(name)))
		films[name] = record(t, puzzle.Presets[0], string(must(fs.ReadFile(examples.FS(), name+".in")))).Thin(12)
	}
	rama := must(puzzles.Find("rama"))
	films["rama/large"] = record(t, rama.Presets[0], "50 50  25 2  2  24 20  30 31  3  4 20  2 9  4 15").Thin(12)
	for name, film := range films {
		for _, size := range [][2]int{{390, 844}, {1280, 720}} {
			open(t, b, film, size[0], size[1])
			if got := b.Eval(faults); got != fmt.Sprint(size[0], " ") {
				t.Errorf("%s at %v: %s", name, size, got)
			}
			b.Screenshot(fmt.Sprintf("%d-%s", size[0], strings.ReplaceAll(name, "/", "-")))
		}
	}
}

func TestSVGTextFitsInAWiderFont(t *testing.T) {
	picture := joc10.Sample(1).Draw()
	picture.Caption = strings.Repeat("till it fills its lines, ", 20)
	path := filepath.Join(t.TempDir(), "game.svg")
	if err := os.WriteFile(path, render.SVG(picture), 0o666); err != nil {
		t.Fatal(err)
	}
	b := browsertest.Start(t)
	b.Open(path, "")
	b.Expect(`document.readyState + " " + document.documentElement.tagName`, "complete svg")
	got := b.Eval(`{
		const svg = document.documentElement, texts = [...svg.querySelectorAll("text")];
		svg.setAttribute("font-family", "monospace");
		const clipped = texts.filter(t => t.getBBox().x < 0 || t.getBBox().x + t.getBBox().width > svg.viewBox.baseVal.width);
		(texts.length > 20) + " " + clipped.map(t => t.textContent)
	}`)
	if got != "true " {
		t.Errorf("has text, and what is cut off: %s", got)
	}
}
