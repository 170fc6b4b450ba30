package node

import (
	"regexp"
	"sync"

	"evbench/drivers"
)

var (
	// warningPattern matches the lines of a warning of Node's own.
	warningPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?m)^(?:\\(node:\\d+\\) |\\(Use `\\S+ --trace-).*\n")
	})
	// fatalPattern matches the start of the report of an uncaught error. Node and Bun
	// quote the source above a caret, and Deno starts with the error.
	fatalPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\n?.+:\d+\n.*\n[ \t]*\^+\n|^(?:\d+ \| .*\n)+ *\^\n|^error: Uncaught `)
	})
)

// setStderr gives a trial its stderr, and the lines of it that the program wrote itself.
func setStderr(trial *drivers.Trial, stderr string) {
	trial.Stderr = stderr[:min(len(stderr), drivers.MaxStderrBytes)]
	if stderr == "" {
		return
	}
	if trial.Exit != 0 {
		if reports := fatalPattern().FindAllStringIndex(stderr, -1); reports != nil {
			stderr = stderr[:reports[len(reports)-1][0]]
		}
	}
	trial.ErrorLines = splitLines(warningPattern().ReplaceAllString(stderr, ""))
}
