package dialect

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// statementWords can start a statement, but not an expression.
var statementWords = []string{"const", "let", "var", "if", "else", "for", "while", "do", "switch", "try", "throw", "return"}

// isName reports whether a token can name a variable.
func isName(t token) bool {
	return js.IsIdentifier(t.kind) || t.text == "await" || t.text == "yield"
}

func isPrefixOperator(t token) bool {
	switch t.text {
	case "!", "~", "+", "-", "++", "--", "typeof", "void", "delete":
		return true
	}
	return false
}

func isInfixOperator(t token) bool {
	switch t.text {
	case "in", "instanceof":
		return true
	case "!", "~", "++", "--", "?.":
		return false
	}
	return js.IsOperator(t.kind)
}

func startsExpression(t token) bool {
	switch t.text {
	case "/", "/=":
		return true
	case "", ")", "]", "}", ",", ";", ":", "?", ".", "?.", "=>":
		return false
	}
	endsSubstitution := t.kind == js.TemplateMiddleToken || t.kind == js.TemplateEndToken
	return isPrefixOperator(t) || !isInfixOperator(t) && !endsSubstitution
}

func (p *parser) expression() {
	for more := true; more; more = p.accept(",") {
		p.assignment()
	}
}

// assignment reads an expression up to the next comma. No edit depends on the precedence of infix operators.
func (p *parser) assignment() {
	p.descend()
	defer p.ascend()
	for p.err == nil {
		if p.at("yield") && p.function.generator {
			p.yield()
			return
		}
		start := p.here()
		if p.at("async") && isName(p.peek()) && !p.peek().startsLine {
			p.take() // async x => ...
		}
		p.unary()
		switch {
		case p.accept("=>"):
			p.arrowBody(p.taken[start].text == "async" && p.last() > start+1)
			return
		case p.accept("?"):
			p.assignment()
			p.expect(":")
		case isInfixOperator(p.current):
			p.take()
		default:
			return
		}
	}
}

func (p *parser) yield() {
	p.take()
	switch {
	case p.current.startsLine:
	case p.accept("*"):
		operand := p.here()
		p.assignment()
		if p.function.async {
			p.wrap(operand, " __evbench.delegate(", ")")
		}
	case startsExpression(p.current):
		p.assignment()
	}
}

func (p *parser) unary() {
	var awaits []int
	for isPrefixOperator(p.current) || p.atAwait() {
		if p.at("await") {
			awaits = append(awaits, p.here())
		}
		p.take()
	}
	p.chain()
	if (p.at("++") || p.at("--")) && !p.current.startsLine {
		p.take()
	}
	for i := len(awaits) - 1; i >= 0; i-- {
		p.lowerAwait(awaits[i])
	}
}

// atAwait tells the operator from a variable named await, which a script may have.
func (p *parser) atAwait() bool {
	if !p.at("await") || !p.function.topLevel {
		return p.at("await") && p.function.async
	}
	next := p.peek()
	return startsExpression(next) && (!next.startsLine || !slices.Contains(statementWords, next.text))
}

// chain reads an operand with its property accesses and calls.
func (p *parser) chain() {
	start := p.here()
	pendingNews := 0 // those that still wait for their arguments
	for p.at("new") && p.peek().text != "." {
		p.take()
		pendingNews++
	}
	optional := false
	p.primary()
	for {
		switch {
		case p.at(".") || p.at("?."):
			// Brackets around part of an optional chain or of a constructor's name would change its meaning.
			if hook := errorHooks[p.peek().text]; hook != "" && !optional && pendingNews == 0 && p.taken[p.last()].text != "super" {
				p.wrap(start, hook, ")")
			}
			optional = optional || p.at("?.")
			p.take()
			if !p.at("(") && !p.at("[") {
				p.take()
			}
		case p.at("("):
			p.list("(", ")")
			if pendingNews == 0 && !optional && p.atAssignmentTo(start) {
				// V8 parses this, and throws only if it runs.
				p.edits.add(p.last(), "["+refusal("assigning to a call")+"]")
			}
			pendingNews = max(0, pendingNews-1)
		case p.at("["):
			p.list("[", "]")
		case p.current.kind == js.TemplateToken || p.current.kind == js.TemplateStartToken:
			p.template()
		default:
			return
		}
	}
}

// atAssignmentTo reports whether the operand that starts at a token, and was just read, is about to be changed.
func (p *parser) atAssignmentTo(start int) bool {
	switch p.current.text {
	case "=", "+=", "-=", "*=", "/=", "%=", "**=", "<<=", ">>=", ">>>=", "&=", "|=", "^=":
		return true
	case "++", "--":
		return !p.current.startsLine
	case "in", "of":
		return start >= 2 && p.taken[start-2].text == "for" && p.taken[start-1].text == "("
	}
	return false
}

func (p *parser) primary() {
	p.descend()
	defer p.ascend()
	switch {
	case p.at("("):
		p.list("(", ")")
	case p.at("["):
		p.list("[", "]")
	case p.at("{"):
		p.object()
	case p.at("/") || p.at("/="):
		p.regExp()
	case p.at("class"):
		p.class()
	case p.atFunction():
		p.functionLiteral()
	case p.current.kind == js.TemplateStartToken:
		p.template()
	case p.at("import") && p.peek().text == "(":
		p.edits.replace(p.take(), "__evbench_import")
	case p.at("import") && p.peek().text == "." && strings.HasPrefix(p.source[p.peek().offset:], ".source"):
		p.edits.replace(p.take(), refusal("import.source"))
	case p.accept("super"):
		if p.function.home != nil {
			p.function.home.usesSuper = true
		}
	case startsExpression(p.current):
		p.take()
	default:
		p.fail("expected an expression")
	}
}

// list reads arguments, an array, an index or a bracketed expression.
func (p *parser) list(open, closing string) {
	p.expect(open)
	for p.before(closing) {
		if !p.accept(",") {
			p.accept("...")
			p.assignment()
		}
	}
	p.expect(closing)
}

func (p *parser) template() {
	for p.current.kind == js.TemplateStartToken || p.current.kind == js.TemplateMiddleToken {
		p.take()
		p.expression()
	}
	p.take()
}

// errorHooks holds, for each property that V8 words otherwise in an error, the call that an object passes through before that is touched.
var errorHooks = map[string]string{"stack": " __evbench.withStack(", "message": " __evbench_message("}
