//go:build unix

package render_test

import (
	"bufio"
	"context"
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"puzzlelab/examples"
	"puzzlelab/puzzles"
	"puzzlelab/puzzles/joc10"
	"puzzlelab/puzzles/scene/render"
)

// A browser is a tab of headless Chromium, driven over its DevTools pipe.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *bufio.Reader
	id       int
	session  string
	events   []string
}

type object = map[string]any

func startBrowser(t *testing.T) *browser {
	skipIfShort(t)
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("there is no chromium on PATH")
	} else if err != nil {
		t.Fatal(err)
	}
	theirIn, ourOut, err1 := os.Pipe()
	ourIn, theirOut, err2 := os.Pipe()
	if err1 != nil || err2 != nil {
		t.Fatal(err1, err2)
	}
	profile := must(os.MkdirTemp("", "chromium"))
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	cmd := exec.CommandContext(ctx, path, "--headless", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking",
		"--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe", "--user-data-dir="+profile, "about:blank")
	if os.Geteuid() == 0 { // as which Chromium will not start otherwise
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{theirIn, theirOut}, &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = theirIn.Close(), theirOut.Close()
	t.Cleanup(func() {
		cancel()
		_, _, _, _ = cmd.Wait(), ourIn.Close(), ourOut.Close(), os.RemoveAll(profile)
	})
	b := &browser{t: t, commands: ourOut, replies: bufio.NewReader(ourIn)}
	tab := b.call("Target.createTarget", object{"url": "about:blank"})["targetId"]
	b.session = fmt.Sprint(b.call("Target.attachToTarget", object{"targetId": tab, "flatten": true})["sessionId"])
	for _, domain := range []string{"Runtime", "Network", "Log"} {
		b.call(domain+".enable", object{})
	}
	return b
}

func (b *browser) call(method string, params object) object {
	b.t.Helper()
	b.id++
	command := object{"id": b.id, "method": method, "params": params}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	must(b.commands.Write(append(must(json.Marshal(command)), 0)))
	for {
		line, err := b.replies.ReadBytes(0)
		var reply struct {
			ID            int
			Method        string
			Result, Error object
		}
		if err != nil || json.Unmarshal(line[:len(line)-1], &reply) != nil || reply.Error != nil {
			b.t.Fatalf("%s: %s %v", method, line, err)
		}
		if reply.ID == b.id {
			return reply.Result
		}
		b.events = append(b.events, reply.Method)
	}
}

func (b *browser) eval(script string) string {
	return fmt.Sprint(b.call("Runtime.evaluate", object{"expression": script, "returnByValue": true})["result"].(object)["value"])
}

// expect waits for a script to give a value.
func (b *browser) expect(script, want string) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); b.eval(script) != want; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s = %q, want %q", script, b.eval(script), want)
		}
	}
}

func (b *browser) press(key string) {
	for _, event := range []string{"keyDown", "keyUp"} {
		params := object{"type": event, "key": key}
		if code, ok := map[string]int{" ": 32, "Tab": 9}[key]; ok { // the browser itself acts on these
			params["windowsVirtualKeyCode"], params["text"] = code, map[string]string{" ": " "}[key]
		}
		b.call("Input.dispatchKeyEvent", params)
	}
}

// click clicks an element, a share of the way across it.
func (b *browser) click(id string, share float64) {
	var x, y float64
	must(fmt.Sscan(b.eval(fmt.Sprintf(`{ const r = document.getElementById(%q).getBoundingClientRect(); (r.x + r.width*%g) + " " + (r.y + r.height/2) }`, id, share)), &x, &y))
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", object{"type": event, "x": x, "y": y, "button": "left", "clickCount": 1})
	}
}

func TestPageInChromium(t *testing.T) {
	b := startBrowser(t)
	path := filepath.Join(t.TempDir(), "walk.html")
	film := must(render.Record(t.Context(), walk(8, markup), 100))
	if err := os.WriteFile(path, must(film.HTML(t.Context(), markup)), 0o666); err != nil {
		t.Fatal(err)
	}
	b.call("Page.navigate", object{"url": (&url.URL{Scheme: "file", Path: path, Fragment: "2"}).String()})
	// The slider, the counter and the number on the disc must all agree.
	at := func(step int) {
		t.Helper()
		b.expect(`[slider.value, counter.textContent, document.querySelector("svg text[font-weight]").textContent].join()`,
			fmt.Sprintf("%d,Step %[1]d of 8,%[1]d", step))
	}
	at(2)
	for _, move := range []struct {
		key  string
		step int
	}{{"ArrowRight", 3}, {"ArrowLeft", 2}, {"End", 8}, {"ArrowRight", 8}, {"PageUp", 7}, {"Home", 0}, {"ArrowLeft", 0}} {
		b.press(move.key)
		at(move.step)
	}
	b.click("slider", 0.5)
	at(4)
	b.press("ArrowRight") // with the slider in focus, still one step
	at(5)
	b.click("next", 0.5)
	at(6)
	b.click("back", 0.5)
	at(5)
	b.press(" ")
	at(8)

	shown := render.Inert(markup)
	b.expect(`caption.textContent`, shown)
	b.expect(`document.title`, shown)
	b.expect(`document.querySelectorAll("b").length`, "0")
	b.expect(`document.querySelector("svg circle").getBoundingClientRect().width > 50 && document.body.scrollHeight <= innerHeight`, "true")
	events := strings.Join(b.events, " ")
	if strings.Count(events, "Network.requestWillBeSent") != 1 || strings.Contains(events, "Log.entryAdded") {
		t.Errorf("the page asked for another file or logged an error: %s", events)
	}
	if strings.Contains(events, "Runtime.exceptionThrown") {
		t.Error("the page's script threw an exception")
	}
}

// open shows a film's page on a screen of a size.
func (b *browser) open(film render.Film, width, height int) {
	b.t.Helper()
	name := fmt.Sprint("page", b.id)
	path := filepath.Join(b.t.TempDir(), name+".html")
	if err := os.WriteFile(path, must(film.HTML(b.t.Context(), name)), 0o666); err != nil {
		b.t.Fatal(err)
	}
	b.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500})
	b.call("Page.navigate", object{"url": (&url.URL{Scheme: "file", Path: path}).String()})
	b.expect(`document.title + document.readyState`, name+"complete")
}

func TestSpacePressesTheFocusedButton(t *testing.T) {
	b := startBrowser(t)
	b.open(must(render.Record(t.Context(), walk(2, "on"), 100)), 1280, 720)
	for _, c := range []struct{ button, want string }{{"next", "1"}, {"next", "2"}, {"next", "2"}, {"back", "1"}, {"back", "0"}, {"back", "0"}} {
		b.eval(fmt.Sprintf(`document.getElementById(%q).focus()`, c.button))
		b.press(" ")
		b.expect(`[slider.value, play.textContent, document.activeElement.id].join()`, c.want+",Play,"+c.button)
	}
}

var screenshots = flag.String("screenshots", "", "save the players in this `folder`, to look at them")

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
	b := startBrowser(t)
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
			b.open(film, size[0], size[1])
			if got := b.eval(faults); got != fmt.Sprint(size[0], " ") {
				t.Errorf("%s at %v: %s", name, size, got)
			}
			if *screenshots == "" {
				continue
			}
			file := must(base64.StdEncoding.DecodeString(fmt.Sprint(b.call("Page.captureScreenshot", object{})["data"])))
			path := filepath.Join(*screenshots, fmt.Sprintf("%d-%s.png", size[0], strings.ReplaceAll(name, "/", "-")))
			if err := os.WriteFile(path, file, 0o666); err != nil {
				t.Fatal(err)
			}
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
	b := startBrowser(t)
	b.call("Page.navigate", object{"url": (&url.URL{Scheme: "file", Path: path}).String()})
	b.expect(`document.readyState + " " + document.documentElement.tagName`, "complete svg")
	got := b.eval(`{
		const svg = document.documentElement, texts = [...svg.querySelectorAll("text")];
		svg.setAttribute("font-family", "monospace");
		const clipped = texts.filter(t => t.getBBox().x < 0 || t.getBBox().x + t.getBBox().width > svg.viewBox.baseVal.width);
		(texts.length > 20) + " " + clipped.map(t => t.textContent)
	}`)
	if got != "true " {
		t.Errorf("has text, and what is cut off: %s", got)
	}
}
