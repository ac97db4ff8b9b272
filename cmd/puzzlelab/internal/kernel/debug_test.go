package kernel

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestCellPathIsJupyterLabs(t *testing.T) {
	if got := cellPath("x := 1"); got != "/cells/ipykernel_2984684956.go" {
		t.Errorf("got %s", got)
	}
}

// debug sends a request that must succeed, and returns the body of the response.
func (c *client) debug(command string, arguments fields) fields {
	c.t.Helper()
	response := c.reply(c.control, c.send(c.control, "debug_request", fields{"type": "request", "seq": 7, "command": command, "arguments": arguments}))
	c.has(response, `{"type": "response", "request_seq": 7, "success": true}`)
	return response["body"].(fields)
}

// holds checks that a body, written as JSON, has each piece of text.
func (c *client) holds(body fields, pieces ...string) {
	c.t.Helper()
	text, err := json.Marshal(body)
	check(c.t, err)
	for _, piece := range pieces {
		if !strings.Contains(string(text), piece) {
			c.t.Errorf("%s is missing from %.900s", piece, text)
		}
	}
}

func (c *client) stopsFor(cell, reason string) {
	c.t.Helper()
	published := c.until(cell, "debug_event")
	c.holds(published[len(published)-1].Content, `"event":"stopped"`, `"reason":"`+reason+`"`)
}

func (c *client) reference(body fields, list string, i int) fields {
	return fields{"variablesReference": body[list].([]any)[i].(fields)["variablesReference"]}
}

func TestDebugger(t *testing.T) {
	c := newKernel(t)
	const sum = "func sum(list []int) (total int) {\n\tfor _, n := range list {\n\t\ttotal += n\n\t}\n\treturn\n}"
	c.finish(c.submit(sum))
	c.finish(c.submit("board := connect4.Sample(1)"))
	c.holds(c.debug("debugInfo", nil), `"isStarted":false`, `"breakpoints":[]`, `"stoppedThreads":[]`)
	c.debug("initialize", nil)
	c.debug("attach", nil)
	c.holds(c.debug("inspectVariables", nil), `"name":"board"`)
	c.holds(c.debug("richInspectVariables", fields{"variableName": "board"}), `"image/png"`)

	source := fields{"path": c.debug("dumpCell", fields{"code": sum})["sourcePath"]}
	c.holds(c.debug("setBreakpoints", fields{"source": source, "breakpoints": []fields{{"line": 1}}}), `"line":2`, `"verified":true`)
	cell := c.submit("sum([]int{4, 5})")
	c.stopsFor(cell, "breakpoint")
	c.debug("next", nil)
	c.stopsFor(cell, "step")
	c.holds(c.debug("stackTrace", nil), `"line":3,"name":"sum"`, source["path"].(string), `"name":"cell [3]"`)
	c.holds(c.debug("source", fields{"source": source}), "func sum")
	locals := c.debug("variables", c.reference(c.debug("scopes", fields{"frameId": 1}), "scopes", 0))
	c.holds(locals, `"name":"n","value":"4"`)
	c.holds(c.debug("variables", c.reference(locals, "variables", 0)), `"name":"[1]","value":"5"`)
	c.holds(c.debug("evaluate", fields{"expression": "n *= 10; n", "frameId": 1}), `"result":"40"`)
	c.debug("setBreakpoints", fields{"source": source, "breakpoints": []fields{}})
	c.debug("continue", nil)
	_, outputs := c.finish(cell)
	c.expect(outputs, "execute_result 45")

	// A cell that is running takes a pause, a new breakpoint and an interrupt.
	const loop = "fmt.Println()\nfor {\n\ttime.Sleep(time.Millisecond)\n}"
	cell = c.submit(loop)
	c.until(cell, "stdout")
	c.debug("pause", nil)
	c.stopsFor(cell, "pause")
	c.debug("continue", nil)
	c.debug("setBreakpoints", fields{"source": fields{"path": cellPath(loop)}, "breakpoints": []fields{{"line": 3}}})
	c.stopsFor(cell, "breakpoint")
	c.reply(c.control, c.send(c.control, "interrupt_request", fields{}))
	reply, _ := c.finish(cell)
	c.has(reply, `{"ename": "interrupt"}`)

	c.debug("setExceptionBreakpoints", fields{"filters": []string{"panic"}})
	cell = c.submit("func(i int) { _ = 1 / i }(0)")
	c.stopsFor(cell, "exception")
	c.holds(c.debug("evaluate", fields{"expression": "i", "frameId": 1}), `"result":"0"`)
	c.debug("disconnect", nil)
	reply, _ = c.finish(cell)
	c.has(reply, `{"ename": "panic"}`)
	c.run("sum([]int{1, 2})", "execute_result 3")
}
