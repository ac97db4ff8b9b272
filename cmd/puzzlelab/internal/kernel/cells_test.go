package kernel

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/stdlib/display"
)

func TestExecute(t *testing.T) {
	c := newKernel(t)
	const code = `x := 6; fmt.Println("é"); x * 7`
	id := c.submit(code)
	published := c.until(id, "status idle")
	c.expect(published, "status busy", "execute_input "+code, "stdout é\n", "execute_result 42", "status idle")
	c.has(published[len(published)-2].Content, `{"execution_count": 1, "metadata": {}}`)
	c.has(c.reply(c.shell, id), `{"status": "ok", "execution_count": 1, "payload": [], "user_expressions": {}}`)

	c.has(c.run(" \n"), `{"status": "ok", "execution_count": 1}`)
	c.has(c.run(`fmt.Fprint(os.Stderr, x)`, "stderr 6"), `{"execution_count": 2}`)
	c.run(":type x", "stdout int\n")
	c.has(c.run(":quit"), `{"payload": [{"source": "ask_exit", "keepkernel": false}]}`)
}

func TestAFailedCellHasATracebackAndCostsNothing(t *testing.T) {
	c := newKernel(t)
	c.run("x := 7\nfunc at(i int) int {\n\treturn []int{1}[i]\n}")
	reply := c.run("at(5)", "error panic")
	c.has(reply, `{"status": "error", "execution_count": 2}`)
	if trace := fmt.Sprint(reply["traceback"]); !strings.Contains(trace, "index out of range [5]") || !strings.Contains(trace, "[1]:3") {
		t.Errorf("traceback: %s", trace)
	}
	c.run("nosuch", "error compile error")
	c.run("os.Exit(3)", "error exit")
	c.run("x", "execute_result 7")
}

func TestSilentCellsAndUserExpressions(t *testing.T) {
	c := newKernel(t)
	id := c.send(c.shell, "execute_request", fields{"code": `x := 2; fmt.Println(x); x`, "silent": true, "user_expressions": fields{"good": "x + 1", "bad": "y"}})
	c.expect(c.until(id, "status idle"), "status busy", "status idle")
	reply := c.reply(c.shell, id)
	c.has(reply, `{"status": "ok", "execution_count": 0}`)
	values := reply["user_expressions"].(fields)
	c.has(values["good"].(fields), `{"status": "ok", "data": {"text/plain": "3"}}`)
	c.has(values["bad"].(fields), `{"status": "error", "ename": "compile error"}`)

	_, outputs := c.finish(c.send(c.shell, "execute_request", fields{"code": "x", "store_history": false}))
	c.expect(outputs, "execute_result 2")
	c.has(c.ask("history", fields{"hist_access_type": "tail", "n": 5}), `{"history": []}`)
}

func TestSilentRequestsLeaveNoTrace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "saved.go")
	c := newKernel(t)
	c.run("6 * 7", "execute_result 42")
	reply, _ := c.finish(c.send(c.shell, "execute_request", fields{
		"code": `hidden := 1; "hidden"`, "silent": true, "user_expressions": fields{"board": "connect4.Sample(2)", "it": "it + hidden"},
	}))
	values := reply["user_expressions"].(fields)
	c.has(values["it"].(fields), `{"data": {"text/plain": "43"}}`)
	if data := values["board"].(fields)["data"].(fields); data["image/png"] == nil {
		t.Errorf("a board is %.200v", data)
	}
	c.run("it", "execute_result 42")
	c.finish(c.submit(":save " + path))
	saved, err := os.ReadFile(path)
	check(t, err)
	if text := string(saved); !strings.Contains(text, "6 * 7") || strings.Contains(text, "hidden") || strings.Contains(text, "Sample") {
		t.Errorf(":save wrote:\n%s", text)
	}
}

func TestUnreadInputFeedsNoLaterCell(t *testing.T) {
	c := newKernel(t)
	typing := func(code string, lines ...string) (outputs []message, lastPrompt any) {
		id := c.submit(code)
		for _, line := range lines {
			lastPrompt = c.next(c.stdin).Content["prompt"]
			c.send(c.stdin, "input_reply", fields{"value": line})
		}
		_, outputs = c.finish(id)
		return outputs, lastPrompt
	}
	const scan = "var d int; _, _ = fmt.Scan(&d); d"
	outputs, _ := typing(scan, "twelve")
	c.expect(outputs, "execute_result 0", "stderr unread input is dropped: \"welve\"\n")
	outputs, _ = typing(scan, "12 ")
	c.expect(outputs, "execute_result 12")

	outputs, prompt := typing("string(lab.Must(io.ReadAll(os.Stdin)))", "a", "^D")
	c.expect(outputs, `execute_result "a\n"`)
	if prompt != "(^D ends the input) " {
		t.Errorf("the second prompt is %q", prompt)
	}
}

func TestAPastedTranscriptRuns(t *testing.T) {
	newKernel(t).run(">>> func f() int {\n...     return 2\n... }\n>>> f()", "execute_result 2")
}

func TestASecondInterruptEndsALibraryCall(t *testing.T) {
	c := newKernel(t)
	// The call prints from within, and then reads a pipe that nobody writes to.
	c.run(`r, w, _ := os.Pipe(); _, _ = w.WriteString("begun"); endless := io.TeeReader(r, os.Stdout)`)
	id := c.submit("a := 7; io.ReadFull(endless, make([]byte, 9))")
	for _, output := range []string{"stdout begun", "stderr still running: io.ReadFull"} {
		c.until(id, output)
		c.reply(c.control, c.send(c.control, "interrupt_request", fields{}))
	}
	c.has(c.reply(c.shell, id), `{"status": "error", "evalue": "the interpreter was ended to stop io.ReadFull at [2]:1"}`)
	c.run("a", "execute_result 7")
}

func TestOfAFloodTheStartAndTheEndAreSent(t *testing.T) {
	for name, line := range map[string]func(int) string{
		"short lines": func(i int) string { return fmt.Sprintln(i) },
		"long lines":  func(i int) string { return fmt.Sprintln(i, strings.Repeat("é", 50)) },
		"one line":    func(i int) string { return fmt.Sprint(i, strings.Repeat("界", 20)) },
	} {
		sent, printed := map[any]string{}, new(strings.Builder)
		o := outbox{publish: func(_ *request, _ string, content fields) { sent[content["name"]] += content["text"].(string) }}
		for i := range 100_000 {
			printed.WriteString(line(i))
			o.add(session.Event{Kind: session.Stdout, Text: line(i)})
		}
		o.flush()
		o.mu.Lock()
		got, all := sent["stdout"], printed.String()
		whole := min(wholeBytes, len(strings.Join(slices.Collect(strings.Lines(all))[:min(wholeLines, strings.Count(all, "\n")+1)], "")))
		if name == "one line" {
			whole = wholeLine
		}
		if len(got) > whole+100*tailBytes || got[:whole] != all[:whole] || !strings.HasSuffix(got, line(99_998)+line(99_999)) || !utf8.ValidString(got) {
			t.Errorf("%s: %d bytes of %d are sent, ending in %q", name, len(got), len(all), got[len(got)-100:])
		}
		missing := strings.Count(all, "\n") - strings.Count(got, "\n")
		for notice := range strings.Lines(sent["stderr"]) {
			var n int
			if _, err := fmt.Sscanf(notice, "[%d lines", &n); err == nil {
				missing -= n
			}
		}
		if missing != 0 || !strings.Contains(sent["stderr"], "left out") {
			t.Errorf("%s: %d missing lines are not told of in %q", name, missing, sent["stderr"])
		}
		o.mu.Unlock()
	}
}

func TestStopOnError(t *testing.T) {
	c := newKernel(t)
	c.run("n := 0")
	for _, stop := range []bool{true, false} {
		// The first cell fails only once the others have been sent.
		failing := c.send(c.shell, "execute_request", fields{"code": "fmt.Scanln(); panic(1)", "stop_on_error": stop, "allow_stdin": true})
		queued, question := c.submit("n++"), c.send(c.shell, "is_complete_request", fields{"code": "n"})
		c.next(c.stdin)
		c.send(c.stdin, "input_reply", fields{"value": ""})
		c.has(c.reply(c.shell, failing), `{"status": "error"}`)
		after := c.submit("n += 10")
		c.has(c.reply(c.shell, queued), map[bool]string{true: `{"status": "aborted"}`, false: `{"status": "ok"}`}[stop])
		c.has(c.reply(c.shell, question), `{"status": "complete"}`)
		c.has(c.reply(c.shell, after), `{"status": "ok"}`)
	}
	c.run("n", "execute_result 21")
}

func TestStdinIsAskedOfTheClientThatSentTheCell(t *testing.T) {
	c := newKernel(t)
	other := connect(t, c.to)
	id := c.submit(`fmt.Print("name? "); var a, b string; _, err := fmt.Scan(&a); _, _ = fmt.Scan(&b); a + b`)
	if m := c.next(c.stdin); m.Header.Type != "input_request" || m.Parent.ID != id {
		t.Fatalf("got %+v", m)
	}
	c.until(id, "stdout name? ")
	other.send(other.stdin, "input_reply", fields{"value": "intruder"})
	c.send(c.stdin, "input_reply", fields{"value": "Žiža"})
	c.next(c.stdin)
	c.send(c.stdin, "input_reply", fields{"value": "\x04"})
	_, outputs := c.finish(id)
	c.expect(outputs, `execute_result "Žiža"`)

	_, outputs = c.finish(c.send(c.shell, "execute_request", fields{"code": "fmt.Println(fmt.Scan(&a))", "allow_stdin": false}))
	c.expect(outputs, "stdout 0 EOF\n")
}

func TestInterrupt(t *testing.T) {
	to, signals := local(t), make(chan os.Signal)
	start(t, to, Options{Interrupts: signals})
	c := connect(t, to)
	byMessage := func() {
		c.has(c.reply(c.control, c.send(c.control, "interrupt_request", fields{})), `{"status": "ok"}`)
	}
	c.run("n := 0; next := func() int { n++; return n }")
	for i, code := range []string{"for {}", "time.Sleep(time.Hour)", "fmt.Scanln()"} {
		id := c.submit(`fmt.Println("started"); ` + code)
		c.until(id, "stdout")
		if i == 0 {
			signals <- os.Interrupt
		} else {
			byMessage()
		}
		c.has(c.reply(c.shell, id), `{"status": "error", "ename": "interrupt"}`)
		byMessage() // with nothing running, it must not hit the next cell
		c.run("next()", fmt.Sprint("execute_result ", i+1))
	}
}

func TestPicturesShowInAnUntrustedNotebook(t *testing.T) {
	c := newKernel(t)
	c.run("b := connect4.Sample(2); s := lab.Must(connect4.Solve(b))")
	for _, code := range []string{"b", "s", "s.Trace()", "lab.Play(s)", "lab.Show(b)", "lab.Plot([]int{1, 4, 9})", "image.NewGray(image.Rect(0, 0, 9, 9))", "lab.Table([][]int{{1, 2}})"} {
		_, outputs := c.finish(c.submit(code))
		if len(outputs) != 1+strings.Count(code, "Play")+strings.Count(code, "Trace") { // with their steps
			t.Fatalf("%s gave %.300q", code, outputs)
		}
		data, _ := outputs[len(outputs)-1].Content["data"].(fields)
		if text, _ := data["text/plain"].(string); text == "" || data["image/png"] == nil || len(data) != 2 {
			t.Errorf("%s gave %.200v", code, data)
		}
	}
}

func TestADisplayIsUpdatedAndCleared(t *testing.T) {
	c := newKernel(t)
	_, outputs := c.finish(c.submit(`var d lab.Display; d.Show(1); d.Show(2); lab.Clear()`))
	c.expect(outputs, "display_data 1", "update_display_data 2", "clear_output", "clear_output")
	c.has(outputs[2].Content, `{"wait": true}`)
	c.has(outputs[3].Content, `{"wait": false}`) // since nothing came that would clear the cell
	c.run("lab.Clear(); fmt.Print(1)", "clear_output", "stdout 1")
	shown, updated := outputs[0].Content["transient"].(fields), outputs[1].Content["transient"].(fields)
	if shown["display_id"] == "" || shown["display_id"] != updated["display_id"] {
		t.Errorf("shown as %v, updated as %v", shown, updated)
	}
}

func TestOutputIsWholeOrderedBatchedAndCapped(t *testing.T) {
	to := local(t)
	start(t, to, Options{Session: session.Options{OutputLimit: 200_000}})
	c := connect(t, to)
	var want strings.Builder
	for i := range 20000 {
		fmt.Fprintln(&want, i)
	}
	_, outputs := c.finish(c.submit("for i := range 20000 { fmt.Println(i) }; lab.Show(1); fmt.Print(2)"))
	c.expect(outputs, "stdout "+want.String(), "display_data 1", "stdout 2")
	if len(outputs) > 1000 {
		t.Errorf("%d messages", len(outputs))
	}
	c.run(`for i := range 2 { fmt.Print(i); fmt.Fprint(os.Stderr, i) }`, "stdout 0", "stderr 0", "stdout 1", "stderr 1")

	reply, outputs := c.finish(c.submit(`for { fmt.Println(strings.Repeat("x", 99)) }`))
	if all := fmt.Sprint(outputs); len(all) > 300_000 || !strings.Contains(fmt.Sprint(reply["evalue"]), "output") {
		t.Errorf("%d bytes, then %v", len(all), reply)
	}
	c.run("fmt.Print(1)", "stdout 1")
}

func TestAFloodOfSmallMessagesIsBounded(t *testing.T) {
	c := newKernel(t)
	_, outputs := c.finish(c.submit(`for range 10000 { fmt.Print("o"); fmt.Fprint(os.Stderr, "e") }`))
	streams := map[any]string{}
	for _, m := range outputs {
		streams[m.Content["name"]] += m.Content["text"].(string)
	}
	if streams["stdout"] != strings.Repeat("o", 10000) || streams["stderr"] != strings.Repeat("e", 10000) || len(outputs) > 2*maxSwitches {
		t.Errorf("%d messages with %d and %d bytes", len(outputs), len(streams["stdout"]), len(streams["stderr"]))
	}
	c.run("for range 1500 { lab.Show(1) }; 2", append(slices.Repeat([]string{"display_data 1"}, maxDisplays),
		"stderr output limit: only the first 1000 pictures of a cell are shown\n", "execute_result 2")...)
}

func TestACellPlaysALesson(t *testing.T) {
	path := filepath.Join(t.TempDir(), "x.md")
	check(t, os.WriteFile(path, []byte("Hello\n```go\nx := 6; x\n```\n```go\npanic(x)\n```"), 0o600))
	c := newKernel(t)
	c.run(":lesson "+path, "stdout Hello\n\n┌ step 1 of 2\n│ x := 6; x\n└\n", "execute_result 6", "stdout \n┌ step 2 of 2\n│ panic(x)\n└\n", "error panic", "stdout \n")
	c.has(c.run("x", "execute_result 6"), `{"execution_count": 2}`)
}

func TestAGoroutinePrintsToTheLatestCell(t *testing.T) {
	c := newKernel(t)
	trigger := filepath.Join(t.TempDir(), "trigger")
	c.run(fmt.Sprintf(`go func() {
	for _, err := os.Stat(%q); err != nil; _, err = os.Stat(%[1]q) { time.Sleep(time.Millisecond) }
	fmt.Print("late")
}()`, trigger))
	id := c.submit("x := 1")
	c.finish(id)
	check(t, os.WriteFile(trigger, nil, 0o600))
	published := c.until(id, "stdout")
	c.expect(published[len(published)-1:], "stdout late")
}

func TestOutboxSendsOnlyWhatWouldBeSeen(t *testing.T) {
	text := func(s string) session.Event { return session.Event{Kind: session.Stdout, Text: s} }
	show := func(op display.Op, id, s string) session.Event {
		return session.Event{Kind: session.Display, Display: display.Event{Op: op, ID: id, Bundle: display.Bundle{Text: s}}}
	}
	wipe := show(display.Clear, "", "")
	for _, c := range []struct {
		batches [][]session.Event
		want    []string
	}{
		{[][]session.Event{{text("a\xf0"), text("\x9f")}, {text("\x90")}, {text("\x9bb\xc3")}}, []string{"stdout a", "stdout 🐛b", "stdout \xc3"}},
		{[][]session.Event{{show(display.Show, "x", "1"), show(display.Update, "x", "2"), text("a"), show(display.Update, "x", "3")}},
			[]string{"display_data 1", "update_display_data 3", "stdout a"}},
		{[][]session.Event{{text("0"), wipe, text("1"), show(display.Update, "x", "u"), wipe, text("2"), wipe, text("3")}},
			[]string{"stdout 0", "update_display_data u", "clear_output", "stdout 3"}},
	} {
		var got []string
		o := outbox{publish: func(_ *request, kind string, content fields) {
			m := message{Content: content}
			m.Header.Type = kind
			got = append(got, m.String())
		}}
		for _, events := range c.batches {
			o.timer = time.NewTimer(patience) // so that only the test ends a batch
			for _, e := range events {
				o.add(e)
			}
			o.send(false)
		}
		o.flush()
		if !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestQuestionsCountInCodePoints(t *testing.T) {
	c := newKernel(t)
	c.run("žabac := 1")
	c.has(c.ask("complete", fields{"code": `"🐛"; žab + 1`, "cursor_pos": 8}), `{"matches": ["žabac"], "cursor_start": 5, "cursor_end": 8}`)
	c.has(c.ask("complete", fields{"code": "éé.zzz", "cursor_pos": 99}), `{"status": "ok", "matches": [], "cursor_start": 6, "cursor_end": 6}`)
	c.has(c.ask("complete", fields{"code": "x", "cursor_pos": -1}), `{"status": "ok", "cursor_start": 0}`)

	reply := c.ask("inspect", fields{"code": `"🐛🐛🐛🐛"; strings.Repeat + 1`, "cursor_pos": 18})
	if text, _ := reply["data"].(fields)["text/plain"].(string); reply["found"] != true || !strings.Contains(text, "count int") {
		t.Errorf("inspect: %v", reply)
	}
	c.has(c.ask("inspect", fields{"code": "nosuch", "cursor_pos": 3}), `{"found": false, "data": {}}`)

	c.has(c.ask("is_complete", fields{"code": "for {"}), `{"indent": "    "}`)
	for code, status := range map[string]string{
		"1": "complete", ":help": "complete", "x?": "complete", "for {": "incomplete", "1 +": "incomplete", "`a": "incomplete", `"a`: "invalid", "1)": "invalid",
	} {
		if got := c.ask("is_complete", fields{"code": code})["status"]; got != status {
			t.Errorf("%q is %s, want %s", code, got, status)
		}
	}
}

func TestHistory(t *testing.T) {
	c := newKernel(t)
	for _, code := range []string{"// a", "// b\n// c", "// a", "// (d"} {
		c.run(code)
	}
	for _, q := range []struct {
		request fields
		want    string
	}{
		{fields{"hist_access_type": "tail", "n": 1, "output": true}, `[[1, 4, ["// (d", null]]]`},
		{fields{"hist_access_type": "tail", "n": -1}, `[]`},
		{fields{"hist_access_type": "range", "session": 0, "start": 2, "stop": 3}, `[[1, 2, "// b\n// c"]]`},
		{fields{"hist_access_type": "range", "session": 1, "start": 4}, `[[1, 4, "// (d"]]`},
		{fields{"hist_access_type": "range", "session": -1}, `[]`},
		{fields{"hist_access_type": "search", "pattern": "// ?"}, `[[1, 1, "// a"], [1, 3, "// a"]]`},
		{fields{"hist_access_type": "search", "pattern": "*a", "unique": true}, `[[1, 3, "// a"]]`},
		{fields{"hist_access_type": "search", "pattern": "*(*", "n": 9}, `[[1, 4, "// (d"]]`},
	} {
		c.has(c.ask("history", q.request), `{"history": `+q.want+`}`)
	}
}
