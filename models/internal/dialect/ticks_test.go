package dialect_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
)

var (
	recordings = flag.String("ticks", "testdata/ticks.jsonl", "programs with the lines that real Node printed")
	programs   = flag.Int("programs", 400, "how many programs to generate")
	seed       = flag.Uint64("seed", 1, "seed of the generated programs")
)

func TestTicksMatchRecordings(t *testing.T) {
	data, err := os.ReadFile(*recordings)
	if err != nil {
		t.Fatal(err)
	}
	realms := map[int]*realm{}
	for line := range strings.Lines(string(data)) {
		var recording struct {
			Source string
			Lines  map[string]string // by the Node majors that print them
		}
		if err := json.Unmarshal([]byte(line), &recording); err != nil {
			t.Fatal(err)
		}
		for majors, want := range recording.Lines {
			for text := range strings.FieldsSeq(majors) {
				major, _ := strconv.Atoi(text)
				if realms[major] == nil {
					realms[major] = newRealm(t, major)
				}
				expectLines(t, "on Node "+text+":\n"+recording.Source, realms[major].run(recording.Source), strings.Split(want, "|"))
			}
		}
	}
	if len(realms) != 6 {
		t.Errorf("the recordings cover %d versions of Node, want 6", len(realms))
	}
}

func TestGeneratedTicksMatchNode(t *testing.T) {
	g := generator{Rand: rand.New(rand.NewPCG(*seed, 0))}
	sources := make([]string, *programs)
	for i := range sources {
		sources[i] = g.program()
	}
	major, outputs := runInNode(t, sources)
	model := newRealm(t, major)
	for i, source := range sources {
		expectLines(t, source, model.run(source), outputs[i])
	}
}

// grammar gives the forms of each <symbol>. The first two forms of each are the shallow ones. # is a fresh number.
// A return method works once, because V8's Array.fromAsync calls it for as long as it rejects.
var grammar = map[string][]string{
	"value": {
		"#", "Promise.resolve(#)", "undefined", "Promise.reject(#)", "Promise.resolve().then(() => <value>)",
		"({ then(ok) { log('then#'); ok(<value>) } })", "({ then(ok, fail) { log('then#'); fail(#) } })",
		"({ get then() { throw # } })", "(async () => { <plain> })()", "(class extends Promise {}).resolve(#)",
		"Promise.all([<value>, <value>])", "Promise.race([<value>, <value>])", "Promise.resolve(<value>).finally(() => <value>)",
		"(Promise.any ? Promise.any([<value>, <value>]) : #)", "(Promise.allSettled ? Promise.allSettled([<value>, <value>]) : #)",
		"(Array.fromAsync ? Array.fromAsync(<iterable>) : #)", "(Array.fromAsync ? Array.fromAsync(<iterable>, () => <value>) : #)",
		"(Array.fromAsync ? Array.fromAsync({ length: 2, 0: <value> }, () => <value>) : #)",
	},
	"iterable": {
		"[<value>, <value>]", "(async function* () { yield #; yield # })()", "<generator>", "<generator>",
		"(function* () { try { yield <value>; yield <value> } finally { log('closed#') } })()",
		"(function* () { try { yield <value> } catch (e) { log('caught#', show(e)); yield <value> } })()",
		"({ n: 0, [Symbol.asyncIterator]() { return this }, next(v) { log('next#', show(v)); return <step> }, <method> <method> })",
		"({ n: 0, [Symbol.iterator]() { return this }, next(v) { log('next#', show(v)); return { value: <value>, done: this.n++ > 1 } }, <method> })",
	},
	"method": {"", "return(v) { delete this.return; log('return#', show(v)); return <step> },", "throw(v) { log('throw#', show(v)); return <step> },", "return() { delete this.return; throw # },"},
	"step": {
		"{ value: <value>, done: this.n++ > 1 }", "Promise.resolve({ value: <value>, done: this.n++ > 1 })",
		"Promise.resolve({ value: <value>, done: true })", "Promise.reject(#)", "#",
	},
	"generator": {"(async function* () { <inner> })()", "(async function* () { <inner> <inner> <inner> })()"},
	"plain": {
		"log('got#', show(await <value>));", "return <value>;", "throw #;", "<plain> <plain>",
		"for await (const v of <iterable>) { log('item#', show(v)); <exit> }",
		"for await (const v of <iterable>) { <plain> <exit> }",
		"try { <plain> } catch (e) { log('caught#', show(e)) }", "try { <plain> } finally { <plain> }",
	},
	"inner": {
		"log('sent#', show(yield <value>));", "log('got#', show(await <value>));", "return <value>;", "return;", "throw #;",
		"log('result#', show(yield* <iterable>));", "yield* <iterable>;", "<inner> <inner>",
		"for await (const v of <iterable>) { log('item#', show(v)); <inner> <exit> }",
		"try { <inner> <inner> } catch (e) { log('caught#', show(e)); <inner> }", "try { <inner> <inner> } finally { <inner> }",
	},
	"exit":    {"", "break;", "continue;", "throw #;", "return <value>;"},
	"request": {"watch(#, g.next(#));", "watch(#, g.return(<value>));", "watch(#, g.throw(#));", "watch(#, g.next());", "await g.next(#);", "await #;"},
	"task": {
		"watch(#, (async () => { <plain> })());",
		"watch(#, (async (g) => { watch(#, g.next()); <request> <request> <request> })(<generator>));",
		"watch(#, (async (g) => { <request> <request> <request> <request> })(<generator>));",
	},
}

const preamble = `const show = (v) => v instanceof Error ? v.name : v instanceof Promise ? 'promise' : Object(v) === v ? 'object' : v;
const watch = (n, p) => p.then((r) => log('ok' + n, show(r), show(r && r.value), r && r.done), (e) => log('failed' + n, show(e)));
(function tick(n) { log('t' + n); if (n < 30) Promise.resolve(n + 1).then(tick) })(0);
`

type generator struct {
	*rand.Rand
	count int
}

func (g *generator) program() string {
	g.count = 0
	return preamble + g.expand("<task>\n<task>", 3+g.IntN(4))
}

func (g *generator) expand(form string, depth int) string {
	var out strings.Builder
	for form != "" {
		symbol, rest, _ := strings.Cut(form[1:], ">")
		switch forms := grammar[symbol]; {
		case form[0] == '<' && forms != nil:
			if depth <= 0 {
				forms = forms[:2]
			}
			out.WriteString(g.expand(forms[g.IntN(len(forms))], depth-1))
			form = rest
			continue
		case form[0] == '#':
			g.count++
			fmt.Fprint(&out, g.count)
		default:
			out.WriteByte(form[0])
		}
		form = form[1:]
	}
	return out.String()
}
