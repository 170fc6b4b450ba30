package dialect_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"evbench/models/internal/dialect"
	"evbench/models/internal/engine"
)

func samples(tb testing.TB) (names, sources []string) {
	archive, err := txtar.ParseFile("testdata/programs.txtar")
	if err != nil {
		tb.Fatal(err)
	}
	for _, file := range archive.Files {
		names, sources = append(names, file.Name), append(sources, string(file.Data))
	}
	return names, sources
}

func TestSamplesPrintWhatNodePrints(t *testing.T) {
	names, sources := samples(t)
	major, outputs := runInNode(t, sources)
	model := newRealm(t, major)
	for i, source := range sources {
		if len(outputs[i]) == 0 || strings.HasPrefix(outputs[i][len(outputs[i])-1], "uncaught") {
			t.Errorf("%s does not run in Node: %q", names[i], outputs[i])
		}
		expectLines(t, names[i], model.run(source), outputs[i])
	}
}

func TestKeepingContextChangesNoOutput(t *testing.T) {
	const hooks = "globalThis.__evbench_context = () => 0; globalThis.__evbench_resume = (_, value) => value;"
	names, sources := samples(t)
	plain, keeping := newRealm(t, newest), newRealm(t, newest)
	keeping.has = func(name string) bool { return name == dialect.AwaitKeepsContext || plain.has(name) }
	keeping.evaluate(hooks)
	keeping.vm.Snapshot()
	for i, source := range sources {
		expectLines(t, names[i], keeping.run(source), plain.run(source))
	}
}

func TestModulesAreLowered(t *testing.T) {
	const source = `#!/usr/bin/env node
import def, { a as b, "c d" as c } from './a.js'
import * as all from './b.js' with { type: 'json' }
import './c.js'
/import\(/.test(import.meta.url)
export * as e from './d.js'
export { b }
export const later = await import('./e.js')
export default async function* () { yield import(
  './f.js') }
for await (const x of later) for await (const y of x) await /'/.exec(y)
`
	model := newRealm(t, newest)
	lowered, err := dialect.Lower(source, model.has)
	if err != nil {
		t.Fatal(err)
	}
	if _, syntax := model.vm.Compile(lowered, "program.mjs", engine.Module); syntax != nil {
		t.Errorf("%v in\n%s", syntax, lowered)
	}
	for text, want := range map[string]int{"__evbench_import": 2, "import.meta": 1, "for await": 0, "__evbench.begin": 1} {
		if got := strings.Count(lowered, text); got != want {
			t.Errorf("%q occurs %d times, want %d, in\n%s", text, got, want, lowered)
		}
	}
}

func TestOrdinarySourceIsKept(t *testing.T) {
	const ordinary = "import a from 'a'; for (let i = 0; i < 3; i++) log(await a * 2); // async function* stack"
	for _, source := range []string{ordinary, dialect.Runtime, dialect.Builtins} {
		if got, err := dialect.Lower(source, version(t, newest)); got != source || err != nil {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestCountingLoopsAreSkipped(t *testing.T) {
	model := newRealm(t, newest)
	for source, want := range map[string]string{
		"for (let i = 0; i < 1e9; i++) {}":                                            "burn 1000000000",
		"for (var i = 1; i <= 10 ** 9; ++i); log(i)":                                  "burn 1000000000|1000000001",
		"let i = 0, n = 2; while (i < n * 1e9) i += 1\nlog(i)":                        "burn 2000000000|2000000000",
		"let i = 1e9; while (i > 0) { i--; } log(i)":                                  "burn 1000000000|0",
		"let i = 0; while (i++ < 1e9); log(i)":                                        "burn 1000000000|1000000001",
		"let i = 0; while (i < 3) i++\n(log)(i)":                                      "burn 3|3",
		"for (var i = 0; i < 3; i++) log(i)":                                          "0|1|2",
		"for (var i = 0; i < '3'; i++); log(i)":                                       "3",
		"for (const i = 0; i < 3; i++);":                                              "uncaught TypeError",
		"const n = { valueOf: () => (log('read'), 1) }; let i = 0; while (i < n) i++": "read|read",
	} {
		expectLines(t, source, model.run(source), strings.Split(want, "|"))
	}
}

func TestSkippingKeepsTheFinalCount(t *testing.T) {
	model := newRealm(t, newest)
	number := rapid.SampledFrom([]string{"0", "-0", "1", "7", "-7", "2.5", "-2.5", "-0.5", "NaN", "true", "null"})
	loop := rapid.SampledFrom([]string{
		"for (; i < n; i++) {%s}", "for (; i <= n; ++i) {%s}", "for (; i > n; --i) {%s}",
		"while (i >= n) { i--;%s }", "while (i++ < n) {%s}", "while (i-- >= n) {%s}",
	})
	rapid.Check(t, func(t *rapid.T) {
		form := fmt.Sprintf("let i = %s, n = %s; %s log(i, Object.is(i, -0))", number.Draw(t, "i"), number.Draw(t, "n"), loop.Draw(t, "loop"))
		skipped, counted := model.run(fmt.Sprintf(form, "")), model.run(fmt.Sprintf(form, "0"))
		if !slices.Equal(skipped[len(skipped)-1:], counted) {
			t.Fatalf("got %q, want %q", skipped, counted)
		}
	})
}

func TestWhatNeedsLocaleDataIsUnmodelled(t *testing.T) {
	model := newRealm(t, newest)
	for source, want := range map[string]string{
		"(1).toLocaleString('de')":                                  "Intl",
		"'é'.localeCompare('f')":                                    "Intl",
		"Atomics.waitAsync":                                         "Atomics.waitAsync",
		"/(a)/.test('a'); RegExp.$1":                                "RegExp.$1",
		"new Date().toLocaleTimeString('en-US', { hour12: false })": "Intl",
	} {
		expectLines(t, source, model.run(source), []string{"unmodelled " + want})
	}
}

func TestDeepNestingIsAnError(t *testing.T) {
	for _, open := range []string{"(", "[", "{", "a=>", "`${", "class extends ", "if(a)", "function f(a=", "x={a:", "a?"} {
		_, err := dialect.Lower("import 'a'\n"+strings.Repeat(open, 100_000), version(t, newest))
		if err == nil || !strings.HasPrefix(err.Error(), "line 2: the code is nested") {
			t.Errorf("%q: got %v", open, err)
		}
	}
}

// checkLowering accepts any text. If the engine can compile it, then it must compile as lowered too.
func checkLowering(model *realm, source string) error {
	lowered, err := dialect.Lower(source, model.has)
	if err == nil && strings.Count(lowered, "\n") != strings.Count(source, "\n") {
		return fmt.Errorf("lines moved in\n%s", lowered)
	}
	model.vm.Restore()
	if _, syntax := model.vm.Compile(source, "program.js", engine.Script); syntax == nil {
		if err != nil {
			return err
		}
		_, syntax = model.vm.Compile(lowered, "program.js", engine.Script)
		if syntax != nil {
			return fmt.Errorf("%w in\n%s", syntax, lowered)
		}
	}
	return nil
}

func TestDamagedSamplesKeepTheirLines(t *testing.T) {
	_, sources := samples(t)
	models := []*realm{newRealm(t, 10), newRealm(t, newest)}
	pieces := rapid.SampledFrom([]string{"", " ", "\n", "/*\n*/", ";", "await ", "yield ", "async ", "*", "/", "(", "}", "`", ".stack", "a:", "\x00"})
	rapid.Check(t, func(t *rapid.T) {
		source := rapid.SampledFrom(sources).Draw(t, "sample")
		start := rapid.IntRange(0, len(source)).Draw(t, "start")
		end := min(len(source), start+rapid.IntRange(0, 3).Draw(t, "cut"))
		source = source[:start] + pieces.Draw(t, "piece") + source[end:]
		for _, model := range models {
			if err := checkLowering(model, source); err != nil {
				t.Fatalf("%v\nfrom\n%s", err, source)
			}
		}
	})
}

func FuzzLower(f *testing.F) {
	_, sources := samples(f)
	for _, source := range sources {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if lowered, err := dialect.Lower(source, version(t, 10)); err == nil && strings.Count(lowered, "\n") != strings.Count(source, "\n") {
			t.Errorf("lines moved in\n%s", lowered)
		}
	})
}

func BenchmarkLower(b *testing.B) {
	_, sources := samples(b)
	has := version(b, newest)
	b.SetBytes(int64(len(sources[0])))
	for b.Loop() {
		if _, err := dialect.Lower(sources[0], has); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkStartUp(b *testing.B) {
	for name, source := range map[string]string{
		"Nothing":  "0",
		"Builtins": "globalThis.InternalError = class {}; " + dialect.Builtins + "(() => true)",
		"Runtime":  dialect.Runtime + "(() => true)",
	} {
		b.Run(name, func(b *testing.B) {
			model := newRealm(b, newest)
			for b.Loop() {
				model.vm.Restore()
				model.evaluate(source)
			}
			if len(model.lines) > 0 {
				b.Fatal(model.lines[0])
			}
		})
	}
}
