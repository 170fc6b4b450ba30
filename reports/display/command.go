package display

import (
	"strings"

	"evbench/internal/lazy"
)

var shellWord = lazy.Regexp(`^[\w@%+=:,./-]+$`)

// CommandLine writes a command so that a POSIX shell reads back the same words.
func CommandLine(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = arg
		if !shellWord().MatchString(arg) {
			words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
