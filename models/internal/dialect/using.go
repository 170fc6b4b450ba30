package dialect

import (
	"strconv"

	"evbench/internal/lazy"
)

// A scope is what a block holds of using and await using, which the engine cannot parse.
// Such a declaration becomes a const, and its block a try statement that disposes of the values.
type scope struct {
	// declarations holds the first token of each.
	declarations []int
	awaits       bool
}

// usingDeclaration tells the keyword from a variable named using.
var usingDeclaration = lazy.Regexp(`^(?:await[ \t]+)?using(?:[ \t]|/\*.*?\*/)+([\pL_$\\][\pL\pN_$]*)`)

func (p *parser) atUsing() bool {
	if !p.allowsUsing || !p.at("using") && !p.at("await") {
		return false
	}
	match := usingDeclaration().FindStringSubmatch(p.source[p.current.offset:])
	return match != nil && match[1] != "in" && match[1] != "of" && match[1] != "instanceof"
}

// usingVariables reads a declaration into a scope. If it has a variable with no value, as in a for-of, it returns the code that uses that.
func (p *parser) usingVariables(into *scope) (use string) {
	into.declarations = append(into.declarations, p.here())
	method := "use"
	if p.at("await") {
		p.edits.replace(p.take(), "")
		method, into.awaits = "useLater", true
	}
	p.edits.replace(p.take(), "const")
	for more := true; more; more = p.accept(",") {
		name := p.current.text
		p.take()
		if !p.accept("=") {
			return "__evbench_scope." + method + "(" + name + ");"
		}
		value := p.here()
		p.assignment()
		p.wrap(value, "__evbench_scope."+method+"(", ")")
	}
	return ""
}

// disposal gives the text that goes around the statements of a scope.
func (p *parser) disposal(s *scope) (open, closing string) {
	closing = "} catch (__evbench_error) { __evbench_scope.fail(__evbench_error) } finally { "
	if s.awaits {
		openAwait, closeAwait := p.awaitSyntax()
		closing += "while (__evbench_scope.step()) try { " + openAwait + "__evbench_scope.awaited" + closeAwait +
			" } catch (__evbench_error) { __evbench_scope.fail(__evbench_error) } "
	}
	return "const __evbench_scope = __evbench.scope(); try { ", closing + "__evbench_scope.close() }"
}

// lowerUsingIn puts the statement that starts at token first, and was just read, in a scope of its own.
func (p *parser) lowerUsingIn(first int, s *scope, use string) {
	if len(s.declarations) > 0 && p.err == nil {
		open, closing := p.disposal(s)
		p.wrap(first, "{ "+open+use, closing+" }")
	}
}

// lowerUsing rewrites a block whose statements, from token first on, were just read.
// A module's imports and exports cannot move into a try statement, so after those it is refused.
func (p *parser) lowerUsing(first int, s *scope, movable bool) {
	switch {
	case len(s.declarations) == 0 || p.err != nil:
	case movable:
		open, closing := p.disposal(s)
		p.wrap(first, ";"+open, closing)
	default:
		for _, declaration := range s.declarations {
			p.edits.wrap(declaration, declaration, refusal("using at the top of a module that exports or imports later")+";", "")
		}
	}
}

// refusal is an expression that stops the model.
func refusal(what string) string { return "__evbench_refuse(" + strconv.Quote(what) + ")" }
