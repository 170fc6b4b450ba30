package article

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const race = "setTimeout(() => console.log('late'));\nconsole.log('early');\n"

func fenced(language, text string) string { return "```" + language + "\n" + text + "```\n" }

func describe(found Finding) string {
	switch output := found.Output; {
	case found.Doubt != "":
		return "doubt"
	case output == nil:
		return "none"
	case output.ByCall != nil:
		return fmt.Sprint(output.ByCall)
	default:
		return fmt.Sprintf("%q", output.Either)
	}
}

func TestFormsOfStatedOutput(t *testing.T) {
	const both, either = `[["early" "late"]]`, `[["early" "late"] ["late" "early"]]`
	code, inOrder, reversed := fenced("js", race), fenced("", "early\nlate\n"), fenced("", "late\nearly\n")
	for source, want := range map[string]string{
		code + inOrder: both,
		code + "\n## Output\n\n" + fenced("text", "early\nlate\n"):                         both,
		code + fenced("console", "$ node a.js\nearly\nlate\n$\n"):                          both,
		code + "<details><summary>答案</summary>\n\n" + inOrder + "\n</details>\n":           both,
		code + "<details>\n<pre><code>early\nlate</code></pre>\n</details>\n":              both,
		code + "结果：\n" + fenced("js", "// early\n// late\n"):                               both,
		code + "\nIt prints `early`, then `late`.\n":                                       both,
		code + "\nThe order is:\n\n1. `early`\n2. `late` (a task)\n":                       both,
		fenced("js", race+"// Output:\n// early\n// late\n// The timer must wait.\n"):      both,
		fenced("js", race+"/* 输出：\n early\n late\n*/\n"):                                   both,
		fenced("js", "f(() => console.log('late')); // 2nd\nconsole.log('early'); // 1\n"): both,
		fenced("js", race+"// early -> late\n"):                                            `[["early -> late"]]`,
		code + "\n输出结果为：early late\n":                                                      `[["early late"]]`,
		code + inOrder + "or\n" + reversed:                                                 either,
		code + fenced("sh", "$ node a.js\nearly\nlate\n$ node a.js\nlate\nearly\n"):        either,
		fenced("js", race+"// early late 或 late early\n"):                                  `[["early late"] ["late early"]]`,
		fenced("js", "console.log(a); // 1\nconsole.log('b', b); // => 2\n"):               "[{2 2 1} {3 3 b 2}]",
		fenced("js", "console.log(a);\n// 1\n\nconsole.log(b);\n// 2\n"):                   "[{2 2 1} {5 5 2}]",

		code:                                   "none",
		code + "\n## Next topic\n\n" + inOrder: "none",
		code + fenced("sh", "npm install left-pad\n"):                  "none",
		code + fenced("", "┌───────┐\n│ early │\n└───────┘\n"):         "none",
		code + "The result is the same:\n" + code:                      "none",
		code + "\nYou might think that it prints `late`, `early`.\n":   "none",
		code + "\nFirst it prints `early`.\n":                          "none",
		fenced("js", race+"// the timer has to wait for the script\n"): "none",
		fenced("js", "console.log('a'); // synchronous\n"):             "none",

		code + inOrder + reversed:               "doubt",
		code + fenced("", "early\nlate\n...\n"): "doubt",
	} {
		for _, saved := range []string{source, strings.ReplaceAll(source, "\n", "\r\n")} {
			if got := describe(Find(Blocks(saved), 0)); got != want {
				t.Errorf("got %s, want %s, from:\n%s", got, want, saved)
			}
		}
	}
}

func TestAnyArticleCanBeRead(t *testing.T) {
	pieces := []string{"```js\n", "```\n", "\n", "console.log(", "console.", "'a'", ")", "// ", "/*", "Output:", "or", "`a`", "- ", "# ", "<pre>", "</pre>", "1", "输出", "$ node a.js\n"}
	rapid.Check(t, func(t *rapid.T) {
		blocks := Blocks("```js\n" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40).Draw(t, "text"), ""))
		for i := range blocks {
			if output := Find(blocks, i).Output; output != nil && (output.Line == 0 || len(slices.Concat(output.Either...))+len(output.ByCall) == 0) {
				t.Errorf("an empty or unplaced output: %+v", output)
			}
		}
	})
}
