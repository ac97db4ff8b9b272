package notebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
)

// The version of the .ipynb format that new notebooks get. Minor version 5 is
// the first whose cells have an id.
const (
	formatMajor = 4
	formatMinor = 5
)

// An object is a JSON object. A field that was read and not changed is a
// json.RawMessage, so that it is written back as it was.
type object map[string]any

// UnmarshalJSON keeps every field raw.
func (o *object) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if json.Unmarshal(data, &fields) != nil || fields == nil {
		return errors.New("expected a JSON object")
	}
	*o = make(object, len(fields))
	for name, value := range fields {
		(*o)[name] = value
	}
	return nil
}

// get decodes a field, if it is there, and reports whether it had the right type.
func (o object) get(name string, into any) bool {
	raw, ok := o[name].(json.RawMessage)
	return !ok || json.Unmarshal(raw, into) == nil
}

// with returns a copy of o that has the given fields too.
func (o object) with(fields object) object {
	all := object{}
	maps.Copy(all, o)
	maps.Copy(all, fields)
	return all
}

// A multiline is text that an .ipynb holds as one string or as a list of lines.
type multiline string

// UnmarshalJSON accepts both spellings.
func (m *multiline) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) == nil {
		*m = multiline(strings.Join(lines, ""))
		return nil
	}
	return json.Unmarshal(data, (*string)(m))
}

// splitLines spells text as Jupyter does, so that a change to one line is a
// change to one line of the file.
func splitLines(text string) []string { return slices.AppendSeq([]string{}, strings.Lines(text)) }

func parseJupyter(file, text string) (*Notebook, error) {
	if strings.TrimSpace(text) == "" {
		return nil, fmt.Errorf("%s: not a notebook: the file is empty", file)
	}
	n := new(Notebook)
	err := json.Unmarshal([]byte(text), &n.kept)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, errorAt(file, text, int(syntax.Offset)-1, "not a notebook: %v", err)
	}
	var cells []json.RawMessage
	if err == nil {
		err = checkHeader(n.kept)
	}
	if err == nil {
		if err := checkLanguage(file, n.metadata()); err != nil {
			return nil, err
		}
	}
	if err == nil && (!n.kept.get("cells", &cells) || cells == nil) {
		err = errors.New(`not a notebook: it has no list of "cells"`)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	delete(n.kept, "cells")
	code := 0
	for i, raw := range cells {
		c, err := parseCell(raw)
		if err != nil {
			return nil, errorAt(file, text, strings.Index(text, string(raw)), "cell %d: %v", i+1, err)
		}
		c.File, c.Line = file, 1
		if c.Kind == Code {
			code++
			c.File = fmt.Sprintf("%s[%d]", file, code)
		}
		n.Cells = append(n.Cells, c)
	}
	return n, nil
}

// checkHeader refuses a notebook of another version.
func checkHeader(top object) error {
	var major int
	if !top.get("nbformat", &major) || major == 0 {
		return errors.New(`not a notebook: it has no "nbformat" number`)
	}
	if major != formatMajor {
		return fmt.Errorf("notebook format %d is not supported, only %d: open and save the file in Jupyter", major, formatMajor)
	}
	if !top.get("metadata", new(*object)) {
		return errors.New(`not a notebook: its "metadata" is malformed`)
	}
	return nil
}

// checkLanguage refuses a notebook whose metadata names another language.
func checkLanguage(file string, metadata object) error {
	var kernel struct{ Name, Language string }
	var info struct{ Name string }
	if !metadata.get("kernelspec", &kernel) || !metadata.get("language_info", &info) {
		return fmt.Errorf(`%s: not a notebook: its "metadata" is malformed`, file)
	}
	if language := strings.ToLower(cmp.Or(kernel.Language, info.Name, kernel.Name)); !isGo(language) {
		return fmt.Errorf("%s: not a Go notebook: its language is %q", file, language)
	}
	return nil
}

// isGo reports whether the name of a language or a kernel allows Go.
func isGo(name string) bool {
	return slices.Contains([]string{"", "go", "golang", KernelName, "gonb", "gophernotes"}, name)
}

func parseCell(raw json.RawMessage) (Cell, error) {
	var c Cell
	if err := json.Unmarshal(raw, &c.kept); err != nil {
		return c, err
	}
	if !c.kept.get("cell_type", &c.Kind) || c.Kind != Code && c.Kind != Prose && c.Kind != Raw {
		return c, errors.New(`"cell_type" must be "code", "markdown" or "raw"`)
	}
	var source multiline
	if c.kept["source"] == nil || !c.kept.get("source", &source) {
		return c, errors.New(`"source" must be a string or a list of strings`)
	}
	c.Source = strings.ReplaceAll(string(source), "\r\n", "\n")
	if !c.kept.get("execution_count", &c.Count) {
		return c, errors.New(`"execution_count" must be a whole number or null`)
	}
	if !c.kept.get("outputs", &c.Outputs) {
		return c, errors.New(`"outputs" must be a list of objects`)
	}
	var metadata object
	c.kept.get("metadata", &metadata)
	c.tags = tagsInMetadata(metadata)
	return c, nil
}

// fields returns what a cell has in an .ipynb, but for its id and outputs.
func (c *Cell) fields() object {
	kind, source, tags := c.Kind, c.Source, c.tags
	fields := object{"metadata": object{}}.with(c.kept)
	if kind.isAnswer() {
		kind, source = Prose, folded(c.Kind, trimBlankLines(source))
		if !c.HasTag(string(c.Kind)) {
			tags = append(slices.Clip(tags), string(c.Kind))
		}
		delete(fields, "outputs") // it may have been a code cell with a tag
		delete(fields, "execution_count")
	}
	var metadata object
	c.kept.get("metadata", &metadata)
	if !slices.Equal(tags, tagsInMetadata(metadata)) {
		fields["metadata"] = metadata.with(object{"tags": append([]string{}, tags...)})
	}
	return fields.with(object{"cell_type": kind, "source": splitLines(source)})
}

// The kernel that a new notebook asks for.
const (
	KernelName  = "puzzlelab"
	KernelTitle = "Go (puzzlelab)"
)

// LanguageInfo tells Jupyter how to colour and export Go.
func LanguageInfo() map[string]string {
	return map[string]string{"name": "go", "file_extension": ".go", "mimetype": "text/x-go", "codemirror_mode": "go", "pygments_lexer": "go"}
}

func (n *Notebook) encodeJupyter() ([]byte, error) {
	minor := formatMinor
	n.kept.get("nbformat_minor", &minor)
	metadata := n.metadata()
	if metadata["kernelspec"] == nil {
		metadata = object{"language_info": LanguageInfo()}.with(metadata)
		metadata["kernelspec"] = object{"name": KernelName, "display_name": KernelTitle, "language": "go"}
	}
	ids := map[string]bool{}
	for _, c := range n.Cells {
		var id string
		c.kept.get("id", &id)
		ids[id] = true
	}
	cells := []object{}
	for i, c := range n.Cells {
		cell := c.fields()
		if cell["id"] == nil && minor >= formatMinor {
			cell["id"] = newID(ids, i, c.Source)
		}
		if c.Kind == Code {
			cell["outputs"], cell["execution_count"] = append([]Output{}, c.Outputs...), nil
			if c.Count > 0 {
				cell["execution_count"] = c.Count
			}
		}
		cells = append(cells, cell)
	}
	return marshal(n.kept.with(object{"cells": cells, "metadata": metadata, "nbformat": formatMajor, "nbformat_minor": minor}))
}

// newID derives an unused id from a cell's source, so that converting the same
// text twice gives the same file.
func newID(used map[string]bool, index int, source string) string {
	id := fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(source)))
	for used[id] {
		id = fmt.Sprint(id, "-", index)
	}
	used[id] = true
	return id
}

// marshal lays JSON out as Jupyter does, so that saving there changes little.
func marshal(v any) ([]byte, error) {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", " ")
	err := enc.Encode(v)
	return b.Bytes(), err
}
