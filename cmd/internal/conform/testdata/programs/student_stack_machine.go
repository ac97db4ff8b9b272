// A small stack machine whose instructions are closures in a table.
package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

type VM struct {
	stack  [16]int16
	sp, pc int
	labels map[string]int
}

var errUnknown = errors.New("unknown word")

func (m *VM) push(v int16) { m.stack[m.sp] = v; m.sp++ }
func (m *VM) pop() int16   { m.sp--; return m.stack[m.sp] }

var ops = map[string]func(*VM){
	"+":    func(m *VM) { m.push(m.pop() + m.pop()) },
	"-":    func(m *VM) { m.push(-m.pop() + m.pop()) },
	"*":    func(m *VM) { m.stack[m.sp-1] *= m.pop() },
	"dup":  func(m *VM) { m.push(m.stack[m.sp-1]) },
	"over": func(m *VM) { m.push(m.stack[m.sp-2]) },
	"swap": func(m *VM) { a, b := m.pop(), m.pop(); m.push(a); m.push(b) },
	"rot":  func(m *VM) { s := m.stack[m.sp-3:]; s[0], s[1], s[2] = s[1], s[2], s[0] },
	".":    (*VM).print,
}

func (m *VM) print() { fmt.Print(m.sp, ":", m.pop(), " ") }
func run(src string) (err error) {
	m := VM{labels: map[string]int{}}
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("word %d: %w", m.pc, r.(error))
		}
	}()
	for words := strings.Fields(src); m.pc < len(words); m.pc++ {
		w := words[m.pc]
		if n, err := strconv.ParseInt(w, 0, 16); err == nil {
			m.push(int16(n))
		} else if name, ok := strings.CutSuffix(w, ":"); ok {
			m.labels[name] = m.pc
		} else if name, ok := strings.CutPrefix(w, "?"); ok {
			if m.pop() != 0 {
				m.pc = m.labels[name]
			}
		} else if op := ops[w]; op != nil {
			op(&m)
		} else {
			return fmt.Errorf("%q: %w", w, errUnknown)
		}
	}
	return
}
func main() {
	for _, src := range []string{"1 9 top: swap over * dup . swap 1 - dup ?top", "0x7fff 1 + . 1 2 3 rot . . .", "1 +", "a: 1 1 ?a", "2 sqrt"} {
		err := run(src)
		fmt.Println(err, errors.Is(err, errUnknown))
	}
}
