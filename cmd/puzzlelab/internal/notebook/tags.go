package notebook

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// The text forms spell a cell's tags as Jupytext does, on the line that opens it:
//
//	```go tags=["skip-execution"]
//	// %% tags=["skip-execution"]
//	<!-- #region tags=["note"] -->
//
// Jupytext may also write {"tags": [...]} there.

// The cell tags that Jupyter's own runner honours.
const (
	TagSkip    = "skip-execution"
	TagMayFail = "raises-exception"
)

// HasTag reports whether the cell has a tag, as Jupyter's cell editor gives them.
func (c *Cell) HasTag(tag string) bool { return slices.Contains(c.tags, tag) }

// The patterns of an option's value.
const (
	quoted = `"(?:[^"\\]|\\.)*"|'[^']*'`
	list   = `\[(?:` + quoted + `|[^\]"'])*\]`
)

var (
	tagsOption = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:\btags\s*=|["']tags["']\s*:)\s*(` + list + `)`)
	})
	optionValue = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(list + `|` + quoted) })
)

// tagsIn returns the tags on a line that opens a cell.
func tagsIn(line string) []string {
	var tags []string
	if !strings.Contains(line, "tags") {
		return nil
	}
	match := tagsOption().FindStringSubmatch(line)
	if match == nil || yaml.Unmarshal([]byte(match[1]), &tags) != nil { // YAML takes both kinds of quote
		return nil
	}
	return tags
}

// withTags adds tags to the words that open a cell, unless those have them.
func withTags(words string, tags []string) string {
	if len(tags) == 0 || len(tagsIn(words)) > 0 {
		return words
	}
	spelt, _ := json.Marshal(tags) // strings cannot fail
	// A fence cannot have a backquote on its line.
	return strings.TrimSpace(words + " tags=" + strings.ReplaceAll(string(spelt), "`", `\u0060`))
}

// tagsInMetadata returns the tags of a cell of an .ipynb. Jupytext keeps the
// word of a "go solution" block as a field there, and that of a "// %% [solution]"
// line as a title. Those count as tags too.
func tagsInMetadata(metadata object) []string {
	var tags []string
	var title string
	metadata.get("tags", &tags)
	metadata.get("title", &title)
	for _, kind := range []Kind{Solution, Hint} {
		value, _ := metadata[string(kind)].(json.RawMessage)
		if (string(value) == "null" || title == "["+string(kind)+"]") && !slices.Contains(tags, string(kind)) {
			tags = append(tags, string(kind))
		}
	}
	return tags
}
