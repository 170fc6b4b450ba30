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
)

func parsed(t *testing.T, fileName, source string) *Program {
	t.Helper()
	input := FromText(fileName, fileName, source)
	if input.Err != nil {
		t.Fatal(input.Err)
	}
	return input.Program
}

func TestDirectives(t *testing.T) {
	p := parsed(t, "a.js", strings.Join([]string{
		"//evbench: runtimes node,chrome",
		"const half = 1 / 2, quote = /['`]/, text = `\n// evbench: nothing`;",
		`go(); // evbench: click ul > li at 1.5 s`,
		`/* evbench: url /api/user takes 30ms body {"a": 1} */`,
		"// evbench: file 慢 文件.txt takes 95ms\r",
		`// evbench: always "say \"A\"" before "B"`,
	}, "\n"))
	slow, _ := filepath.Abs("慢 文件.txt")
	want := &Program{
		Runtimes:  []string{"node", "chrome"},
		Clicks:    []Click{{"ul > li", 1500 * time.Millisecond, 4}},
		URLs:      []URL{{"/api/user", 30 * time.Millisecond, `{"a": 1}`}},
		SlowFiles: []SlowFile{{Paths: []string{slow}, Takes: 95 * time.Millisecond}},
		Claims:    []Claim{{`say "A"`, "B", 7}},
	}
	if got := (&Program{Runtimes: p.Runtimes, Clicks: p.Clicks, URLs: p.URLs, SlowFiles: p.SlowFiles, Claims: p.Claims}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	if page := parsed(t, "a.html", "<p>\n<!-- evbench: click #a at 5ms -->"); !slices.Equal(page.Clicks, []Click{{"#a", 5 * time.Millisecond, 2}}) {
		t.Errorf("a page's clicks are %v", page.Clicks)
	}
}

func TestBadDirectivesNameTheirLine(t *testing.T) {
	for _, text := range []string{"", "file a.txt", "file a.txt takes 95", "url api takes 1ms", "click #a at -1ms", `always a before b`, `always "a" before "a"`, "runtimes firefox"} {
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
	both := []string{Node, Chrome}
	for source, want := range map[string][]string{
		"setTimeout(() => console.log('document'))": both,
		"function process() {} process(); a.window": both,
		"setImmediate(f)": {Node},
		"#!/usr/bin/env node\nif (x) return; require": {Node},
		"requestAnimationFrame(f)":                    {Chrome},
		"document; process":                           both,
		"// evbench: runtimes chrome\nsetImmediate":   {Chrome},
	} {
		if got := parsed(t, "a.js", source).Families(); !slices.Equal(got, want) {
			t.Errorf("%q belongs to %v, want %v", source, got, want)
		}
	}
	for _, source := range []string{"import { scheduler } from 'timers/promises'; await scheduler.wait(1)", "await import('node:fs')"} {
		if got := parsed(t, "a.mjs", source).Families(); !slices.Equal(got, []string{Node}) {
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
	if len(inputs) != 1 || inputs[0].Name != "p.md:3" || inputs[0].Program.Source != "\n\n\ngo();\r\n" || !reflect.DeepEqual(inputs[0].Program.Output, &Output{[]string{"a"}, 7}) {
		t.Errorf("loaded %+v", inputs[0].Program)
	}
}

func TestEveryExampleOpensWithWhatItTeaches(t *testing.T) {
	for _, input := range Examples() {
		if input.Err != nil {
			t.Fatal(input.Err)
		}
		first, _, _ := strings.Cut(strings.TrimPrefix(input.Program.Source, "<!doctype html>\n"), "\n")
		if !strings.HasPrefix(first, "// ") && !strings.HasPrefix(first, "<!--") || strings.Contains(first, directiveMark) {
			t.Errorf("%s opens with %q", input.Name, first)
		}
	}
}
