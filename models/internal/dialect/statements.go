package dialect

import (
	"fmt"

	"github.com/tdewolff/parse/v2/js"
)

// maxDepth bounds the parser's recursion.
const maxDepth = 4000

// parser finds where each construct starts and ends, and edits it on the way out. It builds no tree,
// and accepts more than JavaScript does: the engine has already checked the syntax.
type parser struct {
	*scanner
	awaitStyle
	edits       edits
	function    *function // the innermost one
	scope       *scope    // the innermost block's
	depth       int
	allowsUsing bool
}

func newParser(source string, awaits awaitStyle) *parser {
	return &parser{scanner: newScanner(source), edits: edits{}, function: &function{topLevel: true}, awaitStyle: awaits}
}

// wrap puts text around everything from token first to the token just taken.
func (p *parser) wrap(first int, open, closing string) {
	p.edits.wrap(first, p.last(), open, closing)
}

// descend must be paired with ascend in every cycle of the grammar.
func (p *parser) descend() {
	p.depth++
	if p.depth > maxDepth {
		p.fail(fmt.Sprintf("the code is nested more than %d levels deep", maxDepth))
	}
}

func (p *parser) ascend() { p.depth-- }

func (p *parser) program() { p.statements("") }

func (p *parser) block() {
	p.expect("{")
	p.statements("}")
	p.expect("}")
}

func (p *parser) statements(closing string) {
	outer := p.scope
	p.scope = &scope{}
	// Directives and imports at the start stay outside any rewriting of the rest.
	first, movable := p.here(), true
	for p.before(closing) {
		imports := p.atImport()
		leading := first == p.here() && (imports || p.current.kind == js.StringToken)
		movable = movable && !p.at("export") && (leading || !imports)
		p.statement()
		if leading {
			first = p.here()
		}
	}
	p.lowerUsing(first, p.scope, movable)
	p.scope = outer
}

func (p *parser) atImport() bool {
	return p.at("import") && p.peek().text != "(" && p.peek().text != "."
}

func (p *parser) statement() {
	p.descend()
	defer p.ascend()
	start := p.here()
	for js.IsIdentifierName(p.current.kind) && p.peek().text == ":" { // labels, and a switch's default
		if p.taken[p.take()].text == "default" {
			start = p.here() + 1
		}
		p.take()
	}
	switch p.current.text {
	case "}": // a default with no statements
		if p.here() == 0 || p.taken[p.last()].text != ":" {
			p.fail("unexpected }")
		}
	case ";":
		p.take()
	case "{":
		p.block()
	case "if":
		p.ifStatement()
	case "for":
		p.forStatement(start)
	case "while":
		p.whileStatement()
	case "do":
		p.take()
		p.statement()
		p.expect("while")
		p.list("(", ")")
		p.accept(";")
	case "switch", "with":
		p.take()
		p.list("(", ")")
		p.statement()
	case "case":
		p.take()
		p.expression()
		p.expect(":")
	case "try":
		p.tryStatement()
	case "return":
		p.returnStatement()
	case "throw":
		p.take()
		p.expression()
		p.semicolon()
	case "break", "continue", "debugger":
		p.take()
		if !p.atStatementEnd() {
			p.take()
		}
		p.semicolon()
	case "export":
		p.exportStatement()
	default:
		p.declarationOrExpression()
	}
}

func (p *parser) declarationOrExpression() {
	switch {
	case p.at("class") || p.atFunction():
		p.primary()
		return
	case p.atImport():
		p.importStatement()
	case p.atUsing():
		p.usingVariables(p.scope)
	case p.atVariables():
		p.variables()
	default:
		p.expression()
	}
	p.semicolon()
}

func (p *parser) atStatementEnd() bool {
	return p.at(";") || !p.before("}") || p.current.startsLine
}

func (p *parser) semicolon() {
	switch {
	case p.accept(";"):
	case !p.atStatementEnd():
		p.fail("expected ;")
	case p.edits[p.last()] != nil:
		p.edits.add(p.last(), ";") // or the next line could continue the added text
	}
}

func (p *parser) atVariables() bool {
	if p.at("let") {
		next := p.peek()
		return next.text == "[" || next.text == "{" || isName(next)
	}
	return p.at("var") || p.at("const")
}

func (p *parser) variables() {
	p.take()
	for more := true; more; more = p.accept(",") {
		p.binding()
	}
}

// binding reads a name or a pattern, and reports whether it is given a value.
func (p *parser) binding() bool {
	p.primary()
	initialised := p.accept("=")
	if initialised {
		p.assignment()
	}
	return initialised
}

func (p *parser) ifStatement() {
	for p.accept("if") {
		p.list("(", ")")
		p.statement()
		if !p.accept("else") {
			return
		}
	}
	p.statement()
}

func (p *parser) whileStatement() {
	keyword := p.take()
	p.list("(", ")")
	body := p.here()
	p.statement()
	if p.err == nil {
		p.lowerCountingWhile(span{keyword + 2, body - 1}, span{body, p.here()})
	}
}

func (p *parser) forStatement(start int) {
	p.take()
	loop := forAwait{start: start, keyword: p.here()}
	awaits := p.accept("await")
	p.expect("(")
	var resources scope
	var use string
	switch {
	case p.atUsing():
		use = p.usingVariables(&resources)
	case p.atVariables():
		p.variables()
	case p.at("async") && p.peek().text == "of" && awaits:
		p.take()
	case !p.at(";"):
		p.expression()
	}
	if p.accept(";") {
		p.steppedLoop()
		p.lowerUsingIn(start, &resources, use)
		return
	}
	if p.accept("of") || p.accept("in") { // an expression may have taken the in as an operator
		loop.iterableFirst = p.here()
		p.expression()
		loop.iterableLast = p.last()
	}
	p.expect(")")
	body := p.here()
	p.statement()
	p.lowerUsingIn(body, &resources, use)
	if awaits && p.err == nil {
		p.lowerForAwait(loop)
	}
}

// steppedLoop reads a three-part for statement from its test on.
func (p *parser) steppedLoop() {
	test := p.optionalExpression(";")
	update := p.optionalExpression(")")
	body := p.here()
	p.statement()
	if p.err == nil {
		p.lowerCountingFor(test, update, span{body, p.here()})
	}
}

func (p *parser) optionalExpression(closing string) span {
	first := p.here()
	if !p.at(closing) {
		p.expression()
	}
	found := span{first, p.here()}
	p.expect(closing)
	return found
}

func (p *parser) tryStatement() {
	p.take()
	p.block()
	if p.accept("catch") {
		if p.at("(") {
			p.parameters()
		}
		p.block()
	}
	if p.accept("finally") {
		p.block()
	}
}

func (p *parser) returnStatement() {
	keyword := p.take()
	if !p.atStatementEnd() {
		p.expression()
		p.lowerReturn(keyword)
	}
	p.semicolon()
}

func (p *parser) exportStatement() {
	p.take()
	if p.at("{") || p.at("*") {
		p.moduleClause()
		p.semicolon()
		return
	}
	p.accept("default")
	p.declarationOrExpression()
}

func (p *parser) importStatement() {
	first := p.here()
	p.moduleClause()
	// import source name from '...'
	if p.err == nil && p.here()-first == 5 && p.taken[first+1].text == "source" {
		p.edits.replace(first, refusal("import source")+"; const")
		p.edits.replace(first+1, "")
		p.edits.replace(first+3, "=")
	}
}

// moduleClause passes over the names and the specifier of an import or export, which hold no code.
func (p *parser) moduleClause() {
	for p.before("") && p.current.kind != js.StringToken {
		if p.at("{") {
			p.skipBraces()
			if !p.at("from") {
				return
			}
		}
		if p.taken[p.take()].text == "as" && p.current.kind == js.StringToken {
			p.take()
		}
	}
	p.take()
	if p.at("with") && p.peek().text == "{" {
		p.skipBraces()
	}
}

func (p *parser) skipBraces() {
	for p.before("}") {
		p.take()
	}
	p.expect("}")
}
