package render

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
)

// A Format is a kind of file, named by its extension.
type Format string

// The formats. A GIF or a page holds a whole film, and the others its last step.
const (
	FormatSVG  Format = ".svg"
	FormatPNG  Format = ".png"
	FormatGIF  Format = ".gif"
	FormatHTML Format = ".html"
	FormatText Format = ".txt"
)

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	switch format := Format(strings.ToLower(filepath.Ext(path))); format {
	case FormatSVG, FormatPNG, FormatGIF, FormatHTML, FormatText:
		return format, nil
	case ".htm":
		return FormatHTML, nil
	}
	return "", fmt.Errorf("%s: the name of a picture must end in .svg, .png, .gif, .html or .txt", Inert(path))
}

// Encode returns the film as a file. The title heads a page, and is not used
// by the other formats.
func (f Film) Encode(ctx context.Context, format Format, title string) ([]byte, error) {
	switch format {
	case FormatSVG:
		return SVG(f.Last()), nil
	case FormatPNG:
		return PNG(f.Last(), 2), nil
	case FormatGIF:
		return f.GIF(ctx, 1.5)
	case FormatHTML:
		return f.HTML(ctx, title)
	case FormatText:
		return []byte(Text(f.Last(), Screen{}) + "\n"), nil
	}
	return nil, fmt.Errorf("unknown format %q", format)
}
