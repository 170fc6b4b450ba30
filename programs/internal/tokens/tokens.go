// Package tokens splits JavaScript into its words, without parsing it.
package tokens

import (
	"iter"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// A Token is a word, a literal, a punctuator or a comment.
type Token struct {
	Kind js.TokenType
	Text string
	// Line counts from 1, and Offset counts bytes from 0.
	Line, Offset int
}

// IsComment reports whether the token is a comment of either form.
func (t Token) IsComment() bool {
	return t.Kind == js.CommentToken || t.Kind == js.CommentLineTerminatorToken
}

// Literal gives the text between the quotes of a string, or of a template with no expression.
func (t Token) Literal() (string, bool) {
	if t.Kind != js.StringToken && t.Kind != js.TemplateToken {
		return "", false
	}
	return t.Text[1 : len(t.Text)-1], true
}

// operandEnds are the tokens after which a slash divides. After any other it starts a regular expression.
var operandEnds = []js.TokenType{
	js.CloseParenToken, js.CloseBracketToken, js.StringToken, js.TemplateToken, js.TemplateEndToken,
	js.RegExpToken, js.ThisToken, js.IncrToken, js.DecrToken, js.PrivateIdentifierToken,
}

// All yields everything but white space. It passes over what is no token: reporting that is an engine's job.
func All(source string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		input := parse.NewInputString(source)
		lexer := js.NewLexer(input)
		line, afterOperand := 1, false
		for start := 0; start < len(source); start = input.Offset() {
			kind, _ := lexer.Next()
			if (kind == js.DivToken || kind == js.DivEqToken) && !afterOperand {
				kind, _ = lexer.RegExp()
			}
			token := Token{kind, source[start:min(input.Offset(), len(source))], line, start}
			line += strings.Count(token.Text, "\n")
			switch {
			case token.Text == "":
				return
			case kind == js.ErrorToken, kind == js.WhitespaceToken, kind == js.LineTerminatorToken:
				continue
			case !token.IsComment():
				afterOperand = js.IsIdentifier(kind) || js.IsNumeric(kind) || slices.Contains(operandEnds, kind)
			}
			if !yield(token) {
				return
			}
		}
	}
}

// A List is the tokens from some point of a source on, without comments.
type List []Token

// Code lists a source's tokens.
func Code(source string) List {
	return slices.DeleteFunc(slices.Collect(All(source)), Token.IsComment)
}

// Cut takes off a run of tokens, given with spaces between them, if the list starts with it.
func (l List) Cut(pattern string) (List, bool) {
	rest := l
	for text := range strings.SplitSeq(pattern, " ") {
		if len(rest) == 0 || rest[0].Text != text {
			return l, false
		}
		rest = rest[1:]
	}
	return rest, true
}

// StartsWith reports whether Cut would succeed.
func (l List) StartsWith(pattern string) bool {
	_, found := l.Cut(pattern)
	return found
}

// CutLiteral takes off a string, if the list starts with one.
func (l List) CutLiteral() (text string, rest List, found bool) {
	if len(l) == 0 {
		return "", l, false
	}
	text, found = l[0].Literal()
	if !found {
		return "", l, false
	}
	return text, l[1:], true
}

// CutName takes off an identifier or a keyword, if the list starts with one.
func (l List) CutName() (name string, rest List, found bool) {
	if len(l) == 0 || !js.IsIdentifierName(l[0].Kind) {
		return "", l, false
	}
	return l[0].Text, l[1:], true
}
