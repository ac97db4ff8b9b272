package assist_test

import (
	"strings"
	"testing"
)

func TestPastedCodeGetsHints(t *testing.T) {
	e := session(t)
	for src, want := range map[string]string{
		"x :=\u00a05":                                  "U+00A0 is a special space: type an ordinary space instead",
		"x := 5\u200b":                                 "U+200B is invisible: delete it",
		"5 – 3":                                        "– (U+2013) is a dash: type - instead",
		"1 ≤ 2":                                        "type <= instead",
		"twice（1）":                                     "type ( instead",
		"x := 1\u037e":                                 "type ; instead",
		`fmt.Println("a–b”)`:                           `” (U+201D) is a curly quote: use straight quotes, and type " instead`,
		`fmt.Println(“hi”)`:                            `“ (U+201C) is a curly quote`,
		"x := 'a’":                                     "type ' instead",
		"buﬁo.NewReader(os.Stdin)":                     "ﬁ (U+FB01) is one character: type bufio instead",
		"fmt.\u0420rintln(1)":                          "is a letter of another alphabet: type Println instead",
		"\u0441ount := 1; _ = count":                   "in the name that is declared, \u0441 (U+0441)",
		"f\u043er i := range 3 { i++ }":                "type for instead",
		"rand.Seed(1)":                                 `import "math/rand"`,
		"rand.Intn(3)":                                 `import "math/rand"`,
		`display.HTML("<b>")`:                          "write lab.HTML(...)",
		`gonbui.DisplayMarkdown("a")`:                  "lab.Markdown(...), with $$ around",
		"var _ constraints.Ordered":                    "cmp.Ordered",
		`import "github.com/janpfeifer/gonb/gonbui"`:   "lab.HTML",
		`import "golang.org/x/exp/constraints"`:        "cmp.Ordered",
		`import "github.com/stretchr/testify/require"`: "t.Errorf",
		"func f(n int) int":                            "give it a body",
		// Letters and signs that stand for themselves get no such hint.
		"привет":     "",
		"x := 2²":    "",
		`x := "a’s`:  "",
		"display.go": "",
	} {
		got := explainCell(t, e, src)
		_, hint, _ := strings.Cut(got, "hint: ")
		if !strings.Contains(hint, want) || want == "" && hint != "" {
			t.Errorf("%s: got\n%v\nwant the hint %q", src, got, want)
		}
	}
}
