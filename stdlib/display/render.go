package display

import "fmt"

// Render returns v as the prompt shows it. It calls v's methods on the
// caller's goroutine and lets their panics through.
func Render(v any, o Options) Bundle {
	if s, ok := v.(string); ok {
		return Bundle{Text: fmt.Sprintf("%q", s)}
	}
	return Bundle{Text: fmt.Sprintf("%+v", v)}
}
