package assist

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/stdlib"
)

// A mistake is one compile error, with the source that it is in.
type mistake struct {
	scope  *check.Scope // nil for a whole program
	src    string
	offset int
	msg    string

	refusals map[string]string // advice for the names of earlier cells that did not compile
}

// line returns the two halves of the line that holds the error.
func (s mistake) line() (before, after string) {
	after, _, _ = strings.Cut(s.src[s.offset:], "\n")
	return s.src[strings.LastIndexByte(s.src[:s.offset], '\n')+1 : s.offset], after
}

// advice returns the most specific help there is, or "".
func (s mistake) advice() string {
	if advice := cmp.Or(s.lookalike(), s.droppedError(), s.classic(), s.earlierRefusal()); advice != "" {
		return advice
	}
	return s.suggestion()
}

// A hint answers an error whose message and line match two regular expressions.
// Its advice may use what they capture, numbered through both.
type hint struct{ message, line, advice string }

const (
	syntaxError = `^(?:syntax error|expected|missing ','|unexpected|illegal|invalid character)`
	number      = `(?:u?int\d*|float\d+|byte|rune)`
)

func hints() []hint {
	return []hint{
		{`^assignment mismatch: .* returns \d+ values`, ``, "give each result a name, or _ if you don't need it"},
		{`^multiple-value (.*) \(value of type \([^,]*, (?:\w+ )?error\)\) in single-value`, ``, "it also returns an error: assign both results first, or write lab.Must(${1})"},
		{`^append\((\w+),.* is not used`, ``, "append returns the longer slice: write ${1} = append(${1}, ...)"},
		{`^declared and not used: (\w+)`, ``, "use it, remove it, or write _ = ${1}"},
		{`^no new variables on left side of :=`, ``, "use = to change a variable that exists"},
		{`mismatched types (?:byte|rune) and untyped string|untyped string constant\) as (?:byte|rune)`, ``, "a single character takes single quotes: 'x'"},
		{`more than one character in rune literal|illegal rune literal|untyped rune constant.*\) as string`, ``, `a string takes double quotes: "text"`},
		{`mismatched types (?:` + number + ` and (float\d+)|(float\d+) and ` + number + `)`, ``, "Go never mixes number types: convert the other side with ${1}${2}(...)"},
		{`mismatched types (` + number + `) and ` + number, ``, "Go never mixes number types: convert one side, as in ${1}(...)"},
		{`mismatched types (?:(?:untyped )?string and (?:untyped )?` + number + `|(?:untyped )?` + number + ` and (?:untyped )?string)`, ``, "fmt.Sprint(n) makes text of a number, and strconv.Atoi(s) a number of text"},
		{`^cannot use (.*) \((?:variable|value) of type ` + number + `\) as (` + number + `) value`, ``, "convert it: ${2}(${1})"},
		{`^cannot use ([\w.]+) \(value of type func\(\) .*\) as [^f]`, ``, "to call it, write ${1}()"},
		{`slice can only be compared to nil`, ``, "compare slices with slices.Equal(a, b)"},
		{`map can only be compared to nil`, ``, "compare maps with maps.Equal(a, b)"},
		{`^cannot assign to struct field .* in map`, ``, "copy the element to a variable, change that, and store it back"},
		{`^cannot assign to \w+\[[^.]*\] \(neither addressable`, ``, "a string cannot be changed: change []byte(s) or []rune(s), and convert back"},
		{`method \w+ has pointer receiver`, ``, "only a pointer has that method: put & before the value"},
		{`^non-boolean condition`, ``, "a condition must be true or false: compare, as in n != 0"},
		{`found assignment|cannot use assignment`, `\b(?:if|for)\b`, "== compares, and = assigns"},
		{`^(.*)\.(?i:len|length|size) undefined \(type (?:\[|map\[|string)`, ``, "write len(${1})"},
		{`^(.*)\.(?:append|push|push_back) undefined \(type \[\]`, ``, "write ${1} = append(${1}, ...)"},
		{`^undefined: (?:None|null|NULL|nullptr)$`, ``, "Go calls it nil"},
		{`missing ',' before newline|unexpected newline in`, ``, "a list that goes on to the next line needs a comma at the end of this one"},
		{syntaxError, `^\s*while\b`, "Go has only for: write for condition { ... }"},
		{syntaxError, `^\s*(?:def|function|fn)\s+(\w+)`, "a function is written func ${1}(x int) int { ... }"},
		{syntaxError, `^\s*(?:\}\s*)?elif\b`, "write } else if condition {"},
		{syntaxError, `^\s*else\b`, "else goes on the line of the closing brace: } else {"},
		{syntaxError, `^\s*for\s+(\w+)\s+in\b`, "write for _, ${1} := range values { ... }, or for ${1} := range n { ... }"},
		{syntaxError, `^\s*for\s*\(`, "for takes no parentheses: write for i := 0; i < n; i++ { ... }"},
		{syntaxError, `^\s*(?:int|bool|string|float|double|long|char|auto|let)\s+(\w+)\s*=`, "the type follows the name or is left out: write ${1} := ..."},
		{syntaxError, `^\s*print\s+([^(\s].*)`, "write fmt.Println(${1})"},
		{`import path`, `^\s*import\s+([\w/]+)\s*$`, `write import "${1}"`},
		{`U\+0023`, ``, "a comment starts with //"},
		{`U\+003F`, `\?.*:`, "Go has no ?: operator: use if and else"},
		{`cannot indirect`, `\*\*`, "Go has no ** operator: use math.Pow, or 1 << n for a power of two"},
	}
}

// promptHints apply only in a cell.
func promptHints() []hint {
	return []hint{
		{`^undefined: (?:exit|quit)$`, ``, "to leave, type :quit or press Ctrl-D"},
		{`expected 1 expression`, `^\s*([^{};=]+,[^{};=]*[^{};=\s])\s*$`, "a cell shows one expression: for several, write fmt.Println(${1})"},
		{`^undefined: help$`, ``, "type :help, or :doc and a name"},
		{`^(?:use of package|undefined:) (` + strings.Join(stdlib.Names(), "|") + `)(?: without selector)?$`, `^\s*\w+\s*$`, "that is a package, and :doc ${1} lists what it has"},
	}
}

func (s mistake) classic() string {
	all := append(hints(), elsewhereHints()...)
	if s.scope != nil {
		all = append(all, promptHints()...)
	}
	before, after := s.line()
	message, _, _ := strings.Cut(s.msg, "\n")
	text := message + "\n" + before + after
	for _, h := range all {
		if !regexp.MustCompile(h.message).MatchString(message) {
			continue
		}
		both := regexp.MustCompile(`(?m)\A.*?(?:` + h.message + `).*\n.*?(?:` + h.line + `)`)
		if match := both.FindStringSubmatchIndex(text); match != nil {
			return string(both.ExpandString(nil, h.advice, text, match))
		}
	}
	return ""
}

// droppedError explains b := connect4.Load(path), which forgets the error.
func (s mistake) droppedError() string {
	rest, ok := strings.CutPrefix(s.msg, "assignment mismatch: 1 variable but ")
	callee, ok2 := strings.CutSuffix(rest, " returns 2 values")
	if !ok || !ok2 || !s.returnsError(callee) {
		return ""
	}
	name := "v"
	before, _ := s.line()
	if match := regexp.MustCompile(`([\pL\pN_]+)\s*:?=\s*$`).FindStringSubmatch(before); match != nil {
		name = match[1]
	}
	return fmt.Sprintf("%s also returns an error: write %s, err := %[1]s(...), or %[2]s := lab.Must(%[1]s(...))", callee, name)
}

func (s mistake) returnsError(callee string) bool {
	var t types.Type
	if s.scope != nil {
		p := s.scope.Probe(s.src)
		for e, operand := range p.Info.Types {
			if call, ok := e.(*ast.CallExpr); ok && types.ExprString(call.Fun) == callee {
				t = operand.Type
			}
		}
	} else if qualifier, name, _ := strings.Cut(callee, "."); libraryPackage(qualifier) != nil {
		if f, ok := libraryPackage(qualifier).Scope().Lookup(name).(*types.Func); ok {
			t = f.Signature().Results()
		}
	}
	results, ok := t.(*types.Tuple)
	return ok && results.Len() == 2 && results.At(1).Type().String() == "error"
}

// libraryPackage returns the package that a name usually means, or nil.
func libraryPackage(name string) *types.Package {
	path, _ := stdlib.PathOf(name)
	pkg, _ := stdlib.NewImporter(token.NewFileSet()).Import(path)
	return pkg
}
