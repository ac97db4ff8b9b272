package kernel

import (
	"fmt"
	"strings"
	"testing"
)

func TestAFailedTestFailsItsCell(t *testing.T) {
	c := newKernel(t)
	reply, outputs := c.finish(c.submit("want := 2\nfunc TestSum(t *testing.T) {\n\tif 1+2 != want { t.Error(\"no\") }\n}\n:test"))
	c.has(reply, `{"status": "error", "evalue": "the tests failed"}`)
	if text := fmt.Sprint(outputs); !strings.Contains(text, "--- FAIL: TestSum") || !strings.Contains(text, "[1]:3: no") {
		t.Errorf("the outputs are %s", text)
	}
	reply, _ = c.finish(c.submit("want = 3\n:test Sum"))
	c.has(reply, `{"status": "ok"}`)
}
