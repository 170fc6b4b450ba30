package programs

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"evbench/results"
)

const outputLanguage = "output"

// blockExtensions maps the languages of a fence to the file that its code would be in.
var blockExtensions = map[string]string{
	"js": ".js", "javascript": ".js", "node": ".js", "nodejs": ".js", "es6": ".js", "ecmascript": ".js", "mjs": ".mjs", "cjs": ".cjs",
	"ts": ".ts", "typescript": ".ts", "mts": ".mts", "cts": ".cts",
}

// A block is a fenced block, or raw HTML such as a comment.
type block struct {
	language, code string
	// extension is empty unless evbench can run the block.
	extension string
	// line is that of the opening fence.
	line   int
	fenced bool
}

// mayBeJavaScript includes the languages that evbench cannot run from a block, and a fence that names none.
func (b block) mayBeJavaScript() bool {
	return b.extension != "" || b.fenced && slices.Contains([]string{"", "tsx", "jsx", "html", "vue"}, b.language)
}

func (b block) claim() string {
	if b.fenced && !b.mayBeJavaScript() {
		return ""
	}
	return claimIn(b.code, !b.fenced || b.language == "html" || b.language == "vue")
}

// loadMarkdown makes a program of each JavaScript block whose next fenced block is an output block.
func loadMarkdown(name, path, source string) []Input {
	var inputs []Input
	blocks := markdownBlocks(source)
	fences := slices.DeleteFunc(slices.Clone(blocks), func(b block) bool { return !b.fenced })
	checked := map[int]bool{}
	for i, code := range fences {
		if code.extension == "" || i+1 == len(fences) || fences[i+1].language != outputLanguage {
			continue
		}
		output := fences[i+1]
		checked[code.line], checked[output.line] = true, true
		// Blank lines ahead of the code make its line numbers the Markdown file's.
		input := finish(&Program{
			Name: name, Path: filepath.Join(filepath.Dir(path), fmt.Sprintf("block-%d%s", code.line, code.extension)), InMemory: true,
			Source: strings.Repeat("\n", code.line) + withoutShebang(code.code),
			Output: &Output{outputLines(output.code), output.line},
		})
		input.Name = fmt.Sprintf("%s:%d", name, code.line)
		inputs = append(inputs, input)
	}
	if len(inputs) == 0 {
		return failed(name, "nothing to check: no ```js block is followed by an ```output block")
	}
	inputs[0].leftOut = leftOutOfMarkdown(name, blocks, checked)
	return inputs
}

// leftOutOfMarkdown counts the code blocks whose lines are not in checked, and names each claim and output block.
func leftOutOfMarkdown(name string, blocks []block, checked map[int]bool) []results.Omission {
	var named []results.Omission
	passedOver := 0
	for i, b := range blocks {
		if checked[b.line] {
			continue
		}
		if b.language != "" && b.mayBeJavaScript() {
			passedOver++
		}
		if b.language == outputLanguage {
			text := fmt.Sprintf("%s:%d is an output block, but the block before it is not a js block", name, b.line)
			named = append(named, results.Omission{Text: text, Unchecked: statesJavaScript(blocks[:i])})
		} else if b.claim() != "" {
			text := fmt.Sprintf("%s:%d holds a claim, but is not a js block with an output block after it", name, b.line)
			named = append(named, results.Omission{Text: text, Unchecked: true})
		}
	}
	if passedOver == 0 {
		return named
	}
	text := fmt.Sprintf("%s in %s; only a js block with an output block after it is checked", count(passedOver, "block"), name)
	return append([]results.Omission{{Text: text}}, named...)
}

// statesJavaScript says whether an output block that follows these may be a JavaScript program's.
// It is not if all the blocks since the previous output block are in other languages.
func statesJavaScript(before []block) bool {
	others := 0
	for _, b := range slices.Backward(before) {
		switch {
		case b.language == outputLanguage:
			return others == 0
		case b.mayBeJavaScript():
			return true
		case b.fenced:
			others++
		}
	}
	return others == 0
}

func outputLines(block string) []string {
	lines := []string{}
	for line := range strings.Lines(strings.TrimRight(block, " \r\n")) {
		lines = append(lines, strings.TrimRight(line, " \r\n"))
	}
	return lines
}

func markdownBlocks(source string) []block {
	data := []byte(source)
	document := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...)).Parse(text.NewReader(data))
	// Site generators add titles and highlights to the language: js{1,3}, js:a.mjs, {.js}, js title="a.mjs".
	language, fileName := regexp.MustCompile(`^[{.\s]*(?:lang(?:uage)?-)?([a-z\d]*)`), regexp.MustCompile(`\.[mc][jt]s\b`)
	var found []block
	line, counted := 1, 0
	lineAt := func(offset int) int {
		line, counted = line+strings.Count(source[counted:offset], "\n"), offset
		return line
	}
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker returns no error
		fence, isFence := node.(*ast.FencedCodeBlock)
		switch {
		case !entering:
		case node.Kind() == ast.KindHTMLBlock:
			found = append(found, block{code: string(node.Lines().Value(data)), line: lineAt(node.Lines().At(0).Start)})
		case isFence && fence.Info != nil:
			info := strings.ToLower(string(fence.Info.Segment.Value(data)))
			b := block{language: language.FindStringSubmatch(info)[1], code: string(fence.Lines().Value(data)), line: lineAt(fence.Info.Segment.Start), fenced: true}
			b.extension = blockExtensions[b.language]
			if titled := fileName.FindString(info); titled != "" && (b.extension == ".js" || b.extension == ".ts") {
				b.extension = titled
			}
			found = append(found, b)
		case isFence && fence.Lines().Len() > 0:
			found = append(found, block{code: string(fence.Lines().Value(data)), line: lineAt(fence.Lines().At(0).Start) - 1, fenced: true})
		case isFence:
			found = append(found, block{fenced: true})
		}
		return ast.WalkContinue, nil
	})
	return found
}
