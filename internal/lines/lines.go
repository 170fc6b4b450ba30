// Package lines decides which parts of a program's output belong to its ordering.
package lines

import (
	"regexp"
	"strings"
	"sync"
)

var (
	framePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^ {4,}(?:at (?:.*(?::\d+\)?|\((?:<anonymous>|native|index \d+)\))|<anonymous>|node:\S+?)|\.\.\. .*matching cause.*\.\.\.)( \{|,| [\]}]+,?)?$`)
	})
	// A duration takes its unit along, since console.timeEnd changes unit at one second.
	numberPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`-?\d+(?:\.\d+)?(?:e[+-]?\d+)?(?:m?s\b)?`)
	})
	tokenPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(numberPattern().String() + `|[A-Z][A-Za-z]{1,2}\b`)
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

// Mask replaces ascending ranges by a placeholder.
func Mask(line string, ranges []Range) string {
	var masked strings.Builder
	done := 0
	for _, r := range ranges {
		masked.WriteString(line[done:r[0]])
		masked.WriteByte(0)
		done = r[1]
	}
	return masked.String() + line[done:]
}

// Shape is a line with its tokens masked.
func Shape(line string) string { return Mask(line, Tokens(line)) }

// Match reports whether real is the model's line but for the variable ranges, and
// returns what stands in each. A token stands for one token, other text for any text.
func Match(model string, variable []Range, real string) (values []string, ok bool) {
	done := 0
	for i, r := range variable {
		if real, ok = strings.CutPrefix(real, model[done:r[0]]); !ok {
			return nil, false
		}
		done = r[1]
		length := tokenLength(real)
		if tokenLength(model[r[0]:r[1]]) != r[1]-r[0] || r[0] == r[1] {
			if i+1 < len(variable) {
				length = strings.Index(real, model[done:variable[i+1][0]])
			} else {
				length = len(real) - len(model[done:])
			}
		}
		if length < 0 {
			return nil, false
		}
		values, real = append(values, real[:length]), real[length:]
	}
	return values, real == model[done:]
}

// tokenLength measures the token that text starts with, or gives -1.
func tokenLength(text string) int {
	if match := tokenPattern().FindStringIndex(text); match != nil && match[0] == 0 {
		return match[1]
	}
	return -1
}
