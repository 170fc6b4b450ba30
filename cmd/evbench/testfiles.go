package main

import (
	"evbench/internal/lazy"
	"evbench/programs"
	"evbench/reports/display"
)

// usesTestRunner matches an import of a test runner, or a test declared with a runner's globals.
var usesTestRunner = lazy.Regexp(`(?m)(require\(|from )['"](node:test|vitest|mocha|ava|tape|tap|@jest/globals)['"]|^(describe|it|test)(\.\w+)?\(\s*['"` + "`]")

// pointToHunt advises on the first input that looks like a test. It changes nothing of what is run.
func (a *app) pointToHunt(inputs []programs.Input) {
	for _, input := range inputs {
		if input.Program != nil && !input.Program.InMemory && usesTestRunner().MatchString(input.Program.Source) {
			a.complain(display.CommandLine([]string{input.Program.Name}) + " looks like a test. To find out why a test is flaky, run it as usual under hunt: evbench hunt -- npm test")
			return
		}
	}
}
