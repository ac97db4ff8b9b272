package docs

import (
	"regexp"
	"strings"
	"testing"

	"puzzlelab/stdlib/display"
)

func TestPagesLeadOnlyToPages(t *testing.T) {
	markup := regexp.MustCompile(`\]\(\w+[./]|\[picture|\|---|\x1b`)
	command := regexp.MustCompile("`puzzlelab\\s+help\\s+([a-z][^`\\s]*)`")
	for _, topic := range Topics() {
		page, err := Page(topic.Name, display.Options{})
		if err != nil || !strings.HasPrefix(page, topic.Title+"\n===") {
			t.Errorf("%s: got %.40q, %v", topic.Name, page, err)
		}
		if found := markup.FindString(page); found != "" {
			t.Errorf("%s still has %q", topic.Name, found)
		}
		for _, match := range command.FindAllStringSubmatch(page, -1) {
			if _, err := Page(match[1], display.Options{}); err != nil {
				t.Errorf("%s: %v", topic.Name, err)
			}
		}
	}
}

func TestLinks(t *testing.T) {
	for _, test := range []struct{ text, target, want string }{
		{"the worm", "rama.md#rules", "the worm (`puzzlelab help rama`)"},
		{"rama.md", "rama.md", "`puzzlelab help rama`"},
		{"below", "#rules", "below"},
		{"the source", "../go.mod", "the source"},
		{"Go", "https://go.dev", "Go (https://go.dev)"},
	} {
		if got := describeLink(test.text, test.target, false); got != test.want {
			t.Errorf("%s: got %q, want %q", test.target, got, test.want)
		}
	}
}

func TestSpellingsOfATopic(t *testing.T) {
	for topic, found := range map[string]bool{
		"rama": true, "Rama": true, "docs/rama.md": true, "jupyterhub_config.py": true,
		"": false, ".": false, "worm": false, "../README.md": false,
	} {
		if _, err := Page(topic, display.Options{}); (err == nil) != found {
			t.Errorf("%q: %v", topic, err)
		}
	}
}
