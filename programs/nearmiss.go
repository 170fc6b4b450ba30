package programs

import (
	"strings"

	"evbench/internal/lazy"
)

var (
	// looseMark is the directive mark as people type it: in any case, after more
	// comment signs, and with a full-width colon or none.
	looseMark = lazy.Regexp(`(?i)^[/!*#@\s\p{Zs}-]*ev[-_ ]?bench(?:[\s\p{Zs}]*([:：])|[\s\p{Zs};；,=-])[\s\p{Zs}-]*(.*)$`)
	// strayMark is the mark, perhaps misspelt, anywhere in a comment.
	strayMark = lazy.Regexp(`(?i)\b(?:e[evbnch]{4,7}|\w*bench)\W+(\w.*)$`)
	// claimShape is a claim with any mark or none.
	claimShape = lazy.Regexp(`(?i)\b(?:always|\w*bench\b.*?)\s+["'“‘].*["'”’]\s+(?:before|after)\s+["'“‘]`)
	// arguments tells a directive from a sentence that happens to start like one.
	arguments = lazy.Regexp(`["“\d]|\b(?:before|takes)\b`)
)

// mayHoldDirective spares most programs the search of their comments.
func mayHoldDirective(source string) bool {
	lower := strings.ToLower(source)
	return strings.Contains(lower, "bench") || strings.Contains(lower, "always") || strings.Contains(lower, "evb")
}

// directiveIn returns what follows the mark, if the comment starts with one.
// Without a colon, the rest must look like a directive too.
func directiveIn(comment string) (text string, found bool) {
	match := looseMark().FindStringSubmatch(comment)
	if match == nil || strings.HasPrefix(comment, "// ") { // that one is commented out
		return "", false
	}
	return match[2], match[1] != "" || looksLikeDirective(match[2])
}

// isNearMiss says that a comment which is no directive was probably meant as one.
func isNearMiss(comment string) bool {
	match := strayMark().FindStringSubmatch(comment)
	return match != nil && looksLikeDirective(match[1]) || claimShape().MatchString(comment)
}

func looksLikeDirective(text string) bool {
	name, rest := cutName(text)
	_, known := directives[name]
	return known && (arguments().MatchString(rest) || name == "runtimes")
}

// cutName splits a directive after its first word.
func cutName(text string) (name, rest string) {
	name = append(strings.Fields(text), "")[0]
	return strings.ToLower(name), strings.TrimPrefix(strings.TrimSpace(text), name)
}
