package notebook

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A text form may start with settings in YAML between two "---" lines, which in
// Go are comments. Jupytext keeps the notebook's metadata there:
//
//	---
//	title: Week 3
//	jupyter:
//	  kernelspec:
//	    name: gonb
//	---
//
// Any other setting, such as this title, makes a raw cell, as it does in Jupytext.

// A header is the metadata at the top of a text form.
type header struct {
	form     Form
	text     string // its lines as written, to write back in that form
	metadata object // as an .ipynb holds it
	myst     bool   // it is a MyST notebook's, in which plain go blocks are prose
}

// frontMatter returns the block of settings between two "---" lines that site
// generators put at the top of a file, or "".
func frontMatter(source string) string {
	length, number := 0, 0
	for line := range strings.Lines(source) {
		number++
		isRule := strings.TrimRight(line, " \t\n") == "---"
		switch {
		case number == 1 && !isRule, number == 2 && !strings.Contains(line, ":"), strings.Contains(line, "```"):
			return ""
		case number > 1 && isRule:
			return source[:length+len("---")]
		}
		length += len(line)
	}
	return ""
}

// addFrontMatter divides the settings that start on a line of a file into the
// header and a raw cell.
func (n *Notebook) addFrontMatter(form Form, settings, file string, line int) {
	var ours, others strings.Builder
	to := &others
	for text := range strings.Lines(settings) {
		switch key, _, _ := strings.Cut(text, ":"); {
		case strings.ContainsAny(text[:1], " \t\n"): // more of the same setting
		case slices.Contains([]string{"jupyter", "jupytext", "kernelspec"}, key):
			to = &ours
		default:
			to = &others
		}
		to.WriteString(text)
	}
	if h, ok := parseHeader(form, ours.String()); ok {
		n.header, settings = h, others.String()
	}
	if strings.Count(settings, "\n") > 1 { // more is left than the two rules
		n.Cells = append(n.Cells, newCell(Raw, settings, file, line))
	}
}

// parseHeader reports false for settings that are not Jupytext's after all, such
// as Quarto's "jupyter: gonb".
func parseHeader(form Form, text string) (header, bool) {
	var settings map[string]map[string]any
	if yaml.Unmarshal([]byte(text), &settings) != nil || len(settings) == 0 {
		return header{}, false
	}
	h := header{form: form, text: text, myst: settings["jupyter"] == nil}
	data, err := json.Marshal(settings)
	if !h.myst {
		data, err = json.Marshal(settings["jupyter"])
	}
	return h, err == nil && json.Unmarshal(data, &h.metadata) == nil
}

// byJupytext reports whether Jupytext wrote the file.
func (h header) byJupytext() bool { return h.metadata["jupytext"] != nil }

// headerFor returns the header to write in a text form. From another form it
// has only the kernel, and only if that changes how cells run or was named in
// a header before.
func (n *Notebook) headerFor(form Form) header {
	if n.header.form == form && n.header.text != "" {
		return n.header
	}
	var kernel map[string]any
	n.metadata().get("kernelspec", &kernel)
	if kernel == nil || n.header.text == "" && !n.forGonb() {
		return header{}
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	_ = encoder.Encode(object{"jupyter": object{"kernelspec": kernel}}) // it was read from JSON
	return header{form: form, text: text.String()}
}

// cutFrontMatter returns the settings to write at the top of a text form, if
// any, and the cells that follow them.
func (n *Notebook) cutFrontMatter(h header) (settings string, rest []Cell) {
	rest = n.Cells
	if len(rest) > 0 && rest[0].Kind == Raw && len(rest[0].tags) == 0 {
		source := trimBlankLines(rest[0].Source)
		if source != "" && source == frontMatter(source) {
			settings, rest = source, rest[1:]
		}
	}
	if h.text != "" {
		settings = cmp.Or(strings.TrimSuffix(settings, "---"), "---\n") + h.text + "---"
	}
	return settings, rest
}

// metadata returns the notebook's metadata, as an .ipynb holds it.
func (n *Notebook) metadata() object {
	var metadata, jupytext object
	n.kept.get("metadata", &metadata)
	metadata = metadata.with(n.header.metadata)
	if n.header.byJupytext() && metadata.get("jupytext", &jupytext) {
		delete(jupytext, "text_representation") // it describes the text file
		metadata["jupytext"] = jupytext
	}
	return metadata
}

func (n *Notebook) forGonb() bool {
	var kernel struct{ Name string }
	return n.metadata().get("kernelspec", &kernel) && kernel.Name == "gonb"
}
