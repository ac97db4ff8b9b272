package vm

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// These calls keep the registers as they are, or never return.
var harmlessCalls = regexp.MustCompile(`runtime\.(gcWriteBarrier|morestack|panic)`)

// One call that returns would make dispatch save its variables at every instruction.
func TestDispatchCallsNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the package and its disassembler")
	}
	archive := filepath.Join(t.TempDir(), "vm.a")
	if out, err := exec.Command("go", "build", "-o", archive, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	code, err := exec.Command("go", "tool", "objdump", "-s", `vm\.dispatch$`, archive).CombinedOutput()
	if err != nil || !harmlessCalls.Match(code) {
		t.Fatalf("no machine code of dispatch: %v\n%.500s", err, code)
	}
	for line := range strings.Lines(string(code)) {
		if strings.Contains(line, "CALL") && !harmlessCalls.MatchString(line) {
			t.Error(strings.Join(strings.Fields(line), " "))
		}
	}
}
