// Package display turns any value into something to look at, and carries it
// to the terminal or notebook that the user is looking at. It is the host's
// side of package lab; scripts cannot import it.
package display

import "encoding/base64"

// Options say what the viewer can show. The zero value means plain text.
type Options struct {
	Width  int  // of the terminal, in columns; 0 if unknown
	Height int  // of a terminal that can step through an animation, in lines
	Color  bool // the text may hold ANSI colours
	Rich   bool // add HTML and PNG, as a notebook wants
}

// A Bundle is one value in every form that was asked for. It is plain data,
// so it can be sent to another process.
type Bundle struct {
	// Text is always set. It has no final newline and no control character
	// but newlines, tabs and, with Options.Color, our own colours.
	Text string
	// HTML survives the sanitiser that JupyterLab runs on untrusted notebooks.
	HTML string `json:",omitempty"`
	PNG  []byte `json:",omitempty"`
	// Markdown is text for a notebook to format.
	Markdown string `json:",omitempty"`
	// Steps are the captions of a trace, which [Bundle.Parts] puts above its picture.
	Steps *Bundle `json:",omitempty"`
	// Frames are the steps of an animation, for a Terminal to play.
	Frames []string `json:",omitempty"`
}

// MIME returns the data field of a Jupyter display message.
func (b Bundle) MIME() map[string]any {
	data := map[string]any{"text/plain": b.Text}
	if b.HTML != "" {
		data["text/html"] = b.HTML
	}
	if b.Markdown != "" {
		data["text/markdown"] = b.Markdown
	}
	if b.PNG != nil {
		data["image/png"] = base64.StdEncoding.EncodeToString(b.PNG)
	}
	return data
}
