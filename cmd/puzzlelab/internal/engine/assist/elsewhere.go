package assist

// elsewhereHints answer code from older tutorials and from the notebooks of
// other kernels, which uses packages that we lack.
func elsewhereHints() []hint {
	const showing = "lab.Show shows any value or image, and lab.HTML and lab.Markdown take text"
	return []hint{
		{`^undefined: rand\.Seed\b`, ``, `rand is math/rand/v2 here, which seeds itself: leave the line out, or import "math/rand" for the older package`},
		{`^undefined: rand\.(?:Intn|Int31n?|Int63n?|NewSource|Read)\b`, ``, `rand is math/rand/v2 here: import "math/rand" for the older package`},
		{`^undefined: (?:gonbui|display)$`, `\b(?:gonbui\.Display|display\.)(?i:html)\(`, "write lab.HTML(...)"},
		{`^undefined: (?:gonbui|display)$`, `\b(?:gonbui\.Display|display\.)(?:Markdown|Math|Latex)\(`, "write lab.Markdown(...), with $$$$ around a formula"},
		{`^undefined: gonbui$`, `\bgonbui\.RequestInput\(`, "leave it out: reading os.Stdin opens an input box"},
		{`^undefined: gonbui$`, `\bgonbui\.Update`, "a lab.Display updates a picture in place"},
		{`^undefined: (?:gonbui|display)$`, `\b(?:gonbui|display)\.[A-Z]`, "that is another kernel's package: " + showing},
		{`^missing function body`, ``, "give it a body in braces; Go needs no declaration ahead of that, and a mere description belongs in a comment"},
		{`^undefined: MIME(?:Map|Type\w+)$`, ``, "that is from another kernel's package: " + showing},
		{`^undefined: Data$`, `\bRender\(\)`, "that is from another kernel's package: " + showing},
		{`^undefined: Display$`, `\bDisplay\(`, "write lab.Show(...)"},
		{`github\.com/janpfeifer/gonb/cache\b`, ``, "leave it out: outside a notebook for gonb, a variable keeps its value from cell to cell"},
		{`github\.com/janpfeifer/gonb/gonbui(?:[" ;:]|$)`, ``, "leave it out: " + showing},
		{`github\.com/janpfeifer/gonb/gonbui/(?:dom|comms|widgets)\b`, ``, "puzzlelab runs no code in the browser; lab.Display updates a picture in place"},
		{`golang\.org/x/exp/constraints(?:[" ;:]|$)|^undefined: constraints$`, ``, "write cmp.Ordered, or list the types, as in [T ~int | ~float64]"},
		{`github\.com/stretchr/testify\b`, ``, "compare with an if, and report with t.Errorf"},
		{`gonum\.org/v1/plot\b|gonbui/plotly\b`, ``, "lab.Plot draws lines, points and bars"},
	}
}
