// Package article finds the code in a Markdown file, and what its author says that each piece prints.
package article

import (
	"html"
	"slices"
	"strings"

	"evbench/internal/lazy"
	"evbench/runtimes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A Kind is a kind of block.
type Kind uint8

// The kinds.
const (
	Fence Kind = iota
	// HTML is raw markup, such as a comment.
	HTML
	Heading
	Paragraph
	ListItem
)

// OutputLanguage is that of a fence which states an output to the letter.
const OutputLanguage = "output"

// A Block is one part of an article.
type Block struct {
	Kind           Kind
	Language, Text string
	// Extension is that of the file that a fence's code would be in, and empty if evbench cannot run it.
	Extension string
	// Line is the first, which for a fence is the one that opens it.
	Line int
}

var extensions = map[string]string{
	"js": ".js", "javascript": ".js", "node": ".js", "nodejs": ".js", "es6": ".js", "ecmascript": ".js", "mjs": ".mjs", "cjs": ".cjs",
	"ts": ".ts", "typescript": ".ts", "mts": ".mts", "cts": ".cts", "html": ".html",
}

// MayBeJavaScript includes the languages that evbench cannot run from a block, and a fence that names none.
func (b Block) MayBeJavaScript() bool {
	return b.Extension != "" || b.Kind == Fence && slices.Contains([]string{"", "tsx", "jsx", "vue"}, b.Language)
}

// Holds reports whether a line of the file is within a fence or on one of its ends.
func (b Block) Holds(line int) bool {
	return b.Kind == Fence && b.Line <= line && line <= b.Line+strings.Count(b.Text, "\n")+1
}

var (
	speaksOfNode    = lazy.Regexp(`(?i)\bnode(?:js)?\b`)
	speaksOfBrowser = lazy.Regexp(`(?i)browser|chrome|devtools|浏览器`)
)

// Audience gives the family of runtimes that an article is about, if it speaks of only one.
func Audience(source string) runtimes.Kind {
	switch node, browser := speaksOfNode().MatchString(source), speaksOfBrowser().MatchString(source); {
	case node == browser:
		return ""
	case node:
		return runtimes.Node
	}
	return runtimes.Chrome
}

// Blocks lists an article's parts in order. The content of a <pre> counts as a fence.
func Blocks(source string) []Block {
	data := []byte(source)
	document := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...)).Parse(text.NewReader(data))
	var found []Block
	line, counted := 1, 0
	lineAt := func(offset int) int {
		line, counted = line+strings.Count(source[counted:offset], "\n"), offset
		return line
	}
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker returns no error
		fence, isFence := node.(*ast.FencedCodeBlock)
		switch {
		case !entering || node.Type() != ast.TypeBlock:
		case isFence && fence.Info != nil:
			found = append(found, fenceOf(string(fence.Info.Segment.Value(data)), string(fence.Lines().Value(data)), lineAt(fence.Info.Segment.Start)))
		case isFence && fence.Lines().Len() == 0:
			found = append(found, Block{})
		case node.Lines().Len() > 0:
			found = append(found, blocksOf(node, string(node.Lines().Value(data)), lineAt(node.Lines().At(0).Start))...)
		}
		return ast.WalkContinue, nil
	})
	return found
}

var (
	// Site generators add titles and highlights to the language: js{1,3}, js:a.mjs, {.js}, js title="a.mjs".
	languageName = lazy.Regexp(`^[{.\s]*(?:lang(?:uage)?-)?([a-z\d]*)`)
	titledFile   = lazy.Regexp(`\.[mc][jt]s\b`)
	preformatted = lazy.Regexp(`(?s)<pre[^>]*>\s*(?:<code[^>]*>)?\n?(.*?)(?:</code>)?\s*</pre>`)
)

func fenceOf(info, code string, line int) Block {
	info = strings.ToLower(info)
	b := Block{Language: languageName().FindStringSubmatch(info)[1], Text: code, Line: line}
	b.Extension = extensions[b.Language]
	if titled := titledFile().FindString(info); titled != "" && (b.Extension == ".js" || b.Extension == ".ts") {
		b.Extension = titled
	}
	return b
}

func blocksOf(node ast.Node, content string, line int) []Block {
	switch node.Kind() {
	case ast.KindFencedCodeBlock, ast.KindCodeBlock:
		return []Block{{Text: content, Line: line - 1}}
	case ast.KindHeading:
		return []Block{{Kind: Heading, Text: content, Line: line}}
	case ast.KindHTMLBlock:
		blocks := []Block{{Kind: HTML, Text: content, Line: line}}
		for _, at := range preformatted().FindAllStringSubmatchIndex(content, -1) {
			blocks = append(blocks, Block{Text: html.UnescapeString(content[at[2]:at[3]]), Line: line + strings.Count(content[:at[0]], "\n")})
		}
		return blocks
	}
	if node.Parent().Kind() == ast.KindListItem {
		return []Block{{Kind: ListItem, Text: content, Line: line}}
	}
	return []Block{{Kind: Paragraph, Text: content, Line: line}}
}
