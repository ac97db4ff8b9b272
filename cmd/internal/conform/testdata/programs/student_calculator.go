// A calculator by recursive descent, which reports errors with panic.
package main

import (
	"bufio"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"text/scanner"
)

type Expr interface{ eval() int }
type (
	Num int
	Var string
	Bin struct {
		op   rune
		l, r Expr
	}
	syntaxError struct {
		col int
		got string
	}
)

var env = map[Var]int{}

func (n Num) eval() int       { return int(n) }
func (v Var) eval() int       { return env[v] }
func (b *Bin) String() string { return fmt.Sprintf("(%c %v %v)", b.op, b.l, b.r) }
func (b *Bin) eval() int {
	switch b.op {
	case '=':
		env[b.l.(Var)] = b.r.eval()
		return b.l.eval()
	case '+':
		return b.l.eval() + b.r.eval()
	case '-':
		return b.l.eval() - b.r.eval()
	case '*':
		return b.l.eval() * b.r.eval()
	}
	return b.l.eval() / b.r.eval()
}

var (
	s   scanner.Scanner
	tok rune
)

func take() rune { t := tok; tok = s.Scan(); return t }
func parse(level int) Expr {
	if level < 3 {
		e := parse(level + 1)
		for strings.ContainsRune([]string{"=", "+-", "*/"}[level], tok) {
			e = &Bin{take(), e, parse(level + 1)}
		}
		return e
	}
	switch text, col := s.TokenText(), s.Column; take() {
	case scanner.Int:
		n, _ := strconv.Atoi(text)
		return Num(n)
	case scanner.Ident:
		return Var(text)
	case '(':
		defer take()
		return parse(0)
	default:
		panic(syntaxError{col, text})
	}
}
func line(text string) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case runtime.Error:
			fmt.Println("failed:", r)
		default:
			fmt.Printf("%T%+[1]v\n", r)
		}
	}()
	s.Init(strings.NewReader(text))
	take()
	e := parse(0)
	fmt.Println(e, "is", e.eval())
}
func main() {
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		line(in.Text())
	}
}
