package browser_test

import (
	"slices"
	"strings"
	"testing"

	"evbench/models/internal/browser"
	"evbench/models/internal/execution"
	"evbench/models/internal/search"
	"evbench/programs"
)

// outputsOn lists what a program prints, or is refused for, with no stall and no assumption.
func outputsOn(t *testing.T, build browser.Build, source string) (outputs []string) {
	loop, err := browser.New(programs.FromText("a.js", "a.js", helpers+source).Program, build)
	if err != nil {
		t.Fatal(err)
	}
	defer loop.Realm().Close()
	for paths := []search.Path{nil}; len(paths) > 0; paths = paths[1:] {
		outcome := execution.Run(loop, execution.Plan{Path: paths[0], Horizon: execution.MaxTasks})
		for _, branch := range outcome.Branches {
			paths = append(paths, branch.Path())
		}
		var printed []string
		for _, line := range outcome.Lines {
			printed = append(printed, line.Text)
		}
		if outcome.Missing != nil {
			outputs = append(outputs, outcome.Missing.API)
		} else if outcome.Ending == execution.Finished && len(outcome.Assumes) == 0 {
			outputs = append(outputs, strings.Join(printed, " "))
		}
	}
	slices.Sort(outputs)
	return slices.Compact(outputs)
}

func TestOtherBuildsOfChrome(t *testing.T) {
	for name, test := range map[string]struct {
		source        string
		build         browser.Build
		newest, other []string
	}{
		"Windows has more leeway": {
			`setTimeout(() => { setTimeout(say('long'), 40); setTimeout(() => setTimeout(say('short'), 30), 22) }, 60)`,
			browser.Build{Major: 156, OS: "windows"}, []string{"long short"}, []string{"short long"}},
		"an older one may clamp the fifth timer": {
			`onmessage = say('message'); (function nest(level) { level < 5 ? setTimeout(nest, 0, level + 1) : (setTimeout(say('fifth')), postMessage(0)) })(1)`,
			browser.Build{Major: 140}, []string{"fifth message"}, []string{"fifth message", "message fifth"}},
		"or give an interval 1 ms": {
			`const id = setInterval(() => { log('interval'); clearInterval(id) }); setTimeout(say('timeout'))`,
			browser.Build{Major: 140}, []string{"interval timeout"}, []string{"interval timeout", "timeout interval"}},
		"one with another scheduler is refused": {
			`scheduler.yield().then(say('resumed'))`,
			browser.Build{Major: 120}, []string{"resumed"}, []string{"scheduler.yield in a Chrome older than 129"}},
	} {
		newest, other := outputsOn(t, browser.Build{}, test.source), outputsOn(t, test.build, test.source)
		if !slices.Equal(newest, test.newest) || !slices.Equal(other, test.other) {
			t.Errorf("%s: got %q on the newest and %q on %+v", name, newest, other, test.build)
		}
	}
}
