package programs

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// blockExtensions maps the languages of a fence to the file that its code would be in.
var blockExtensions = map[string]string{"js": ".js", "javascript": ".js", "mjs": ".mjs", "cjs": ".cjs"}

type fence struct {
	language, code string
	// line is that of the opening fence.
	line int
}

// loadMarkdown makes a program of each JavaScript block whose next block is an output block.
func loadMarkdown(name, path, source string) []Input {
	var inputs []Input
	blocks := fences(source)
	for i, block := range blocks {
		extension := blockExtensions[block.language]
		if extension == "" || i+1 == len(blocks) || blocks[i+1].language != "output" {
			continue
		}
		// Blank lines ahead of the code make its line numbers the Markdown file's.
		input := finish(&Program{
			Name: name, Path: filepath.Join(filepath.Dir(path), fmt.Sprintf("block-%d%s", block.line, extension)), InMemory: true,
			Source: strings.Repeat("\n", block.line) + withoutShebang(block.code),
			Output: &Output{outputLines(blocks[i+1].code), blocks[i+1].line},
		})
		input.Name = fmt.Sprintf("%s:%d", name, block.line)
		inputs = append(inputs, input)
	}
	if len(inputs) == 0 {
		return failed(name, "nothing to check: no ```js block is followed by an ```output block")
	}
	return inputs
}

func outputLines(block string) []string {
	lines := []string{}
	for line := range strings.Lines(strings.TrimRight(block, " \r\n")) {
		lines = append(lines, strings.TrimRight(line, " \r\n"))
	}
	return lines
}

func fences(source string) []fence {
	data := []byte(source)
	document := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...)).Parse(text.NewReader(data))
	var found []fence
	line, counted := 1, 0
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker returns no error
		block, isFence := node.(*ast.FencedCodeBlock)
		switch {
		case !isFence || !entering:
		case block.Info == nil:
			found = append(found, fence{})
		default:
			line, counted = line+strings.Count(source[counted:block.Info.Segment.Start], "\n"), block.Info.Segment.Start
			found = append(found, fence{strings.ToLower(string(block.Language(data))), string(block.Lines().Value(data)), line})
		}
		return ast.WalkContinue, nil
	})
	return found
}
