package dialect

import (
	"strings"
	"unicode/utf8"
)

// OriginalColumn gives the column, counted from 1, that a place in a lowered line had before. It reads the comments that insert writes.
func OriginalColumn(lowered string, column int) int {
	original := 0
	for {
		plain, rest, _ := strings.Cut(lowered, " /*evbench:")
		replaced, _, _ := strings.Cut(rest, "*/")
		_, after, found := strings.Cut(rest, "/*:evbench*/")
		before, through := utf8.RuneCountInString(plain), utf8.RuneCountInString(lowered[:len(lowered)-len(after)])
		switch {
		case !found || column <= before:
			return original + column
		case column <= through:
			return original + before + 1
		}
		original, column, lowered = original+before+utf8.RuneCountInString(replaced), column-through, after
	}
}
