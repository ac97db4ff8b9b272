// Package docs holds the manual, so that the binary can show it to a user who
// has no copy of the source. Nothing is read until a page is asked for.
package docs

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"puzzlelab/stdlib/display"
	"puzzlelab/stdlib/display/prose"
)

//go:embed *.md *.py
var files embed.FS

// firstTopic is the page that a newcomer should read first.
const firstTopic = "start"

// A Topic is a page of the manual.
type Topic struct {
	Name  string // such as "language", for language.md
	Title string // the page's heading
}

// Topics returns every page: the one to start with, and the others by name.
func Topics() []Topic {
	names, _ := fs.Glob(files, "*.md") // the pattern is well formed
	var topics []Topic
	for _, name := range names {
		text, _ := files.ReadFile(name) // Glob has found it
		heading, _, _ := strings.Cut(string(text), "\n")
		topic := Topic{strings.TrimSuffix(name, ".md"), strings.Trim(heading, "# \r")}
		if topic.Name == firstTopic {
			topics = slices.Insert(topics, 0, topic)
		} else {
			topics = append(topics, topic)
		}
	}
	return topics
}

// Names returns the names of the topics, in the order of [Topics].
func Names() []string {
	var names []string
	for _, topic := range Topics() {
		names = append(names, topic.Name)
	}
	return names
}

// Page returns a page as text for a terminal, ending in a newline. Links to
// other pages read "puzzlelab help TOPIC", and pictures are left out. The topic
// may be in any case, and may be written as the page's file, docs/TOPIC.md.
//
// The name of another file that a page links to gives that file unchanged.
func Page(topic string, o display.Options) (string, error) {
	name := strings.TrimPrefix(strings.ToLower(topic), "docs/")
	if path.Ext(name) == "" {
		name += ".md"
	}
	data, err := files.ReadFile(name)
	if err != nil {
		return "", fmt.Errorf("the manual has no page %q: choose from %s", topic, strings.Join(Names(), ", "))
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n") // as Git checks it out on Windows
	if path.Ext(name) != ".md" {
		return text, nil
	}
	link := func(text, target string) string { return describeLink(text, target, o.Color) }
	return prose.Render(text, prose.Options{Options: o, Link: link, NoPictures: true}) + "\n", nil
}

// describeLink tells a reader who has only the binary how to follow a link.
func describeLink(text, target string, color bool) string {
	if strings.Contains(target, "://") {
		return text + " (" + target + ")"
	}
	file, _, _ := strings.Cut(target, "#")
	if _, err := fs.Stat(files, file); err != nil {
		return text // a place on this page, or a file of the source
	}
	command := "`puzzlelab help " + strings.TrimSuffix(file, ".md") + "`"
	if color {
		command = prose.Code.Paint(strings.Trim(command, "`"), true)
	}
	if text == file {
		return command
	}
	return text + " (" + command + ")"
}
