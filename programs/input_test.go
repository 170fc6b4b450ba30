package programs

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"evbench/runtimes"
)

func TestLooselyTypedMarksAreDirectives(t *testing.T) {
	for _, mark := range []string{
		"// Evbench: always", "// evbench : always", "// evbench always", "// evbench： always", "/// evbench: always", "//! evbench: always",
		"//EVBENCH:Always", "// @evbench always", "// ev-bench: always", "// evbench; always", "// evbench - always", "//\u3000evbench:\u00a0always",
	} {
		if got := parsed(t, "a.js", mark+` "a" before "b"`).Claims; !slices.Equal(got, []Claim{{"a", "b", 1}}) {
			t.Errorf("%q gave %v", mark, got)
		}
	}
}

func TestNearMissesAreErrors(t *testing.T) {
	for _, text := range []string{
		`evbnech: always "a" before "b"`, `always "a" before "b"`, `TODO evbench: always "a" before "b"`, `evbench allways "a" before "b"`,
		`// evbench: always "a" before "b"`, `evbench always a before b`, `evbench: always “a” before “b”`, `evbench always "a" after "b"`,
		`evbnch: file a.txt takes 5ms`, `note: evbench: runtimes node`, `evbench file a.txt takes 5`, `evbench: never "a" before "b"`,
	} {
		if bad, ok := errors.AsType[*Error](FromText("a.js", "a.js", "1;\n// "+text).Err); !ok || bad.Line != 2 {
			t.Errorf("%q gave %v", text, bad)
		}
	}
}

func TestProseIsNoDirective(t *testing.T) {
	for _, text := range []string{
		"evbench always finds this race", "Run it with evbench run a.js", "evbench run a.js --trials 5", "evbench's own example",
		"A tick always runs before a job", "benchmark: file size 10", "evbench", `"a" is printed before "b"`,
	} {
		if input := FromText("a.js", "a.js", "// "+text); input.Err != nil || len(input.Program.Claims) > 0 {
			t.Errorf("%q gave %+v", text, input)
		}
	}
}

func TestFencesWithTitlesOrHighlights(t *testing.T) {
	for info, want := range map[string]string{
		"js{1,3-4}": ".js", "js:line-numbers": ".js", `js title="a.mjs"`: ".mjs", "js:src/a.cjs": ".cjs", "javascript=": ".js", "js,linenos": ".js",
		"{.js}": ".js", "{js}": ".js", "language-js": ".js", "js-nolint": ".js", "node": ".js", "js [a.js]": ".js", "mjs{2}": ".mjs",
		"json": "", "jsx": "", "sh": "",
	} {
		input := loadMarkdown("p.md", "p.md", "```"+info+"\n1\n```\n\n```Output{1}\n```\n")[0]
		if (input.Err != nil) != (want == "") || input.Err == nil && extension(input.Program.Path) != want {
			t.Errorf("%s gave %+v, want %q", info, input, want)
		}
	}
}

func TestTypeofGuardsPickNoRuntime(t *testing.T) {
	both := []runtimes.Kind{runtimes.Node, runtimes.Chrome}
	for source, want := range map[string][]runtimes.Kind{
		"const root = typeof self == 'object' ? self : global; require('fs')":                            {runtimes.Node},
		"const root = typeof self == 'object' ? self : global; document.title":                           {runtimes.Chrome},
		"if (typeof module !== 'undefined') module.exports = 1; requestAnimationFrame(f)":                {runtimes.Chrome},
		"if (typeof window !== 'undefined') { document.title } else { process.title }; setImmediate(f)":  {runtimes.Node},
		"typeof (window) < 'u' && document.title; process.nextTick(f)":                                   {runtimes.Node},
		"const web = typeof window === 'object'; function f() { if (web) alert(1) } require('fs')":       {runtimes.Node},
		"function inNode() { return typeof process == 'object' } inNode() && require('fs'); document":    {runtimes.Chrome},
		"if (typeof requestAnimationFrame != 'function') patch(); requestAnimationFrame(f); process.pid": {runtimes.Node},
		"if (typeof require == 'undefined') throw 1; require('fs')":                                      {runtimes.Node},
		"if (typeof f == 'function') require('fs')":                                                      {runtimes.Node},
		"if (typeof setImmediate == 'function') setImmediate(f)":                                         both,
		"console.log(typeof window)": both,
		"const f = (self) => self; if (typeof self == 'object') f(); process.pid": {runtimes.Node},
	} {
		if got := parsed(t, "a.js", source).Families(); !slices.Equal(got, want) {
			t.Errorf("%q belongs to %v, want %v", source, got, want)
		}
	}
}

func TestCompileHintKeepsDirectives(t *testing.T) {
	got := compileFirst("my $a.tsx", "// evbench: always \"it's\" before \"*/\"\n// A comment.\n// evbench: runtimes node\n")
	want := `npx esbuild 'my $a.tsx' --banner:js='/* evbench: always "it'\''s" before "*\x2f" */ /* evbench: runtimes node */' | evbench run -`
	if !strings.HasSuffix(got, want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
