package kattis

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"puzzlelab/puzzles/textfile"
)

// maxYAML is hundreds of times the size of any real file of settings.
const maxYAML = 1 << 20

// readYAML fills in the fields of v that a file sets, and refuses a key that v
// lacks: a misspelt limit or flag would change verdicts. A missing file sets none.
func (p *Package) readYAML(path string, v any) error {
	switch info, err := os.Stat(path); {
	case errors.Is(err, os.ErrNotExist):
		return nil
	case err == nil && (!info.Mode().IsRegular() || info.Size() > maxYAML):
		return fmt.Errorf("%s: want a file of at most 1 MB", path)
	}
	text, err := textfile.ReadFile(path)
	if err != nil {
		return err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(p.Constants.Replace(text)))
	decoder.KnownFields(true)
	err = decoder.Decode(v)
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	// Text pasted from a web page has such spaces, and no editor shows them.
	if before, _, found := bytes.Cut(text, []byte("\u00a0")); found {
		return fmt.Errorf("%w; line %d has a no-break space, which YAML does not take for a space", yamlError(path, err), 1+bytes.Count(before, []byte("\n")))
	}
	return yamlError(path, err)
}

// yamlError puts the library's first complaint in the form "path:line: cause",
// without the names of Go types.
func yamlError(path string, err error) error {
	text := strings.TrimPrefix(err.Error(), "yaml: ")
	if typeErr, ok := errors.AsType[*yaml.TypeError](err); ok {
		text = typeErr.Errors[0]
	}
	for _, rewording := range [][2]string{
		{`field (.*) not found in type .*`, `unknown key "$1"`},
		{`cannot unmarshal .* into \*?(float|int)64$`, `want a number`},
		{`cannot unmarshal .* into \*?bool$`, `want true or false`},
		{`cannot unmarshal .* into \*?string$`, `want a single value`},
		{`cannot unmarshal .* into \[\].*`, `want a list, as in [a, b]`},
		{`cannot unmarshal .* into .*`, `want lines of the form "key: value"`},
		{`found character that cannot start any token`, `a tab, @, % or backquote cannot stand here; indent with spaces`},
	} {
		text = regexp.MustCompile(rewording[0]).ReplaceAllString(text, rewording[1])
	}
	if rest, ok := strings.CutPrefix(text, "line "); ok {
		return fmt.Errorf("%s:%s", path, rest)
	}
	return fmt.Errorf("%s: %s", path, text)
}

// Words are a list in YAML, or a string of words with spaces between them.
type words []string

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = append(words{}, strings.Fields(node.Value)...)
		return nil
	}
	return node.Decode((*[]string)(w))
}

// Arguments are what validators are given: the same for each, or by name.
type Arguments struct {
	all    []string
	byName map[string]words
}

// For returns the arguments of the validator with a name, whose ending may have
// been left out in the package.
func (a Arguments) For(name string) []string {
	if a.byName == nil {
		return a.all
	}
	if args, ok := a.byName[name]; ok {
		return args
	}
	stem, _, _ := strings.Cut(name, ".")
	return a.byName[stem]
}

// UnmarshalYAML reads words, a map from names to words, or the legacy map with
// the keys name and flags.
func (a *Arguments) UnmarshalYAML(node *yaml.Node) error {
	*a = Arguments{}
	if node.Kind != yaml.MappingNode {
		return node.Decode((*words)(&a.all))
	}
	if err := node.Decode(&a.byName); err != nil {
		return err
	}
	if name := a.byName["name"]; len(name) == 1 {
		a.byName = map[string]words{name[0]: a.byName["flags"]}
	}
	return nil
}

// Constants are the values that stand for {{name}} and {{name.variant}} in the
// package's own programs.
type Constants map[string]constant

// A constant holds its variants, of which "value" is the usual one.
type constant map[string]string

func (c *constant) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*c = constant{"value": node.Value}
		return nil
	}
	return node.Decode((*map[string]string)(c))
}

var constantUse = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{\w+(\.\w+)?\}\}`) })

// Replace returns text with the constants put in. Unknown names stay.
func (c Constants) Replace(text []byte) []byte {
	if len(c) == 0 {
		return text
	}
	return constantUse().ReplaceAllFunc(text, func(use []byte) []byte {
		name, variant, ok := strings.Cut(string(use[2:len(use)-2]), ".")
		if !ok {
			variant = "value"
		}
		if value, ok := c[name][variant]; ok {
			return []byte(value)
		}
		return use
	})
}
