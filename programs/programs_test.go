package programs

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"evbench/runtimes"
)

func parsed(t *testing.T, fileName, source string) *Program {
	t.Helper()
	input := FromText(fileName, fileName, source)
	if input.Err != nil {
		t.Fatal(input.Err)
	}
	return input.Program
}

func realTempDir(t *testing.T) string {
	t.Helper()
	folder, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestDirectives(t *testing.T) {
	here := realTempDir(t)
	t.Chdir(here)
	p := parsed(t, "a.js", strings.Join([]string{
		"//evbench: runtimes node,chrome",
		"const half = 1 / 2, quote = /['`]/, text = `\n// evbench: nothing`;",
		`go(); // evbench: click ul > li at 1.5 s`,
		`/* evbench: url /api/user takes 30ms body {"a": 1} */`,
		"// evbench: file 慢 文件.txt takes 95ms\r",
		`// evbench: always "say \"A\"" before "B"`,
	}, "\n"))
	want := &Program{
		Runtimes:  []runtimes.Kind{"node", "chrome"},
		Clicks:    []Click{{"ul > li", 1500 * time.Millisecond, 4}},
		URLs:      []URL{{"/api/user", 30 * time.Millisecond, `{"a": 1}`}},
		SlowFiles: []SlowFile{{Paths: []string{filepath.Join(here, "慢 文件.txt")}, Takes: 95 * time.Millisecond, name: "慢 文件.txt"}},
		Claims:    []Claim{{`say "A"`, "B", 7}},
	}
	if got := (&Program{Runtimes: p.Runtimes, Clicks: p.Clicks, URLs: p.URLs, SlowFiles: p.SlowFiles, Claims: p.Claims}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

// A claim that went unread would pass unchecked.
func TestDirectivesAreFoundInAnyComment(t *testing.T) {
	const claim = `evbench: always "a" before "b"`
	for _, c := range []struct {
		name, source string
		line         int
	}{
		{"a.js", "/**\n * Why.\n * " + claim + "\n */", 3},
		{"a.html", "<p>\n<!-- " + claim + " -->", 2},
		{"a.html", "<!--\r\n  Why.\r\n  " + claim + "\r\n-->", 3},
		{"a.html", "<p>it's\n<script>\ngo(); // " + claim + "\n</script>", 3},
		{"a.html", "<script>/* " + claim + " */</script>", 1},
		{"a.html", "<pre>\n// " + claim + "\n</pre><script>`\n// " + claim + "\n`</script>", 0},
	} {
		var want []Claim
		if c.line > 0 {
			want = []Claim{{"a", "b", c.line}}
		}
		if got := parsed(t, c.name, c.source).Claims; !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", c.source, got, want)
		}
	}
}

func TestSlowFileIsKnownByThePathsThatARuntimeSees(t *testing.T) {
	here, link := realTempDir(t), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(here, link); err != nil {
		t.Skip(err)
	}
	if err := os.WriteFile(filepath.Join(here, "slow.txt"), []byte("text"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Chdir(link)
	p := parsed(t, "a.js", "// evbench: file slow.txt takes 5ms")
	if err := p.SaveIn(t.TempDir()); err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{here, filepath.Dir(p.Path)} {
		if file, declared := p.SlowFile(filepath.Join(folder, "slow.txt")); !declared || string(file.Content) != "text" {
			t.Errorf("in %s: got %+v of %+v", folder, file, p.SlowFiles)
		}
	}
}

func TestFileForATestRunnerIsRefusedAtItsLine(t *testing.T) {
	for source, line := range map[string]int{
		"1;\ndescribe('a', () => {});":                   2,
		"import { expect } from 'vitest';\n\nexpect(1);": 3,
		"function expect() {}\nexpect(1);":               0,
	} {
		err := parsed(t, "a.mjs", source).CheckStandsAlone()
		if bad, refused := errors.AsType[*Error](err); refused != (line > 0) || refused && bad.Line != line {
			t.Errorf("%q gave %v", source, err)
		}
	}
}

func TestBadDirectivesNameTheirLine(t *testing.T) {
	for _, text := range []string{"", "file a.txt", "file a.txt takes 95", "url api takes 1ms", "click #a at -1ms", `always a before b`, `always "a" before "a"`, "runtimes safari", "runtimes ,"} {
		bad, ok := errors.AsType[*Error](FromText("a.js", "a.js", "1;\n// evbench: "+text).Err)
		if !ok || bad.Line != 2 {
			t.Errorf("%q gave %v", text, bad)
		}
	}
}

func FuzzDirectives(f *testing.F) {
	f.Add("// evbench: url /a takes 3ms body \"x\"\n`${/* evbench: always \"a\" before \"b\" */ 1}`; 0755 / /x/")
	f.Add("<!-- evbench: click #a at 5ms --> // evbench: runtimes node")
	f.Fuzz(func(t *testing.T, source string) {
		for _, name := range []string{"a.js", "a.html"} {
			err := FromText(name, name, source).Err
			if bad, ok := errors.AsType[*Error](err); err != nil && (!ok || bad.Line < 1 || bad.Line > 1+strings.Count(source, "\n")) {
				t.Errorf("%s: %v names no line of the file", name, err)
			}
		}
	})
}

func TestFamilies(t *testing.T) {
	both := []runtimes.Kind{runtimes.Node, runtimes.Chrome}
	for source, want := range map[string][]runtimes.Kind{
		"setTimeout(() => console.log('document'))": both,
		"function process() {} process(); a.window": both,
		"setImmediate(f)": {runtimes.Node},
		"#!/usr/bin/env node\nif (x) return; require": {runtimes.Node},
		"requestAnimationFrame(f)":                    {runtimes.Chrome},
		"document; process":                           both,
		"// evbench: runtimes chrome\nsetImmediate":   {runtimes.Chrome},
	} {
		if got := parsed(t, "a.js", source).Families(); !slices.Equal(got, want) {
			t.Errorf("%q belongs to %v, want %v", source, got, want)
		}
	}
	for _, source := range []string{"import { scheduler } from 'timers/promises'; await scheduler.wait(1)", "await import('node:fs')"} {
		if got := parsed(t, "a.mjs", source).Families(); !slices.Equal(got, []runtimes.Kind{runtimes.Node}) {
			t.Errorf("%q belongs to %v", source, got)
		}
	}
}

func TestPackageTypeDecidesOnlyPlainNames(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"package.json": `{"type": "module"}`, "a.js": "", "b.cjs": ""} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if inputs := Load([]string{folder}, nil); len(inputs) != 2 || !inputs[0].Program.Module || inputs[1].Program.Module {
		t.Errorf("loaded %+v", inputs)
	}
}

func TestMarkdownKeepsItsLineNumbers(t *testing.T) {
	inputs := loadMarkdown("p.md", "p.md", "- item\r\n\r\n  ~~~JS title\r\n  go();\r\n  ~~~\r\n\r\n  ```output\r\n  a  \r\n\r\n  ```\r\n```js\r\nskipped\r\n```\r\n```\r\n```\r\n```output\r\n```\r\n")
	if len(inputs) != 1 || inputs[0].Name != "p.md:3" || inputs[0].Program.Source != "\n\n\ngo();\r\n" || !reflect.DeepEqual(inputs[0].Program.Output, &Output{Either: [][]string{{"a"}}, Exact: true, Line: 7}) {
		t.Errorf("loaded %+v", inputs)
	}
}

func TestEveryExampleOpensWithWhatItTeaches(t *testing.T) {
	for _, input := range Examples() {
		if input.Err != nil {
			t.Fatal(input.Err)
		}
		first, _, _ := strings.Cut(strings.TrimPrefix(input.Program.Source, "<!doctype html>\n"), "\n")
		if !strings.HasPrefix(first, "// ") && !strings.HasPrefix(first, "<!--") || strings.Contains(first, "evbench:") {
			t.Errorf("%s opens with %q", input.Name, first)
		}
	}
}
