package article

import (
	"fmt"
	"slices"
	"strings"

	"evbench/internal/lazy"
	"evbench/lines"
)

// An Output is what an article says that a block prints.
type Output struct {
	// Either holds the lines of each output that is allowed. Most articles give one.
	Either [][]string
	// ByCall is used in its place when comments give each call's value, and so no order.
	ByCall []CallOutput
	// Exact is set for an output fence. Any other form is a person's rendering, with its own quotes and separators.
	Exact bool
	// Line is where it is stated.
	Line int
}

// A CallOutput is what the console call on some lines of the file prints.
type CallOutput struct {
	FirstLine, LastLine int
	Text                string
}

// A Finding is what follows a block of code.
type Finding struct {
	// Output is nil if none is stated, or if Doubt says why the stated one is ambiguous.
	Output *Output
	Doubt  string
	// Used holds the lines that open the fences with its output.
	Used []int
}

var (
	// cue finds the words with which authors introduce an output.
	cue = lazy.Regexp(`(?i)\b(?:outputs?|prints?|printed|results?|logs?|logged|answer|order|console|see|gives?|shows?)\b|输出|打印|结果|答案|顺序`)
	// alternative finds those with which they go on to another one.
	alternative = lazy.Regexp(`(?i)\b(?:or|either|sometimes|other times)\b|或|可能|有时`)
	shellPrompt = lazy.Regexp(`^(?:\S*[$%>#❯➜]\s*)?(?:node|deno|bun|npx tsx)\s.*\.[cm]?[jt]s\b`)
	drawing     = lazy.Regexp(`[\x{2500}-\x{257F}]|\+--|console\.\w+\(|\bfunction\b.*\{|=>\s*\{`)
	elision     = lazy.Regexp(`(?m)^\W*(?:\.\.\.|…+)\W*$`)
)

// Find looks for the output of the code in blocks[at]: in a later fence, in its comments, and then in the prose.
func Find(blocks []Block, at int) Finding {
	code := blocks[at]
	vocabulary := vocabularyOf(code.Text)
	found := inFences(blocks, at, vocabulary)
	commented := inComments(code, vocabulary)
	// A comment that ends the block is nearer to it than a further block of comments, which may be about a variant.
	isNearer := commented != nil && commented.Either != nil && slices.ContainsFunc(blocks, func(b Block) bool {
		return b.Extension != "" && slices.Contains(found.Used, b.Line)
	})
	if found.Output == nil && found.Doubt == "" || isNearer {
		found.Output = commented
	}
	if found.Output == nil && found.Doubt == "" {
		found = inProse(section(blocks, at), code, vocabulary)
	}
	if output := found.Output; output != nil && !output.Exact && elision().MatchString(strings.Join(slices.Concat(output.Either...), "\n")) {
		return Finding{Doubt: fmt.Sprintf("its output on line %d leaves lines out", output.Line), Used: found.Used}
	}
	return found
}

// section gives what follows a block, up to a heading that begins something else.
func section(blocks []Block, at int) []Block {
	rest := blocks[at+1:]
	for i, b := range rest {
		if b.Kind == Heading && (!cue().MatchString(b.Text) || len(lines.Words(b.Text)) > 4) {
			return rest[:i]
		}
	}
	return rest
}

// A vocabulary holds the words that a piece of code could print.
type vocabulary map[string]bool

func vocabularyOf(code string) vocabulary {
	known := vocabulary{}
	const builtIn = `undefined null true false NaN Infinity Promise pending resolved fulfilled rejected Uncaught in promise
		Error TypeError ReferenceError Object Array Function ms status value reason`
	for _, word := range lines.Words(withoutComments(code) + " " + builtIn) {
		known[word.Text] = true
	}
	return known
}

// share is the part of a text's words that the code could print. An output has a high one, and an explanation a low one.
func (v vocabulary) share(text string) float64 {
	known, all := 0, 0
	for _, word := range lines.Words(text) {
		if word.IsPunctuation() {
			continue
		}
		all++
		if v[word.Text] || word.IsNumber() {
			known++
		}
	}
	return float64(known) / float64(max(all, 1))
}

// The shares that make a text an output, with a cue before it and without one.
const shareAfterCue, shareAlone = 0.3, 0.8

func inFences(blocks []Block, at int, known vocabulary) Finding {
	rest := blocks[at+1:]
	if next := slices.IndexFunc(rest, func(b Block) bool { return b.Kind == Fence }); next < 0 || rest[next].Language != OutputLanguage {
		rest = section(blocks, at)
	}
	var found Finding
	var between string
	for _, b := range rest {
		if b.Kind != Fence {
			between += b.Text + "\n"
			continue
		}
		stated := outputsIn(b, between, known)
		switch first := found.Output; {
		case stated == nil:
			return found
		case first == nil:
			found.Output = &Output{Either: stated, Exact: b.Language == OutputLanguage, Line: b.Line}
		case alternative().MatchString(between) && len(lines.Words(between)) <= 20:
			first.Either = append(first.Either, stated...)
		case first.Exact || len(lines.Words(between)) > 20:
			return found
		default:
			return Finding{Doubt: fmt.Sprintf(`outputs on lines %d and %d follow it; write "or" between them if both are its own`, first.Line, b.Line)}
		}
		found.Used, between = append(found.Used, b.Line), ""
	}
	return found
}

// outputsIn gives nil for a fence that holds no output. A terminal's session gives one for each run in it.
func outputsIn(fence Block, introduction string, known vocabulary) [][]string {
	stated := linesOf(fence.Text)
	if fence.Language == OutputLanguage {
		return [][]string{stated}
	}
	if fence.Extension != "" && strings.TrimSpace(withoutComments(fence.Text)) == "" {
		stated = commentLines(fence.Text)
	}
	var runs [][]string
	for _, line := range stated {
		switch {
		case shellPrompt().MatchString(line):
			runs = append(runs, []string{})
		case len(runs) > 0 && strings.TrimSpace(line) != "$":
			runs[len(runs)-1] = append(runs[len(runs)-1], line)
		}
	}
	if runs != nil {
		return nilIfEmpty(slices.DeleteFunc(runs, func(run []string) bool { return len(run) == 0 }))
	}
	stated, cued := afterCue(stated)
	text := strings.Join(stated, "\n")
	needed := shareAlone
	// Authors mark an output as JavaScript too, but such a fence is more often further code.
	if cued || fence.Extension == "" && cue().MatchString(introduction) {
		needed = shareAfterCue
	}
	isCode := fence.Extension != "" && (strings.ContainsAny(text, "(=") && !cued || !cued && !cue().MatchString(introduction))
	if isCode || drawing().MatchString(text) || known.share(text) < needed {
		return nil
	}
	return splitAlternatives(stated)
}

func nilIfEmpty(runs [][]string) [][]string {
	if len(runs) == 0 {
		return nil
	}
	return runs
}

var (
	cueLabel      = lazy.Regexp(`(?i)^\W*?(?:(?:[\pL ]{0,24}?(?:outputs?|prints?|results?|logs?|order|输出|打印|结果|答案|顺序)[\pL ]{0,16}?\s*(?:[:：]|=>|->|→|$))|(?:outputs?|prints?|logs)\s|(?:依次)?(?:输出|打印|结果)+[是为]?|=>|->|→)\s*`)
	wordBetween   = lazy.Regexp(`\s+or\s+|\s*(?:或者|或)\s*`)
	aloneOnItsOwn = lazy.Regexp(`(?i)^\W*(?:or|或者?)\W*$`)
)

// afterCue takes a label such as "Output:" off the first line.
func afterCue(stated []string) (rest []string, cued bool) {
	if len(stated) == 0 || cueLabel().FindString(stated[0]) == "" {
		return stated, false
	}
	return append([]string{cueLabel().ReplaceAllString(stated[0], "")}, stated[1:]...), true
}

// splitAlternatives parts an output at "or": on a line of its own, or within its only line if both sides have the same words.
func splitAlternatives(stated []string) [][]string {
	stated = slices.DeleteFunc(slices.Clone(stated), func(line string) bool { return strings.TrimSpace(line) == "" })
	either := [][]string{{}}
	for _, line := range stated {
		if aloneOnItsOwn().MatchString(line) {
			either = append(either, []string{})
		} else {
			either[len(either)-1] = append(either[len(either)-1], line)
		}
	}
	if len(stated) != 1 {
		return either
	}
	if sides := wordBetween().Split(stated[0], -1); len(sides) == 2 && len(lines.Words(sides[0])) == len(lines.Words(sides[1])) {
		return append(either, sides[:1], sides[1:])[1:]
	}
	return either
}

func linesOf(text string) []string {
	all := []string{}
	for line := range strings.Lines(strings.TrimRight(text, " \r\n")) {
		all = append(all, strings.TrimRight(line, " \r\n"))
	}
	return all
}
