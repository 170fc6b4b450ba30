package dialect

import "github.com/tdewolff/parse/v2/js"

// function is what the parser must know of the function that it is in.
type function struct {
	async, generator bool
	topLevel         bool
	usesSuper        bool
	home             *function // the innermost function that is not an arrow
}

func (f *function) isAsyncGenerator() bool { return f.async && f.generator }

// enter makes f the current function until leave is called.
func (p *parser) enter(f *function) (leave func()) {
	outer := p.function
	if f.home == nil {
		f.home = f
	}
	p.function = f
	return func() { p.function = outer }
}

func (p *parser) atFunction() bool {
	return p.at("function") || p.at("async") && p.peek().text == "function" && !p.peek().startsLine
}

func (p *parser) functionLiteral() {
	f := &function{async: p.accept("async")}
	p.take()
	f.generator = p.accept("*")
	if !p.at("(") {
		p.take()
	}
	p.parametersAndBody(f)
}

func (p *parser) parametersAndBody(f *function) {
	defer p.enter(f)()
	first := p.here()
	length := p.parameters()
	p.block()
	if f.isAsyncGenerator() {
		p.lowerAsyncGenerator(first, length)
	}
}

// parameters returns the function's length: how many come before the first default or rest.
func (p *parser) parameters() (length int) {
	p.expect("(")
	for counting := true; p.before(")"); p.accept(",") {
		rest := p.accept("...")
		if p.binding() || rest {
			counting = false
		}
		if counting {
			length++
		}
	}
	p.expect(")")
	return length
}

func (p *parser) arrowBody(async bool) {
	defer p.enter(&function{async: async, home: p.function.home})()
	if p.at("{") {
		p.block()
	} else {
		p.assignment()
	}
}

func (p *parser) object() {
	p.expect("{")
	for ; p.before("}"); p.accept(",") {
		if p.accept("...") {
			p.assignment()
		} else if isMethod := p.member(); !isMethod && (p.accept(":") || p.accept("=")) {
			p.assignment()
		}
	}
	p.expect("}")
}

func (p *parser) class() {
	p.take()
	if !p.at("{") && !p.at("extends") {
		p.take()
	}
	if p.accept("extends") {
		p.chain()
	}
	p.expect("{")
	for p.before("}") {
		if !p.accept(";") {
			p.classElement()
		}
	}
	p.expect("}")
}

func (p *parser) classElement() {
	if p.at("static") && p.peek().text == "{" {
		defer p.enter(&function{})()
		p.take()
		p.block()
		return
	}
	p.modifier("static")
	if isMethod := p.member(); isMethod {
		return
	}
	if p.accept("=") {
		defer p.enter(&function{})()
		p.assignment()
	}
	p.semicolon()
}

// member reads the key of a property or field, or the whole of a method.
func (p *parser) member() (isMethod bool) {
	f := &function{}
	f.async = p.at("async") && !p.peek().startsLine && p.modifier("async")
	f.generator = p.accept("*")
	if !p.modifier("get") {
		p.modifier("set")
	}
	if p.at("[") {
		p.list("[", "]")
	} else {
		p.take()
	}
	if !p.at("(") {
		return false
	}
	p.parametersAndBody(f)
	return true
}

// modifier takes a word such as static, unless the word is itself the key.
func (p *parser) modifier(word string) bool {
	if !p.at(word) {
		return false
	}
	next := p.peek()
	startsKey := next.text == "[" || next.text == "*" && word != "get" && word != "set" ||
		js.IsIdentifierName(next.kind) || js.IsNumeric(next.kind) ||
		next.kind == js.StringToken || next.kind == js.PrivateIdentifierToken
	return startsKey && p.accept(word)
}
