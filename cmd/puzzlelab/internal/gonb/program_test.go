package gonb

import (
	"fmt"
	"strings"
	"testing"
)

func TestACellRepeatsNoVariableThatItCannotReach(t *testing.T) {
	var translator Translator
	var ran string
	for i := range 50 {
		ran = ""
		cell := Cell{Source: fmt.Sprintf("var v%d = []int{1}\nfunc f%[1]d() { v%[1]d[0]++ }\n%%%%\nf%[1]d(); f0()", i), Name: "a.md", Line: 1}
		err := translator.Translate(cell, true, Runner{Run: func(c Cell) bool {
			ran += c.Source
			return true
		}})
		if err != nil {
			t.Fatal(err)
		}
	}
	if strings.Count(ran, "var ") != 2 || !strings.Contains(ran, "var v0 ") {
		t.Errorf("the last cell should declare v49 and v0, but runs:\n%s", ran)
	}
}
