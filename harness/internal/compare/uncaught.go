package compare

import (
	"slices"
	"strings"

	"evbench/internal/lazy"
	"evbench/results"
)

var (
	uncaughtPrefix = lazy.Regexp(`^Uncaught:? (?:\(in promise\) )?`)
	errorHeadline  = lazy.Regexp(`^\[?(?:\w*(?:Error|Exception)(?: \[\w+\])?(?::|\]?$)|FATAL ERROR:)`)
	// Node sets out an uncaught error as its place, its line of source and a caret, then the
	// error with its properties, then its own version.
	nodeError  = lazy.Regexp(`(?m)^.+:\d+\n.*\n[ \t]*\^+\n+(.+)`)
	aboveError = lazy.Regexp(`(?m)\n*(?:^.+:\d+\n)?^.*\n[ \t]*\^+\n*\z`)
	belowError = lazy.Regexp(`\A(?:(?:[ \t].*\n)*\}\n)?(?:\(Use .node --trace-uncaught.*\n)?(?:\n*Node\.js v.*\n)?`)
	errorName  = lazy.Regexp(`^\w+`)
)

// uncaughtErrors finds the first line of each error that went uncaught, in a model's stderr or a runtime's.
func uncaughtErrors(stderr string) []string {
	stderr = strings.ReplaceAll(stderr, "\r\n", "\n")
	if found := nodeError().FindAllStringSubmatch(stderr, -1); found != nil {
		return found[len(found)-1][1:]
	}
	var marked, last []string
	for line := range strings.SplitSeq(stderr, "\n") {
		if uncaughtPrefix().MatchString(line) {
			marked = append(marked, uncaughtPrefix().ReplaceAllString(line, ""))
		} else if headline := strings.TrimPrefix(line, "error: "); errorHeadline().MatchString(headline) { // as Deno and Bun begin
			last = []string{headline}
		}
	}
	if marked == nil {
		return last
	}
	return marked
}

// withoutErrors leaves of an output block what is said to be on stdout. It reports
// whether the ordering threw, and the block stated each of its errors.
func withoutErrors(block []string, o results.Ordering) (rest []string, stated bool) {
	if o.Exit == 0 {
		return block, false
	}
	errors := uncaughtErrors(o.Stderr)
	for _, thrown := range errors {
		at := len(block) - 1
		for at >= 0 && !statesError(block[at], thrown) {
			at--
		}
		if at < 0 {
			return block, false
		}
		above, below := joinLines(block[:at]), joinLines(withoutMessage(block[at+1:], o.Stderr, thrown))
		if cut := aboveError().FindStringIndex(above); cut != nil {
			above = above[:cut[0]] + strings.Repeat("\n", min(cut[0], 1))
		}
		block = strings.Split(above+belowError().ReplaceAllString(below, ""), "\n")
		block = block[:len(block)-1]
	}
	return block, len(errors) > 0
}

// withoutMessage passes the lines that go on as an error's message does after its first.
func withoutMessage(block []string, stderr, first string) []string {
	_, message, _ := strings.Cut(stderr, first+"\n")
	for line := range strings.Lines(message) {
		if len(block) == 0 || block[0] != strings.TrimRight(line, " \n") {
			break
		}
		block = block[1:]
	}
	return block
}

func joinLines(all []string) string { return strings.Join(append(slices.Clone(all), ""), "\n") }

// statesError accepts an error's first line, with or without "Uncaught", or its name alone.
// An ellipsis, in either, stands for any text: the model has one where only the real engine has the words.
func statesError(line, thrown string) bool {
	line, thrown = strings.Trim(uncaughtPrefix().ReplaceAllString(line, ""), `"'`), strings.Trim(thrown, `"'`)
	covers := func(pattern, text string) bool {
		before, after, open := strings.Cut(pattern, "…")
		return pattern == text || open && before != "" && strings.HasPrefix(text, before) && strings.HasSuffix(text, after[strings.LastIndex("…"+after, "…"):])
	}
	return covers(thrown, line) || covers(line, thrown) || errorHeadline().MatchString(line) && line == errorName().FindString(thrown)
}
