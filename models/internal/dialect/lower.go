package dialect

import (
	"fmt"
	"strings"
)

// Lower rewrites what the engine would run differently from V8: async generators, for await,
// await on old versions, reads of an error's stack and message, import() and loops that only count.
// Every token stays on its line, and source that needs nothing is returned as it is,
// as are [Runtime] and [Builtins].
//
// The source must be a script or module that the engine has parsed. has answers for the names
// in [Differences]. The result uses these globals: __evbench (see [Runtime]), __evbench_message(object),
// __evbench_import(specifier, options) and __evbench_counted(iterations).
func Lower(source string, has func(string) bool) (string, error) {
	if source == Runtime || source == Builtins || !mayNeedLowering(source, awaitStyleOf(has)) {
		return source, nil
	}
	return LowerUnparsed(source, has)
}

// LowerUnparsed is Lower for source that the engine has rejected. It also rewrites what only V8
// parses: using declarations, and forms that become a call of __evbench_refuse(what).
func LowerUnparsed(source string, has func(string) bool) (string, error) {
	p := newParser(source, awaitStyleOf(has))
	p.allowsUsing = has(usingDeclarations)
	p.program()
	if p.err != nil {
		return "", p.err
	}
	return p.edits.apply(source, p.taken), nil
}

// awaitStyle says how an await must differ from the engine's own.
type awaitStyle struct{ slowAwait, keepsContext bool }

func awaitStyleOf(has func(string) bool) awaitStyle {
	return awaitStyle{slowAwait: !has(oneTickAwait), keepsContext: has(AwaitKeepsContext)}
}

const resumeInContext = "__evbench_resume(__evbench_context(), "

func mayNeedLowering(source string, awaits awaitStyle) bool {
	holds := func(text string) bool { return strings.Contains(source, text) }
	return holds("import") || holds("stack") || holds(".message") ||
		holds("async") && holds("*") ||
		holds("await") && (awaits != awaitStyle{} || holds("for")) ||
		(holds("for") || holds("while")) && (holds("++") || holds("--") || holds("+=") || holds("-="))
}

// lowerAsyncGenerator rewrites the function whose parameters start at token first and whose body
// was just read. Both move into a plain generator, which the runtime drives. What is left is still
// an async generator with the same name and length, so nothing around it has to change.
func (p *parser) lowerAsyncGenerator(first, length int) {
	if p.slowAwait { // these versions await even the undefined at the end
		open, closing := p.awaitSyntax()
		p.wrap(p.last(), ";"+open+"void 0"+closing, "")
	}
	var open strings.Builder
	open.WriteString("(")
	for i := range length {
		fmt.Fprintf(&open, "__evbench%d, ", i)
	}
	// The first default ends the length. The second runs during the call, as the original parameters must.
	open.WriteString("__evbench_end = 0, ...{__evbench_body = __evbench.create(")
	closing := ", this, arguments)}) { __evbench.begin(__evbench_body) }"
	if p.function.home.usesSuper {
		open.WriteString("{__proto__: __evbench.parent(k => super[k], (k, v) => { super[k] = v }), *body")
		closing = "}.body" + closing
	} else {
		open.WriteString("function* ")
	}
	p.wrap(first, open.String(), closing)
}

// awaitSyntax gives the text that goes around an operand to await it in the current function.
// It starts with a word, since a bracket would continue a previous line that has no semicolon.
func (p *parser) awaitSyntax() (open, closing string) {
	switch {
	case p.function.isAsyncGenerator():
		open, closing = "__evbench.resumed(yield __evbench.pause(", "))"
	case p.slowAwait:
		open, closing = "await __evbench.awaitable(", ")"
	default:
		open, closing = "await (", ")"
	}
	if p.keepsContext {
		return resumeInContext + open, closing + ")"
	}
	return open, closing
}

// lowerAwait rewrites the await at token keyword, whose operand was just read.
func (p *parser) lowerAwait(keyword int) {
	switch {
	case p.function.isAsyncGenerator() || p.slowAwait && p.function.async:
		open, closing := p.awaitSyntax()
		p.edits.replace(keyword, "")
		p.wrap(keyword, open, closing)
	case p.keepsContext:
		p.wrap(keyword, resumeInContext, ")")
	}
}

// lowerReturn makes an async generator await the value, just read, of the return at token keyword.
func (p *parser) lowerReturn(keyword int) {
	if p.function.isAsyncGenerator() {
		open, closing := p.awaitSyntax()
		p.wrap(keyword+1, " "+open+"(", ")"+closing)
	}
}

// forAwait holds the tokens at which the parts of a for await statement are found.
type forAwait struct {
	start                       int // the first label, or else the for
	keyword                     int // the await
	iterableFirst, iterableLast int
}

// lowerForAwait rewrites the loop whose body was just read. Each round awaits one result and
// hands it to a plain for-of, so the labels, the head and the body stay where they are.
func (p *parser) lowerForAwait(loop forAwait) {
	open, closing := p.awaitSyntax()
	awaitClose := open + "__evbench_loop.close()" + closing
	p.edits.replace(loop.keyword, "")
	if p.slowAwait {
		p.wrap(loop.iterableLast+2, "{ ", "; __evbench_loop.continued = false }")
	}
	p.edits.wrap(loop.iterableFirst, loop.iterableLast,
		" __evbench_loop.round("+open+"__evbench_loop.again ? __evbench_loop.next() : __evbench_loop.start(", ")"+closing+")")
	p.wrap(loop.start, "{ const __evbench_loop = __evbench.loop(); try { do { ",
		" } while (__evbench_loop.again) }"+
			" catch (__evbench_error) { try { if (__evbench_loop.mustClose()) "+awaitClose+" } catch {} throw __evbench_error }"+
			" finally { if (__evbench_loop.mustClose()) __evbench.result("+awaitClose+") } }")
}
