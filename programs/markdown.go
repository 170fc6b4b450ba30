package programs

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"evbench/programs/article"
	"evbench/results"
	"evbench/runtimes"
)

// Output is what an article says that a block prints, and CallOutput what one call in it does.
type (
	Output     = article.Output
	CallOutput = article.CallOutput
)

// loadMarkdown makes a program of each block of code whose output the article states.
func loadMarkdown(name, path, source string) []Input {
	var inputs []Input
	var leftOut []results.Omission
	blocks, audience := article.Blocks(source), article.Audience(source)
	used := map[int]bool{}
	var silent []string
	for i, block := range blocks {
		if used[block.Line] || block.Kind != article.Fence && block.Kind != article.HTML {
			continue
		}
		var found article.Finding
		if block.Extension != "" {
			found = article.Find(blocks, i)
		}
		for _, line := range found.Used {
			used[line] = true
		}
		if found.Output != nil {
			input := blockProgram(name, path, block, found.Output, audience)
			found.Doubt = cannotStandAlone(input, found.Output)
			if found.Doubt == "" {
				inputs = append(inputs, input)
				continue
			}
		}
		where := fmt.Sprintf("%s:%d", name, block.Line)
		switch {
		case found.Doubt != "":
			leftOut = append(leftOut, results.Omission{Text: where + " was not run: " + found.Doubt, Unchecked: true})
		case block.Language == article.OutputLanguage:
			leftOut = append(leftOut, results.Omission{Text: where + " is an output block, but the block before it is not a js block", Unchecked: statesJavaScript(blocks[:i])})
		case claimInBlock(block) != "":
			leftOut = append(leftOut, results.Omission{Text: where + " holds a claim, but is not a js block with a stated output", Unchecked: true})
		case block.Language != "" && block.MayBeJavaScript():
			silent = append(silent, strconv.Itoa(block.Line))
		}
	}
	if len(silent) > 0 {
		_, noun, _ := strings.Cut(count(len(silent), "line"), " ")
		text := fmt.Sprintf("%s in %s with no stated output, at %s %s", count(len(silent), "block"), name, noun, strings.Join(silent, ", "))
		leftOut = append([]results.Omission{{Text: text}}, leftOut...)
	}
	if len(inputs) == 0 {
		inputs = failed(name, "nothing to check: no block of code that can run alone has a stated output; put one after it in an ```output block")
	}
	inputs[0].leftOut = leftOut
	return inputs
}

// loadBlock loads the block of code that holds a line, whether or not its output is stated.
func loadBlock(name, path, source string, line int) []Input {
	blocks := article.Blocks(source)
	for i, block := range blocks {
		if block.Holds(line) && block.MayBeJavaScript() {
			block.Extension = cmp.Or(block.Extension, ".js")
			return []Input{blockProgram(name, path, block, article.Find(blocks, i).Output, article.Audience(source))}
		}
	}
	return failed(fmt.Sprintf("%s:%d", name, line), "that line is in no block of JavaScript")
}

func blockProgram(name, path string, block article.Block, output *Output, audience runtimes.Kind) Input {
	// Blank lines ahead of the code make its line numbers the Markdown file's.
	input := finish(&Program{
		Name: name, Path: filepath.Join(filepath.Dir(path), fmt.Sprintf("block-%d%s", block.Line, block.Extension)), InMemory: true,
		Source: strings.Repeat("\n", block.Line) + withoutShebang(block.Text), Output: output,
	})
	input.Name = fmt.Sprintf("%s:%d", name, block.Line)
	if input.Program == nil || output == nil || output.Exact {
		return input
	}
	input.Program.audience = audience
	// Only a browser words a rejection so, and only a browser goes on after it.
	if strings.Contains(fmt.Sprint(output.Either), "(in promise)") {
		input.Program.audience = runtimes.Chrome
	}
	return input
}

// standardGlobals are those that both runtimes have and that do not start with a capital.
const standardGlobals = `console setTimeout setInterval clearTimeout clearInterval queueMicrotask structuredClone performance globalThis undefined
	arguments parseInt parseFloat isNaN isFinite eval fetch crypto navigator atob btoa encodeURI encodeURIComponent decodeURI decodeURIComponent
	cancelAnimationFrame cancelIdleCallback reportError`

// cannotStandAlone says why a block is only a fragment of its article, or is empty. An output
// block is the author's word that it is whole, so any fault of such a block is a failure.
func cannotStandAlone(input Input, output *Output) string {
	if output.Exact || input.Err != nil {
		return ""
	}
	p, stated := input.Program, fmt.Sprint(output.Either, output.ByCall)
	if regexp.MustCompile(`onclick|['"]click['"]`).MatchString(p.Source) && !strings.Contains(p.Source, ".click(") && len(p.Clicks) == 0 {
		return "it waits for a click; declare one, as in // evbench: click #button at 20ms"
	}
	if p.Page {
		return ""
	}
	if regexp.MustCompile(`document\.(querySelector|getElement)`).MatchString(p.Source) {
		return "it needs a page that the block does not hold"
	}
	if regexp.MustCompile(`(?m)^(console\.log\()?this\.\w+\.`).MatchString(p.Source) {
		return "it is part of a method"
	}
	_, err := js.Parse(parse.NewInputString(p.Source), js.Options{Inline: !strings.Contains(p.Source, "await") && !strings.Contains(p.Source, "import")})
	if err != nil {
		return "it does not parse by itself"
	}
	known := strings.Fields(standardGlobals + " " + nodeGlobals + " " + browserGlobals)
	undeclared, _ := p.globals()
	for _, name := range undeclared {
		assigned := regexp.MustCompile(`(^|[^.\w])` + regexp.QuoteMeta(name) + `\s*=[^=>]|typeof\s+` + regexp.QuoteMeta(name))
		if unicode.IsLower([]rune(name)[0]) && !slices.Contains(known, name) && !assigned.MatchString(p.Source) && !strings.Contains(stated, "ReferenceError") {
			return fmt.Sprintf("it uses %s, which it does not define", name)
		}
	}
	return ""
}

func claimInBlock(b article.Block) string {
	if b.Kind != article.HTML && !b.MayBeJavaScript() {
		return ""
	}
	return claimIn(b.Text, b.Kind == article.HTML || b.Language == "html" || b.Language == "vue")
}

// statesJavaScript says whether an output block that follows these may be a JavaScript program's.
// It is not if all the blocks since the previous output block are in other languages.
func statesJavaScript(before []article.Block) bool {
	others := 0
	for _, b := range slices.Backward(before) {
		switch {
		case b.Language == article.OutputLanguage:
			return others == 0
		case b.MayBeJavaScript():
			return true
		case b.Kind == article.Fence:
			others++
		}
	}
	return others == 0
}
