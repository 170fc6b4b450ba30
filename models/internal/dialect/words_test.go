package dialect_test

import (
	"testing"

	"evbench/models/internal/dialect"
)

func TestWordsKnowsWhenASourceMayUseOthers(t *testing.T) {
	for source, want := range map[string]bool{
		"fs.cp(...args, [a, ...b], list[0], fs['rm']); // for (k in fs) Object.keys": true,
		"const [a] = [1]; class A { constructor() {} } 'rm' in fs; f()":              true,
		"fs[name]()":                     false,
		"fs['r' + 'm']()":                false,
		"fs?.[name]()":                   false,
		"const { [name]: f } = fs; f()":  false,
		"for (const name in fs) log(1);": false,
		"log({ a, ...fs })":              false,
		"log(Object.keys(fs))":           false,
		"log(a.constructor.keys(fs))":    false,
		"log(":                           false,
	} {
		if words, all := dialect.Words(source); all != want || want && (!words["rm"] || words["keys"]) {
			t.Errorf("%s: got %v, %v", source, words, all)
		}
	}
}
