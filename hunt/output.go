package hunt

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"evbench/internal/lazy"
)

const (
	outputBytes  = 16 << 10
	excerptLines = 14
)

var (
	colourCode = lazy.Regexp(`\x1b\[[0-9;?]*[A-Za-z]`)
	number     = lazy.Regexp(`[0-9.]+`)
	errorLine  = lazy.Regexp(`(?m)^\w*Error\b`)
	framePlace = lazy.Regexp(`([^\s(]+):(\d+):\d+`)
	stackFrame = lazy.Regexp(`^\s*(at |❯ |>?\s*\d+ ?\|)|\(node:|^\s*node:`)

	// runnerTimeout is how Mocha, Jest, Vitest and node:test word a deadline.
	runnerTimeout = lazy.Regexp(`Timeout of \d+ms exceeded|Exceeded timeout of \d+ ms|(Test|Hook) timed out in \d+ms|test timed out after \d+ms`)
	anyTimeout    = lazy.Regexp(`(?i)\btimed?[ _-]?out(error)?\b|ETIMEDOUT|deadline|too (slow|long)|in time`)
	// failedSummary is how Mocha and Jest sum up a failed run.
	failedSummary = lazy.Regexp(`(?m)^ +\d+ failing$|^Tests: +\d+ failed`)
	// neverSettled is how Node words a promise that nothing is left to settle.
	neverSettled = lazy.Regexp(`still pending but the event loop has already resolved|unsettled top-level await`)
)

// testNames find the failing tests in the output of each runner's usual reporters.
var testNames = []func() *regexp.Regexp{
	lazy.Regexp(`(?m)^\s*not ok \d+ (?:- )?([^#\n]+?)(?: # time=.*)?$`), // TAP
	lazy.Regexp(`(?m)^\s*✖ (.+) \([\d.]+ms\)$`),                         // node:test
	lazy.Regexp(`(?m)^\s*● (.+)\n\n`),                                   // Jest
	lazy.Regexp(`(?m)^\s*FAIL +[^>\n]+ > (.+)$`),                        // Vitest
	lazy.Regexp(`(?m)^\n  \d+\) (.+(?:\n {7,}\S.*)*):\n`),               // Mocha
	lazy.Regexp(`done\(\) called multiple times in test <(.+?)>`),       // Mocha, after the test has ended
	lazy.Regexp(`(?m)^\s*✘ \[fail\]: (.+)$`),                            // AVA
}

func plain(output string) string {
	return strings.ReplaceAll(colourCode().ReplaceAllString(output, ""), "\r\n", "\n")
}

// failingTests lists the tests that some output says have failed, in its order.
func failingTests(output string) []string {
	var names []string
	output = plain(output)
	for _, pattern := range testNames {
		for _, match := range pattern().FindAllStringSubmatch(output, -1) {
			name := strings.Join(strings.Fields(match[1]), " ")
			if name != "Console" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// newLines keeps what a failing run said and a passing one did not, without stack frames and quoted source.
func newLines(output, passing string) string {
	known := map[string]bool{}
	for line := range strings.Lines(plain(passing)) {
		known[number().ReplaceAllString(line, "")] = true
	}
	var kept strings.Builder
	for line := range strings.Lines(plain(output)) {
		if !known[number().ReplaceAllString(line, "")] && !stackFrame().MatchString(line) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// A blamedLine is a place in a stack trace, with its file as the runner printed it.
type blamedLine struct {
	file string
	line int
}

func blamedLines(output string) []blamedLine {
	var lines []blamedLine
	for _, match := range framePlace().FindAllStringSubmatch(end(output), -1) {
		line, _ := strconv.Atoi(match[2]) // One too large to read is near nothing.
		lines = append(lines, blamedLine{match[1], line})
	}
	return lines
}

// end keeps the last whole lines of some output.
func end(output string) string {
	if len(output) <= outputBytes {
		return output
	}
	kept := output[len(output)-outputBytes:]
	return kept[strings.IndexByte(kept[:len(kept)/2], '\n')+1:]
}

// excerpt is what follows the last mention of a failing test, or else the last error, or else the end of the output.
func excerpt(output, test string) string {
	output = plain(output)
	from := -1
	for _, pattern := range testNames {
		for _, match := range pattern().FindAllStringSubmatchIndex(output, -1) {
			if strings.Join(strings.Fields(output[match[2]:match[3]]), " ") == test {
				from = max(from, strings.LastIndexByte(output[:match[2]], '\n')+1)
			}
		}
	}
	if from < 0 {
		output = end(output)
		if errors := errorLine().FindAllStringIndex(output, -1); errors != nil {
			from = errors[len(errors)-1][0]
		}
	}
	var lines []string
	for line := range strings.Lines(output[max(from, 0):]) {
		line = strings.TrimRight(line, " \t\n")
		if line != "" && !strings.Contains(line, "(node:") && !strings.Contains(line, "/inject.cjs:") {
			lines = append(lines, line)
		}
	}
	if from < 0 {
		lines = lines[max(0, len(lines)-excerptLines):]
	}
	return end(strings.Join(lines[:min(len(lines), excerptLines)], "\n"))
}
