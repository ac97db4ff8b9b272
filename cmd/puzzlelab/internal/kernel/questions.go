package kernel

import (
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"puzzlelab/cmd/puzzlelab/internal/session"
)

// A cursorRequest is a question about code that is being typed. Jupyter counts
// its positions in code points, and the session in bytes.
type cursorRequest struct {
	Code   string `json:"code"`
	Cursor *int   `json:"cursor_pos"` // nil means the end
}

func (c cursorRequest) offset() int {
	position := 0
	for offset := range c.Code {
		if c.Cursor != nil && position >= *c.Cursor {
			return offset
		}
		position++
	}
	return len(c.Code)
}

func (k *kernel) complete(c cursorRequest) fields {
	offset := c.offset()
	found := k.session.Complete(c.Code, offset)
	if len(found.Matches) == 0 {
		found = session.Completion{Start: offset, End: offset, Matches: []string{}}
	}
	return fields{
		"matches":      found.Matches,
		"cursor_start": utf8.RuneCountInString(c.Code[:found.Start]),
		"cursor_end":   utf8.RuneCountInString(c.Code[:found.End]),
		"metadata":     fields{},
	}
}

func (k *kernel) inspect(c cursorRequest) fields {
	data := fields{}
	text, found := k.session.Inspect(c.Code, c.offset())
	if found {
		data["text/plain"] = text
	}
	return fields{"found": found, "data": data, "metadata": fields{}}
}

// isComplete tells a console whether Enter should run the code.
func isComplete(c cursorRequest) fields {
	if indent, more := session.Incomplete(c.Code); more {
		// Jupyter's console would show a tab as ^I.
		return fields{"status": "incomplete", "indent": strings.ReplaceAll(indent, "\t", "    ")}
	}
	if code := strings.TrimSpace(c.Code); !strings.HasPrefix(code, ":") && !session.IsCommand(code) && !strings.HasSuffix(code, "?") && beyondRepair(code) {
		return fields{"status": "invalid"}
	}
	return fields{"status": "complete"}
}

// beyondRepair reports whether code has a bad token or closes a bracket that it
// did not open, which no further line can mend.
func beyondRepair(code string) bool {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	for depth := 0; depth >= 0; {
		switch _, tok, _ := s.Scan(); tok {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		case token.EOF:
			return s.ErrorCount > 0
		}
	}
	return true
}

type historyRequest struct {
	Access  string `json:"hist_access_type"`
	Output  bool   `json:"output"`
	Session int    `json:"session"`
	Start   int    `json:"start"`
	Stop    int    `json:"stop"`
	N       *int   `json:"n"`
	Pattern string `json:"pattern"`
	Unique  bool   `json:"unique"`
}

// A kernel remembers only its own inputs, so there is one session to number.
// A request may also call it 0, for "this one".
const historySession = 1

func (k *kernel) history(h historyRequest) fields {
	entries := slices.Clone(k.session.History())
	switch h.Access {
	case "range":
		entries = slices.DeleteFunc(entries, func(e session.Entry) bool {
			return h.Session != 0 && h.Session != historySession || e.Number < h.Start || h.Stop > 0 && e.Number >= h.Stop
		})
	case "search":
		entries = search(entries, h.Pattern, h.Unique)
	}
	if h.N != nil && h.Access != "range" {
		entries = entries[len(entries)-min(max(*h.N, 0), len(entries)):]
	}
	rows := [][]any{}
	for _, e := range entries {
		var input any = e.Source
		if h.Output {
			input = []any{e.Source, nil} // outputs are not kept
		}
		rows = append(rows, []any{historySession, e.Number, input})
	}
	return fields{"history": rows}
}

// search keeps the entries that match a pattern with * and ?, and if asked only
// the last of those that are alike.
func search(entries []session.Entry, pattern string, unique bool) []session.Entry {
	if pattern == "" {
		pattern = "*"
	}
	glob, err := regexp.Compile("(?s)^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern)) + "$")
	if err != nil {
		return nil // too long to match anything
	}
	last := map[string]int{}
	for _, e := range entries {
		last[e.Source] = e.Number
	}
	return slices.DeleteFunc(entries, func(e session.Entry) bool {
		return !glob.MatchString(e.Source) || unique && last[e.Source] != e.Number
	})
}
