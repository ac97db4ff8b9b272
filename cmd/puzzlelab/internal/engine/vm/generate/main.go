// Generate writes the VM's inner loop, dispatch.go, from dispatch.tmpl.
//
// The compiler inlines next to nothing into a function as large as that loop,
// and any call there makes it keep its variables in memory. So what the
// instructions have in common is written out for each.
package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/format"
	"log"
	"os"
	"regexp"
	"strings"
	"text/template"
)

//go:embed dispatch.tmpl
var source string

// A named is a part of an opcode's name, with the code for that part.
type named struct{ Name, Code string }

// list makes a list of its arguments, taken in pairs.
func list(pairs ...string) (items []named) {
	for i := 0; i < len(pairs); i += 2 {
		items = append(items, named{pairs[i], pairs[i+1]})
	}
	return items
}

// slot matches the template's short form for a slot: int64[b] is the int64 at pc.b.
var slot = regexp.MustCompile(`\b(u?int(?:8|16|32|64)?|float(?:32|64)|ptr|pair|text|iface|slice)\[([a-g])\]`)

var opcodes = regexp.MustCompile(`(?m)^\s*case (op\w+):`)

// withSteps ends each case that does not leave with the step to the next
// instruction. Written once after the switch, that would cost each a further jump.
func withSteps(code string) string {
	var out []string
	inCase := false
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		endsSwitch := line == "\t\t}" && lines[i+1] == "\t}"
		if inCase && (opcodes.MatchString(line) || endsSwitch) {
			if last := strings.Fields(out[len(out)-1])[0]; last != "continue" && last != "goto" && last != "return" {
				out = append(out, "pc = (*instr)(unsafe.Add(ptr(pc), instrSize))", "continue")
			}
		}
		inCase = !endsSwitch && (inCase || opcodes.MatchString(line))
		out = append(out, line)
	}
	return strings.Join(out, "\n")
}

func main() {
	var text bytes.Buffer
	loop := template.Must(template.New("").Funcs(template.FuncMap{"list": list}).Parse(source))
	if err := loop.Execute(&text, nil); err != nil {
		log.Fatal(err)
	}
	code := slot.ReplaceAllString(text.String(), "*(*$1)(unsafe.Add(unsafe.Pointer(f), pc.$2))")
	code = regexp.MustCompile(`\n\s*\n(\t\t)`).ReplaceAllString(code, "\n$1")
	code = withSteps(strings.ReplaceAll(code, "ADDRESS", "held[0]"))
	var names []string
	for _, match := range opcodes.FindAllStringSubmatch(code, -1) {
		names = append(names, match[1])
	}
	names[0] += " opcode = iota"
	formatted, err := format.Source(fmt.Appendf(nil, "%s\nconst (\n%s\n)\n", code, strings.Join(names, "\n")))
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("dispatch.go", formatted, 0o666); err != nil {
		log.Fatal(err)
	}
}
