package programs

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"evbench/runtimes"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

const (
	nodeGlobals    = "require process setImmediate clearImmediate Buffer __dirname __filename module exports global"
	browserGlobals = `window self document location history localStorage sessionStorage alert requestAnimationFrame requestIdleCallback
		scheduler TaskController MutationObserver ResizeObserver IntersectionObserver XMLHttpRequest postMessage addEventListener
		dispatchEvent onmessage onerror onload onunhandledrejection Image Worker HTMLElement getComputedStyle indexedDB`
)

// CommonJSOpening is what AsCommonJS puts ahead of the first line.
const CommonJSOpening = "(function (exports, require, module, __filename, __dirname) {"

// AsCommonJS wraps source as Node does, in a function expression on the same lines.
func AsCommonJS(source string) string {
	return CommonJSOpening + withoutShebang(source) + "\n})"
}

func withoutShebang(source string) string {
	source = strings.TrimPrefix(source, "\uFEFF")
	if rest, found := strings.CutPrefix(source, "#!"); found {
		return "//" + rest
	}
	return source
}

// SyntaxError words the engine's complaint, with a remedy where the cause is a common one.
func (p *Program) SyntaxError(line int, message string) *Error {
	all := strings.Split(strings.TrimRight(p.Source, "\r\n"), "\n")
	line = min(line, len(all))
	remedy := "fix the program so that it parses"
	switch typed := regexp.MustCompile(`^\s*(export )?(interface|type|enum) \w+|[\w)]: (string|number|boolean|void|any|unknown|Promise<)`); {
	case strings.Contains(message, "stack overflow"):
		message, remedy = "nested deeper than the model can parse", "flatten the program"
	case line <= 0 || p.TypeScript != "" || !typed.MatchString(all[line-1]):
	case p.Output != nil:
		remedy = "this looks like TypeScript; mark the block as ts"
	case p.InMemory || p.Page:
		remedy = "this looks like TypeScript; take the types out"
	default:
		remedy = "this looks like TypeScript; rename the file to .ts"
	}
	return &Error{p.Name, line, fmt.Sprintf("syntax error: %s; %s", message, remedy)}
}

// compileFirst advises a command. A compiler drops comments, so the command puts the directives back.
func compileFirst(name, source string) string {
	var directives []string
	for _, c := range directiveComments(source, false) {
		directives = append(directives, "/* "+strings.ReplaceAll(c.text, "*/", `*\x2f`)+" */")
	}
	command := "npx esbuild " + shellWord(name)
	if len(directives) > 0 {
		command += " --banner:js=" + shellWord(strings.Join(directives, " "))
	}
	return "compile it first, as in: " + command + " | evbench run -"
}

func shellWord(text string) string {
	if regexp.MustCompile(`^[\pL\pN_./-]+$`).MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// globals lists the names that a program uses and does not declare, and those of them that tie
// it to a runtime. Importing a package counts as needing "require".
func (p *Program) globals() (names, needed []string) {
	tree, err := js.Parse(parse.NewInputString(withoutShebang(p.Source)), js.Options{Inline: !p.Module})
	if err != nil {
		return nil, nil // the engine reports syntax errors
	}
	for _, variable := range tree.Undeclared {
		names = append(names, string(variable.Data))
	}
	for _, statement := range tree.List {
		if imported, ok := statement.(*js.ImportStmt); ok {
			bound := append([]js.Alias{{Binding: imported.Default}}, imported.List...)
			names = slices.DeleteFunc(names, func(name string) bool {
				return slices.ContainsFunc(bound, func(alias js.Alias) bool { return string(alias.Binding) == name })
			})
			if !strings.ContainsAny(string(imported.Module[1:2]), "./") {
				needed = append(needed, "require")
			}
		}
	}
	return names, append(needed, neededGlobals(tree, names)...)
}

// Families says where a program belongs: where its directive says, else where the globals that it needs exist.
func (p *Program) Families() []runtimes.Kind {
	if len(p.Runtimes) > 0 {
		var families []runtimes.Kind
		for _, kind := range p.Runtimes {
			families = append(families, kind.Family())
		}
		return families
	}
	if p.Page || len(p.Clicks) > 0 {
		return []runtimes.Kind{runtimes.Chrome}
	}
	if strings.Contains(p.Source, "import('node:") || strings.Contains(p.Source, `import("node:`) {
		return []runtimes.Kind{runtimes.Node}
	}
	_, used := p.globals()
	uses := func(names string) bool {
		return slices.ContainsFunc(strings.Fields(names), func(name string) bool { return slices.Contains(used, name) })
	}
	switch node, browser := uses(nodeGlobals), uses(browserGlobals); {
	case node && !browser:
		return []runtimes.Kind{runtimes.Node}
	case browser && !node, len(p.URLs) > 0:
		return []runtimes.Kind{runtimes.Chrome}
	case p.audience != "":
		return []runtimes.Kind{p.audience}
	}
	return []runtimes.Kind{runtimes.Node, runtimes.Chrome}
}

// CheckStandsAlone refuses a file that only a test runner can run.
func (p *Program) CheckStandsAlone() error {
	if p.Page || !strings.Contains(p.Source, "expect(") && !strings.Contains(p.Source, "describe(") {
		return nil
	}
	used, _ := p.globals()
	imported := regexp.MustCompile(`['"](@jest/globals|vitest)['"]`).MatchString(p.Source)
	if imported || slices.Contains(used, "describe") || slices.Contains(used, "test") || slices.Contains(used, "it") {
		before := regexp.MustCompile(`\b(describe|test|it|expect)[.(]`).Split(p.Source, 2)[0]
		line := 1 + strings.Count(before, "\n")
		return &Error{p.Name, line, "this is a test for Jest or a similar runner, and cannot run alone; " +
			"copy the body of the test into a plain file, and print with console.log what it expects"}
	}
	return nil
}
