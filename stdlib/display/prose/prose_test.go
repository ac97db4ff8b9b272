package prose

import (
	"strings"
	"testing"

	"puzzlelab/stdlib/display"
)

func TestRender(t *testing.T) {
	for markdown, want := range map[string]string{
		"# One\n## Žaba":                                              "One\n===\n\nŽaba\n----",
		"aaaa bbbb\ncccc dddd eeee ffff":                              "aaaa bbbb cccc dddd\neeee ffff",
		"世界世界世界 世界世界世界":                                               "世界世界世界\n世界世界世界",
		"a\\\nb &lt; \\* `\\*&lt;` <!-- c -->":                        "a\nb < * `\\*&lt;`",
		"- aaaa bbbb cccc dddd\n  - e\n\n3. f\n4. g":                  "- aaaa bbbb cccc\n  dddd\n  - e\n\n3. f\n4. g",
		"> a\n>\n> b":                                                 "> a\n>\n> b",
		"```\n0 1\n\t2\n```":                                          "    0 1\n        2",
		"| not | a\n| table |":                                        "| not | a\n| table |",
		"| a | b |\n|---|---|\n| - | `x\\|y` |\n| 1. |":               "a   b\n--  -----\n-   `x|y`\n1.",
		"| key | does |\n|-|-|\n| q | leaves at once, and for good |": "key  does\n---  ---------------\nq    leaves at once,\n     and for good",
		"[a](b) ![c](d)\n\n<!-- for the teacher -->":                  "a (b) [picture: c]",
	} {
		if got := Render(markdown, Options{Options: display.Options{Width: 20}}); got != want {
			t.Errorf("%q:\n got %q\nwant %q", markdown, got, want)
		}
	}
}

func TestColourTakesNoRoom(t *testing.T) {
	got := Render("**aaaa** `bbbb` cccc", Options{Options: display.Options{Width: 9, Color: true}})
	if want := "\x1b[1maaaa\x1b[22m \x1b[36mbbbb\x1b[39m\ncccc"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALessonCannotDriveTheTerminal(t *testing.T) {
	const escape = "\x1b[2J"
	markdown := strings.ReplaceAll("# E\n\nE &#27; `E` [E](E) <a b='E'>\n\n    E\n\n|E|\n\n<div>E", "E", escape)
	if got := Render(markdown, Options{}); strings.Contains(got, "\x1b") {
		t.Errorf("got %q", got)
	}
}
