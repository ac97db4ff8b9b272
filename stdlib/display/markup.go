package display

// Markup is text that a notebook formats. Elsewhere its String is shown.
type Markup interface {
	// Markup returns the text, and its media type: text/html or text/markdown.
	Markup() (source, mediaType string)
	String() string
}

func markup(m Markup, o Options) Bundle {
	const mostBytes, mostLines = 1 << 20, 10_000
	b := Bundle{Text: cutText(m.String(), mostBytes, mostLines)}
	switch source, mediaType := m.Markup(); {
	case o.Rich && mediaType == "text/html":
		b.HTML = source
	case o.Rich && mediaType == "text/markdown":
		b.Markdown = source
	}
	return b
}
