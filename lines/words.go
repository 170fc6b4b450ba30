package lines

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A Word is a run of letters, a number or one sign, with its place in a text.
type Word struct {
	Text     string
	From, To int
}

// IsNumber reports whether the word is a decimal number.
func (w Word) IsNumber() bool { return strings.ContainsAny(w.Text, "0123456789") }

// IsPunctuation reports whether the word is a sign.
func (w Word) IsPunctuation() bool {
	return !strings.ContainsFunc(w.Text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

var wordPattern = sync.OnceValue(func() *regexp.Regexp {
	const separators = "[-=—]+>|[\\s'\"`‘’“”,，、;；:：→⇒。.|]"
	return regexp.MustCompile(separators + `|(\B-\d+(?:\.\d+)?|\d+(?:\.\d+)?|\p{Han}|[^\P{L}\p{Han}]+|.)`)
})

// Words splits a text as a person copies an output: quotes, and whatever only separates values, are left out.
func Words(text string) []Word {
	var words []Word
	for _, at := range wordPattern().FindAllStringSubmatchIndex(text, -1) {
		if at[2] >= 0 {
			words = append(words, Word{text[at[2]:at[3]], at[2], at[3]})
		}
	}
	return words
}

// SameWords reports whether two texts differ only in their quotes and separators.
func SameWords(a, b string) bool {
	return slices.EqualFunc(Words(a), Words(b), func(x, y Word) bool { return x.Text == y.Text })
}

var remarkPattern = sync.OnceValue(func() *regexp.Regexp {
	const when = `|,? (?:after|at|in) (?:about |~)?[\d.]+ ?(?:ms|s|seconds?)\.?$|\s[\d.]+ ?(?:s|秒|ms)后.*$`
	return regexp.MustCompile(`(?m)(?:^|\s)(?://|#|<-+|←|—|–|- )\s*\pL.*$|(?:^|\s)//.*$|(?:^|\s)\([^()]*\pL[^()]*\)\s*$|（[^（）]*）\s*$|^\s*(?:\d+[.)、]\s+|[>-] )` + when)
})

// WithoutRemarks drops what a person adds to a line of output: a number before it, or a comment, a bracket or a time after it.
func WithoutRemarks(text string) string {
	return strings.TrimSpace(remarkPattern().ReplaceAllString(text, ""))
}
