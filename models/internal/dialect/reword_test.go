package dialect_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"evbench/models/internal/dialect"
)

var mistakes = []string{
	"undefined.x", "null[0]", "null.x = 1", "missing", "早; let 早", "const c = 1; c = 2", "(function f() { f() })()",
	"({}).f()", "new Promise()", "Map()", "(class A {})()", "Promise.prototype.then.call({})", "Object.defineProperty(1, 'a', {})",
	"const [a] = 1", "const [a] = null", "const { a } = null", "Object.keys(null)", "for await (const a of 1);", "for await (const a of null);",
	"for (const a of { [Symbol.iterator]: () => ({ next: () => 1 }) });", "const g = (function* () { g.next() })(); g.next()",
	"const p = Promise.resolve().then(() => p); await p", "await Promise.any([])", "Symbol() + ''", "Object.create(null) + ''",
	"new (class extends Object { constructor() {} })", "new (class extends Object { constructor() { super(); super() } })",
	"(class extends 1 {})", "(class { static #a; static f(o) { o.#a } }).f({})", "Date.prototype.getTime.call({})", "Object.create(1)",
	"Object.freeze({ a: 1 }).a = 2", "Object.freeze([]).push(1)", "delete Object.freeze({ a: 1 }).a", "({ get a() {} }).a = 1",
	"Object.defineProperty(Object.freeze({ a: 1 }), 'a', { value: 2 })", "'a' in 1", "({}) instanceof 1",
	"const r = Proxy.revocable({}, {}); r.revoke(); r.proxy.a", "new WeakMap().set(1, 1)", "new WeakSet().add(1)",
	"[].reduce(Math.max)", "Array(-1)", "'a'.repeat(-1)", "(1).toFixed(101)", "(1).toString(1)", "new Date(NaN).toISOString()",
	"decodeURIComponent('%')", "decodeURIComponent('%C0%80')", "1n + 1", "BigInt(1.5)", "BigInt('x')", "1n / 0n",
	"JSON.parse('')", "JSON.parse('{a}')", "JSON.parse('<html>')", "JSON.parse('[1 2]')", "JSON.parse('1 2')", "JSON.parse('01')",
	"throw new Date(0)",
}

func TestRewordedErrorsMatchNode(t *testing.T) {
	var sources []string
	for _, mistake := range mistakes {
		sources = append(sources, fmt.Sprintf("(async () => { 'use strict'; %s })().catch((e) => log('caught', e, '.'))", mistake))
	}
	major, outputs := runInNode(t, sources)
	model := newRealm(t, major)
	for i, source := range sources {
		line, open := dialect.Reword(strings.Join(model.run(source), "\n"), source)
		pattern, copied := "^", 0
		for _, r := range open {
			pattern += regexp.QuoteMeta(line[copied:r[0]]) + ".*"
			copied = r[1]
		}
		if !regexp.MustCompile(pattern + regexp.QuoteMeta(line[copied:]) + "$").MatchString(outputs[i][0]) {
			t.Errorf("%s\n got: %s, open at %v\nwant: %s", mistakes[i], line, open, outputs[i][0])
		}
	}
}

func TestReword(t *testing.T) {
	for _, c := range []struct {
		line, source, want string
		open               [][2]int
	}{
		{"timer 1", "", "timer 1", nil},
		{"'a' is not defined, 'b' is not defined", "", "a is not defined, b is not defined", nil},
		{"callback is not a function", "", "callback is not a function", nil},
		{"got an empty array back", "", "got an empty array back", nil},
		{"stack overflow", "log('stack overflow')", "stack overflow", nil},
		{"db is not initialized", "log(`${name} is not initialized`)", "db is not initialized", nil},
		{"stack overflow", "f() // stack overflow", "Maximum call stack size exceeded", nil},
		{"> promise self resolution", "", "> Chaining cycle detected for promise #<Promise>", [][2]int{{40, 47}}},
	} {
		if got, open := dialect.Reword(c.line, c.source); got != c.want || !slices.Equal(open, c.open) {
			t.Errorf("Reword(%q, %q) = %q, %v; want %q, %v", c.line, c.source, got, open, c.want, c.open)
		}
	}
}

func BenchmarkRewordOrdinaryLine(b *testing.B) {
	for b.Loop() {
		dialect.Reword("timer 1 fired after 100ms", "")
	}
}
