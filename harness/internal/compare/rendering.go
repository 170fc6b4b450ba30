package compare

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"evbench/lines"
	"evbench/results"
)

// devTools lists how a browser's console differs from Node's in printing a value, and what it adds to a line.
var devTools = sync.OnceValue(func() []rewrite {
	rule := func(pattern, replacement string) rewrite { return rewrite{regexp.MustCompile(pattern), replacement} }
	return []rewrite{
		rule(`^\s*(?:VM\d+|\S+\.(?:[cm]?js|html)):\d+(?::\d+)? +| +(?:at )?(?:VM\d+|\S+\.(?:[cm]?js|html)):\d+$`, ""),
		rule(`<(?:fulfilled|resolved)>:?`, ""),
		rule(`(?:\bArray ?)?\(\d+\) ?\[|\bArray \[`, "["),
		rule(`\bObject \{`, "{"),
		rule(`^\s+at .*|^\s*at \S+( \(.*\))?$`, ""),
	}
})

type rewrite struct {
	pattern     *regexp.Regexp
	replacement string
}

func asNodePrints(stated []string) []string {
	rewritten := slices.Clone(stated)
	for i := range rewritten {
		for _, rule := range devTools() {
			rewritten[i] = rule.pattern.ReplaceAllString(rewritten[i], rule.replacement)
		}
	}
	return rewritten
}

// readings gives the ways to take a person's rendering of an ordering's stdout, the most literal first.
// It may have remarks in it, and lines from stderr among the others, as a terminal shows them.
// A console also echoes the value of the last statement.
func readings(stated []string, o results.Ordering) [][]string {
	all := [][]string{stated, asNodePrints(stated), asNodePrints(stated)}
	for i, line := range all[2] {
		all[2][i] = lines.WithoutRemarks(line)
	}
	complaints := strings.Split(o.Stderr, "\n")
	for _, reading := range all[:3] {
		all = append(all, slices.DeleteFunc(slices.Clone(reading), func(line string) bool {
			isSame := func(printed string) bool {
				return lines.SameWords(strings.Trim(printed, "[]"), strings.Trim(line, "[]"))
			}
			isEcho := line == "undefined" || strings.HasPrefix(line, "Promise")
			return (isEcho || slices.ContainsFunc(complaints, isSame)) && !slices.ContainsFunc(o.Lines, isSame)
		}))
	}
	return all
}

// restate lines a rendering up with an ordering, word by word. It gives the ordering's own lines with the
// rendering's numbers in place of its measurements, or else the first difference.
func restate(stated []string, o results.Ordering) ([]string, *results.Difference) {
	text := strings.Join(stated, "\n")
	words, output := lines.Words(text), o.Output()
	restated := make([]string, len(o.Lines))
	for i, line := range o.Lines {
		own, start, done := lines.Words(line), words, 0
		for k, word := range own {
			isMeasured := func(part lines.Part) bool { return part.From <= word.From && word.To <= part.To }
			// A page cannot look into a promise, so it prints each as "Promise {}".
			if k > 1 && own[k-2].Text+own[k-1].Text+word.Text == "Promise{}" {
				words = words[endOfBraces(words):]
			}
			switch {
			case len(words) > 0 && words[0].Text == word.Text:
			case len(words) > 0 && words[0].IsNumber() && word.IsNumber() && slices.ContainsFunc(output.Variable[i], isMeasured):
				restated[i], done = restated[i]+line[done:word.From]+words[0].Text, word.To
			default:
				return nil, &results.Difference{Line: i + 1, Expected: excerpt(text, start, len(own), len(stated) > 1), Real: line}
			}
			words = words[1:]
		}
		restated[i] += line[done:]
	}
	if len(words) > 0 {
		return nil, &results.Difference{Line: len(o.Lines) + 1, Expected: excerpt(text, words, len(words), true)}
	}
	return restated, nil
}

// endOfBraces finds the brace that closes one that is open.
func endOfBraces(words []lines.Word) int {
	depth := 1
	for i, word := range words {
		depth += map[string]int{"{": 1, "}": -1}[word.Text]
		if depth == 0 {
			return i
		}
	}
	return 0
}

// excerpt gives the text of the first count words or, if wholeLine is set, the rest of the first one's line.
func excerpt(text string, words []lines.Word, count int, wholeLine bool) string {
	if len(words) == 0 {
		return ""
	}
	line, _, _ := strings.Cut(text[words[0].From:], "\n")
	if !wholeLine {
		line = text[words[0].From:words[min(count, len(words))-1].To]
	}
	return strings.Trim(line, `'"`)
}
