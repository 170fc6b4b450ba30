// Package lines decides which parts of a program's output belong to its ordering.
package lines

import (
	"regexp"
	"strings"
	"sync"

	"evbench/internal/lazy"
)

var (
	framePattern = lazy.Regexp(`^ {4,}(?:at (?:.*(?::\d+\)?|\((?:<anonymous>|native|index \d+)\))|<anonymous>|node:\S+?)|\.\.\. .*matching cause.*\.\.\.)( \{|,| [\]}]+,?)?$`)
	// A duration takes its unit along, since console.timeEnd changes unit at one second.
	numberPattern = lazy.Regexp(`-?\d+(?:\.\d+)?(?:e[+-]?\d+)?(?:m?s\b)?|-?Infinity|NaN`)
	tokenPattern  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(numberPattern().String() + `|[A-Z][A-Za-z]{1,2}\b`)
	})
	leadingTokenPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:` + tokenPattern().String() + `)`)
	})
)

// IsFrame reports whether a line is a stack frame.
func IsFrame(line string) bool {
	return strings.HasPrefix(line, "    ") && framePattern().MatchString(line)
}

// WithoutFrames drops stack frames, which name paths and internals. It leaves its argument alone.
func WithoutFrames(all []string) []string {
	kept := make([]string, 0, len(all))
	for _, line := range all {
		if !IsFrame(line) {
			kept = append(kept, line)
		}
	}
	return kept
}

// A Range is the bytes of a line from its first element up to its second.
type Range = [2]int

// Numbers finds the numbers in a line.
func Numbers(line string) []Range { return find(numberPattern(), line) }

// Tokens finds what the time of day can change: numbers, and words such as Mon, Jan and PM.
func Tokens(line string) []Range { return find(tokenPattern(), line) }

func find(pattern *regexp.Regexp, line string) []Range {
	var found []Range
	for _, match := range pattern.FindAllStringIndex(line, -1) {
		found = append(found, Range{match[0], match[1]})
	}
	return found
}

// Shape is a line with its tokens masked.
func Shape(line string) string { return Blank(line, Tokens(line)) }

// Blank replaces ascending ranges by a placeholder.
func Blank(line string, ranges []Range) string {
	var masked strings.Builder
	done := 0
	for _, r := range ranges {
		masked.WriteString(line[done:r[0]])
		masked.WriteByte(0)
		done = r[1]
	}
	return masked.String() + line[done:]
}

// tokenLength measures the token that text starts with, or gives -1.
func tokenLength(text string) int {
	if match := leadingTokenPattern().FindStringIndex(text); match != nil {
		return match[1]
	}
	return -1
}
