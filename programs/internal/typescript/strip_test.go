package typescript

import (
	"fmt"
	"strings"
	"testing"
)

// Each call of at names the line that it must stay on.
const sample = `import { helper, Shape } from './helper.ts';
interface Options {
  wait: number;
}
enum Color { Red,
  Green = at(6) }
class Store<T> {
  first = () => at(8, ` + "`a\\nb${at(8)}\\n`" + `);
  method() { at(9); }
  constructor(private name: string,
    readonly size = at(11)) {
    at(12);
  }
  later(): unknown {
    return (
      at(16)
    );
  }
}
namespace Inner { export const v = at(20); }
promise // a comment
  .then(() => at(22))
  .catch(async <T,>(error: T,
  ): Promise<void> => { for await (const x of at(24)) if (x) at(24); else at(24) });
const text = tag` + "`one\ntwo`" + `; at(26, '中文😀', at(26));
throw (
  at(28) as Error);
`

func TestTokensStayOnTheirLines(t *testing.T) {
	for _, source := range []string{sample, strings.ReplaceAll(sample, "\n", "\r\n")} {
		code, bad := Strip(source)
		if bad != nil {
			t.Fatal(bad)
		}
		found := 0
		for i, line := range strings.Split(code, "\n") {
			found += strings.Count(line, fmt.Sprintf("at(%d", i+1))
		}
		if want := strings.Count(source, "at("); found != want {
			t.Errorf("%d of %d calls kept their lines:\n%s", found, want, code)
		}
		if _, bad := Strip(code); bad != nil {
			t.Errorf("the result does not parse: %v\n%s", bad, code)
		}
	}
}

func TestNothingIsLoweredOrRenamed(t *testing.T) {
	for _, source := range []string{
		"async function* f() { await using r = g(); for await (const x of r) yield* x?.y ?? z; }",
		"class Job { static #all = []; static { Job.#all.push(new Job()); } }",
		"function Job() { class Job {} return { Job }; }",
		`import "./effect.js"; const m = await import("./m.js");`,
	} {
		code, _ := Strip(source)
		bare := strings.NewReplacer(" ", "", "\n", "", "Job: Job", "Job")
		if bare.Replace(code) != bare.Replace(source) {
			t.Errorf("%s became\n%s", source, code)
		}
	}
}

func TestDroppedNames(t *testing.T) {
	if !DropsImportedNames(`import { Shape } from './a.ts'; let s: Shape;`) || DropsImportedNames(`import { type Shape, f } from './a.ts'; f();`) {
		t.Error("only a type that is imported as a value needs a compiler")
	}
}
