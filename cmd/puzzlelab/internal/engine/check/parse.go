package check

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// Go allows imports and functions only outside a function, and statements only
// inside one. So a cell is parsed twice, each time with the other part blanked
// out, behind one of these prefixes. They are equally long, so that both trees
// have the same positions.
const (
	statementsPrefix   = "package p;func _(){"
	declarationsPrefix = "package p;         "
)

// A parsedCell is the syntax of a cell, as much of it as could be parsed.
type parsedCell struct {
	source     string
	file       *token.File
	imports    []*ast.ImportSpec
	funcs      []*ast.FuncDecl
	statements []ast.Stmt // with the declarations of constants, types and variables
	program    bool       // it has a package clause
	keepIt     bool
	errors     Errors
}

func (c *Checker) parseCell(cell Cell) *parsedCell {
	base := c.Fset.Base()
	p := &parsedCell{source: cell.Source, keepIt: cell.KeepIt}
	p.file = c.Fset.AddFile(cell.Name, base+len(statementsPrefix), len(cell.Source)+len("\n}"))
	p.file.SetLinesForContent([]byte(cell.Source))
	p.file.AddLineColumnInfo(0, cell.Name, max(cell.Line, 1), 1)

	parse := func(text string) *ast.File {
		scratch := token.NewFileSet()
		if base > scratch.Base() {
			scratch.AddFile("", -1, base-scratch.Base()-1)
		}
		file, err := parser.ParseFile(scratch, "", text, parser.SkipObjectResolution)
		if err != nil {
			last := len(strings.TrimRight(cell.Source, " \t\r\n"))
			found := syntaxErrors(err, func(pos token.Position) token.Position {
				return p.file.Position(p.file.Pos(max(0, min(pos.Offset-len(statementsPrefix), last))))
			})
			p.errors = append(p.errors, found[0]) // later errors tend to be about the brace that we added
		}
		if refused := c.checkShape(file); refused != nil {
			p.errors = append(p.errors, refused...)
			return new(ast.File)
		}
		return file
	}
	parts := split(string(load.WithoutShebang([]byte(cell.Source))))
	p.program = parts.packageClause
	if parts.strayBrace >= 0 {
		p.errors = Errors{c.errorAt(p.file.Pos(parts.strayBrace), "syntax error: unexpected }")}
		return p
	}
	for _, text := range parts.declarations() {
		file := parse(declarationsPrefix + text)
		p.imports = append(p.imports, file.Imports...)
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				p.funcs = append(p.funcs, fn)
			}
		}
	}
	if file := parse(statementsPrefix + string(parts.statements) + "\n}"); len(file.Decls) > 0 {
		for _, stmt := range file.Decls[0].(*ast.FuncDecl).Body.List {
			if _, empty := stmt.(*ast.EmptyStmt); !empty {
				p.statements = append(p.statements, stmt)
			}
		}
	}
	return p
}

// cellParts are copies of a cell's text, each with only one kind of thing left in it.
type cellParts struct {
	imports, funcs, statements []byte
	packageClause              bool
	strayBrace                 int // the offset of a } that closes nothing, or -1
}

func (parts cellParts) declarations() []string {
	var texts []string
	for _, text := range [][]byte{parts.imports, parts.funcs} {
		if text != nil {
			texts = append(texts, string(text))
		}
	}
	return texts
}

// scan returns the tokens that matter to the parser, and a final semicolon.
func scan(text string) []source.Token {
	tokens := slices.DeleteFunc(slices.Collect(source.Tokens(text)), func(t source.Token) bool { return t.Kind == token.COMMENT })
	return append(tokens, source.Token{Kind: token.SEMICOLON, Offset: len(text)})
}

func nesting(tok token.Token) int {
	switch tok {
	case token.LPAREN, token.LBRACK, token.LBRACE:
		return 1
	case token.RPAREN, token.RBRACK, token.RBRACE:
		return -1
	}
	return 0
}

// split separates a cell's imports and functions from the rest, and drops a
// package clause.
func split(source string) cellParts {
	parts := cellParts{statements: []byte(source), strayBrace: -1}
	for rest := scan(source); len(rest) > 0; {
		length, depth := 0, 0
		for ; length < len(rest)-1 && (depth > 0 || rest[length].Kind != token.SEMICOLON); length++ {
			depth += nesting(rest[length].Kind)
			if depth < 0 && rest[length].Kind == token.RBRACE && parts.strayBrace < 0 {
				parts.strayBrace = rest[length].Offset
			}
		}
		start, end := rest[0].Offset, min(rest[length].Offset+1, len(source))
		var part *[]byte
		switch {
		case rest[0].Kind == token.IMPORT:
			part = &parts.imports
		case declaresFunc(rest[:length]):
			part = &parts.funcs
		case rest[0].Kind == token.PACKAGE:
			part, parts.packageClause = new([]byte), true
		}
		if part != nil {
			if *part == nil {
				*part = blank([]byte(source))
			}
			copy((*part)[start:end], source[start:end])
			if rest[length].Offset < len(source) && source[end-1] != ';' {
				end-- // the newline or comment that implies the semicolon
				(*part)[end] = '\n'
			}
			blank(parts.statements[start:end])
		}
		rest = rest[length+1:]
	}
	return parts
}

// declaresFunc tells a function or method from a statement that starts with a
// func literal.
func declaresFunc(item []source.Token) bool {
	if len(item) < 2 || item[0].Kind != token.FUNC {
		return false
	}
	if item[1].Kind == token.IDENT {
		return true
	}
	after := afterBrackets(item[1:]) // the receiver, or a literal's parameters
	if len(after) < 2 || after[0].Kind != token.IDENT {
		return false
	}
	after = after[1:]
	if after[0].Kind == token.LBRACK { // type parameters, or the arguments of a literal's result type
		after = afterBrackets(after)
	}
	return len(after) > 0 && after[0].Kind == token.LPAREN
}

// afterBrackets returns the tokens after the bracket that closes the first one.
func afterBrackets(tokens []source.Token) []source.Token {
	depth := 0
	for i, t := range tokens {
		depth += nesting(t.Kind)
		if depth == 0 {
			return tokens[i+1:]
		}
	}
	return nil
}

func blank(text []byte) []byte {
	for i, b := range text {
		if b != '\n' {
			text[i] = ' '
		}
	}
	return text
}

// text returns the source of a node, with the comment lines just above it.
func (p *parsedCell) text(node ast.Node) string {
	start, end := p.file.Offset(node.Pos()), min(p.file.Offset(node.End()), len(p.source))
	for start > 0 && start <= end && p.source[start-1] == '\n' {
		above := strings.LastIndexByte(p.source[:start-1], '\n') + 1
		if !strings.HasPrefix(p.source[above:], "//") {
			break
		}
		start = above
	}
	return p.source[min(start, end):end]
}
