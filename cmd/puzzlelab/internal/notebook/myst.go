package notebook

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// MyST, the Markdown of Jupyter Book, has blocks of its own for cells:
//
//	```{code-cell} go
//	:tags: [skip-execution]
//
//	x := 1
//	```
const (
	mystCode    = "code-cell"
	mystRaw     = "raw-cell"
	mystDivider = "+++" // between two prose cells; the second one's metadata may follow
)

// cutOptions divides the body of a MyST block into its options and the rest.
// Options are lines like ":tags: [a]", or YAML between two "---" lines.
func cutOptions(body string) (options, rest string, tags []string) {
	options = frontMatter(body)
	settings := strings.TrimSuffix(options, "---")
	if options != "" {
		end, _, _ := strings.Cut(body[len(options):], "\n")
		options = body[:min(len(options+end)+1, len(body))]
	} else {
		for line := range strings.Lines(body) {
			// Unlike a :command, an option's name ends in a colon too.
			name, _, closed := strings.Cut(line[1:], ":")
			if line[0] != ':' || !closed || strings.ContainsAny(name, " \t") {
				break
			}
			options, settings = options+line, settings+line[1:]
		}
	}
	var metadata struct{ Tags []string }
	_ = yaml.Unmarshal([]byte(settings), &metadata) // then there are no tags
	return options, body[len(options):], metadata.Tags
}
