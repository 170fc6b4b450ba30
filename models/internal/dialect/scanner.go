package dialect

import (
	"fmt"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

type token struct {
	text       string // empty at the end of the source
	offset     int
	kind       js.TokenType
	startsLine bool
}

// scanner reads tokens on demand, because only the parser can tell a regular expression from a division.
// After an error it reports the end of the source, so the parser unwinds without checking for one.
type scanner struct {
	source  string
	input   *parse.Input
	lexer   *js.Lexer
	current token
	ahead   *token  // the token after current, if it has been read
	taken   []token // every token before current
	err     error
}

func newScanner(source string) *scanner {
	input := parse.NewInputString(source)
	if strings.HasPrefix(strings.TrimPrefix(source, "\uFEFF"), "#!") {
		input.Move(strings.IndexAny(source+"\n", "\r\n"))
		input.Skip()
	}
	s := &scanner{source: source, input: input, lexer: js.NewLexer(input)}
	s.current = s.read()
	return s
}

func (s *scanner) read() token {
	startsLine := false
	for s.err == nil && s.input.Offset() < len(s.source) {
		start := s.input.Offset()
		kind, text := s.lexer.Next()
		if kind == js.ErrorToken && string(text) == "0" {
			kind = s.legacyOctal()
		}
		switch kind {
		case js.WhitespaceToken, js.CommentToken:
		case js.LineTerminatorToken, js.CommentLineTerminatorToken:
			startsLine = true
		case js.ErrorToken:
			s.failAt(start, "unreadable text")
		default:
			return token{s.source[start:min(s.input.Offset(), len(s.source))], start, kind, startsLine}
		}
	}
	return token{offset: len(s.source)}
}

// legacyOctal reads the rest of a number such as 0755, whose leading zero the lexer refuses.
func (s *scanner) legacyOctal() js.TokenType {
	for c := s.input.Peek(0); '0' <= c && c <= '9'; c = s.input.Peek(0) {
		s.input.Move(1)
	}
	s.input.Skip()
	return js.OctalToken
}

// regExp takes the current slash and what follows it as a regular expression.
func (s *scanner) regExp() {
	if kind, _ := s.lexer.RegExp(); kind == js.ErrorToken {
		s.fail("unterminated regular expression")
		return
	}
	s.current.kind, s.current.text = js.RegExpToken, s.source[s.current.offset:s.input.Offset()]
	s.take()
}

// take moves past the current token and returns its index.
func (s *scanner) take() int {
	s.taken = append(s.taken, s.current)
	if s.ahead != nil {
		s.current, s.ahead = *s.ahead, nil
	} else {
		s.current = s.read()
	}
	return s.last()
}

func (s *scanner) peek() token {
	if s.ahead == nil {
		next := s.read()
		s.ahead = &next
	}
	return *s.ahead
}

// here is the index that the current token will have.
func (s *scanner) here() int { return len(s.taken) }

// last is the index of the token just taken.
func (s *scanner) last() int { return len(s.taken) - 1 }

func (s *scanner) at(text string) bool { return s.current.text == text }

// before reports whether there is more to read ahead of the closing text.
func (s *scanner) before(closing string) bool { return s.err == nil && !s.at(closing) && !s.at("") }

func (s *scanner) accept(text string) bool {
	found := s.at(text)
	if found {
		s.take()
	}
	return found
}

func (s *scanner) expect(text string) {
	if !s.accept(text) {
		s.fail("expected " + text)
	}
}

func (s *scanner) fail(problem string) {
	s.failAt(s.current.offset, problem)
	s.current, s.ahead = token{offset: len(s.source)}, nil
}

func (s *scanner) failAt(offset int, problem string) {
	if s.err == nil {
		s.err = fmt.Errorf("line %d: %s", 1+strings.Count(s.source[:offset], "\n"), problem)
	}
}
