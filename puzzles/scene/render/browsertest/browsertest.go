//go:build unix

// Package browsertest drives headless Chromium, for the tests of our web pages.
package browsertest

import (
	"bufio"
	"context"
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

var screenshots = flag.String("screenshots", "", "save the pages in this `folder`, to look at them")

// A Browser is a tab of Chromium, driven over its DevTools pipe.
type Browser struct {
	t        testing.TB
	commands *os.File
	replies  *bufio.Reader
	id       int
	session  string
	events   []string
}

type object = map[string]any

// Start starts a browser that can reach no host, and ends with the test. It skips the
// test under -short, or outside CI if there is no chromium.
func Start(t testing.TB) *Browser {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("there is no chromium on PATH")
	}
	b := &Browser{t: t}
	b.check(err)
	theirIn, ourOut, err := os.Pipe()
	b.check(err)
	ourIn, theirOut, err := os.Pipe()
	b.check(err)
	profile, err := os.MkdirTemp("", "chromium")
	b.check(err)
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, path, "--headless", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking",
		"--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe", "--user-data-dir="+profile, "about:blank")
	if os.Geteuid() == 0 { // as which Chromium will not start otherwise
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{theirIn, theirOut}, &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	b.check(cmd.Start())
	_, _ = theirIn.Close(), theirOut.Close()
	t.Cleanup(func() {
		cancel()
		_, _, _, _ = cmd.Wait(), ourIn.Close(), ourOut.Close(), os.RemoveAll(profile)
	})
	b.commands, b.replies = ourOut, bufio.NewReader(ourIn)
	tab := b.call("Target.createTarget", object{"url": "about:blank"})["targetId"]
	b.session = fmt.Sprint(b.call("Target.attachToTarget", object{"targetId": tab, "flatten": true})["sessionId"])
	for _, domain := range []string{"Runtime", "Network", "Log"} {
		b.call(domain+".enable", object{})
	}
	return b
}

func (b *Browser) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *Browser) call(method string, params object) object {
	b.t.Helper()
	b.id++
	command := object{"id": b.id, "method": method, "params": params}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	message, err := json.Marshal(command)
	b.check(err)
	_, err = b.commands.Write(append(message, 0))
	b.check(err)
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

// Resize sets the size of the screen. A narrow one is a phone's.
func (b *Browser) Resize(width, height int) {
	b.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500})
}

// Open begins to load a file. The fragment is what follows # in its address.
func (b *Browser) Open(path, fragment string) {
	b.call("Page.navigate", object{"url": (&url.URL{Scheme: "file", Path: path, Fragment: fragment}).String()})
}

// Eval returns the value of a script, or the exception that it throws.
func (b *Browser) Eval(script string) string {
	b.t.Helper()
	result := b.call("Runtime.evaluate", object{"expression": script, "returnByValue": true})["result"].(object)
	if result["subtype"] == "error" {
		return fmt.Sprint(result["description"])
	}
	return fmt.Sprint(result["value"])
}

// Expect waits for a script to give a value.
func (b *Browser) Expect(script, want string) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); b.Eval(script) != want; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s = %q, want %q", script, b.Eval(script), want)
		}
	}
}

// Press presses a key, named as in a KeyboardEvent.
func (b *Browser) Press(key string) {
	for _, event := range []string{"keyDown", "keyUp"} {
		params := object{"type": event, "key": key}
		if code, ok := map[string]int{" ": 32, "Tab": 9}[key]; ok { // the browser itself acts on these
			params["windowsVirtualKeyCode"], params["text"] = code, map[string]string{" ": " "}[key]
		}
		b.call("Input.dispatchKeyEvent", params)
	}
}

// Click clicks the middle of the element that a script gives.
func (b *Browser) Click(script string) {
	b.t.Helper()
	var x, y float64
	middle := b.Eval(`{ const e = ` + script + `; e.scrollIntoView({block: "nearest"});
		const r = e.getBoundingClientRect(); (r.x + r.width/2) + " " + (r.y + r.height/2) }`)
	if _, err := fmt.Sscan(middle, &x, &y); err != nil {
		b.t.Fatalf("%s: %s", script, middle)
	}
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", object{"type": event, "x": x, "y": y, "button": "left", "clickCount": 1})
	}
}

// ExpectQuiet fails the test if the only page opened has asked for another file,
// logged an error or thrown an exception.
func (b *Browser) ExpectQuiet() {
	b.t.Helper()
	events := strings.Join(b.events, " ")
	if strings.Count(events, "Network.requestWillBeSent") != 1 || strings.Contains(events, "Log.entryAdded") {
		b.t.Errorf("the page asked for another file or logged an error: %s", events)
	}
	if strings.Contains(events, "Runtime.exceptionThrown") {
		b.t.Error("the page's script threw an exception")
	}
}

// CPUTime returns the processor time that the page's main thread takes while work runs.
func (b *Browser) CPUTime(work func()) time.Duration {
	b.call("Performance.enable", object{"timeDomain": "threadTicks"})
	defer b.call("Performance.disable", object{})
	work()
	for _, metric := range b.call("Performance.getMetrics", object{})["metrics"].([]any) {
		if metric := metric.(object); metric["name"] == "TaskDuration" {
			return time.Duration(metric["value"].(float64) * float64(time.Second))
		}
	}
	b.t.Fatal("the browser does not report TaskDuration")
	return 0
}

// Screenshot saves the screen as name.png, if the test was given -screenshots.
func (b *Browser) Screenshot(name string) {
	if *screenshots == "" {
		return
	}
	file, err := base64.StdEncoding.DecodeString(fmt.Sprint(b.call("Page.captureScreenshot", object{})["data"]))
	b.check(err)
	b.check(os.WriteFile(filepath.Join(*screenshots, name+".png"), file, 0o666))
}
