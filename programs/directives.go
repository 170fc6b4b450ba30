package programs

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"evbench/runtimes"
)

const (
	longestWait = time.Hour
	quoted      = `"(?:[^"\\]|\\.)*"`
)

// A directive is one form of comment. Its groups are passed to apply.
type directive struct {
	usage, pattern string
	apply          func(p *Program, groups []string, line int) error
}

var directives = map[string]directive{
	"runtimes": {"runtimes node, chrome", `(.*\w.*)`, (*Program).addRuntimes},
	"file":     {"file slow.txt takes 95ms", `(.+?)\s+takes\s+(.+)`, (*Program).addSlowFile},
	"url":      {`url /api/user takes 30ms [body {"name": "Ada"}]`, `(/\S*)\s+takes\s+(\S+(?: m?s)?)(?:\s+(?:with\s+)?(?:body\s+)?(.*))?`, (*Program).addURL},
	"click":    {"click #inner at 20ms", `(.+?)\s+at\s+(.+)`, (*Program).addClick},
	"exits":    {"exits 0, 1", `(\d+(?:(?:,|\s|or)+\d+)*)`, (*Program).addExits},
	"always":   {`always "saved" before "closed"`, `(` + quoted + `)\s+before\s+(` + quoted + `)`, (*Program).addClaim},
}

// directiveComments returns the comments that are directives, or nearly so.
func directiveComments(source string, page bool) []comment {
	if !mayHoldDirective(source) {
		return nil
	}
	comments := scriptComments
	if page {
		comments = pageComments
	}
	return slices.DeleteFunc(comments(source, 1), func(c comment) bool {
		_, found := directiveIn(c.text)
		return !found && !isNearMiss(c.text)
	})
}

func (p *Program) readDirectives() error {
	for _, c := range directiveComments(p.Source, p.Page) {
		text, found := directiveIn(c.text)
		if !found {
			return &Error{p.Name, c.line, `this comment is nearly a directive: write it as in // evbench: always "saved" before "closed", or reword it`}
		}
		if err := p.apply(text, c.line); err != nil {
			return &Error{p.Name, c.line, err.Error()}
		}
	}
	return nil
}

func (p *Program) apply(text string, line int) error {
	name, rest := cutName(text)
	d, known := directives[name]
	if !known {
		return fmt.Errorf("unknown directive %q: use runtimes, file, url, click, always or exits", name)
	}
	groups := regexp.MustCompile(`^\s+` + d.pattern + `$`).FindStringSubmatch(rest)
	if groups == nil {
		return fmt.Errorf("cannot read this directive: write it as in // evbench: %s", d.usage)
	}
	return d.apply(p, groups[1:], line)
}

func (p *Program) addRuntimes(groups []string, _ int) error {
	for name := range strings.FieldsSeq(strings.ReplaceAll(groups[0], ",", " ")) {
		known, err := runtimes.Kind(name).Describe()
		if err != nil {
			return err
		}
		p.Runtimes = append(p.Runtimes, known.Kind)
	}
	return nil
}

func (p *Program) addURL(groups []string, _ int) error {
	takes, err := parseWait(groups[1])
	p.URLs = append(p.URLs, URL{groups[0], takes, unquote(groups[2])})
	return err
}

func (p *Program) addClick(groups []string, line int) error {
	at, err := parseWait(groups[1])
	p.Clicks = append(p.Clicks, Click{unquote(groups[0]), at, line})
	return err
}

func (p *Program) addClaim(groups []string, line int) error {
	claim := Claim{unquote(groups[0]), unquote(groups[1]), line}
	if claim.First == "" || claim.Second == "" || claim.First == claim.Second {
		return errors.New("a claim needs two different texts, neither of them empty")
	}
	p.Claims = append(p.Claims, claim)
	return nil
}

func (p *Program) addExits(groups []string, line int) error {
	for _, text := range regexp.MustCompile(`\d+`).FindAllString(groups[0], -1) {
		code, err := strconv.ParseUint(text, 10, 8)
		if err != nil {
			return fmt.Errorf("%s is not an exit code from 0 to 255", text)
		}
		p.Exits.Codes = append(p.Exits.Codes, int(code))
	}
	p.Exits.Line = cmp.Or(p.Exits.Line, line)
	return nil
}

// unquote takes text as it stands unless it is one string in double quotes.
func unquote(text string) string {
	if plain, err := strconv.Unquote(text); err == nil && text[0] == '"' {
		return plain
	}
	return text
}

func parseWait(text string) (time.Duration, error) {
	wait, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil || wait < 0 || wait > longestWait {
		return 0, fmt.Errorf("%q is not a time from 0ms to 1h: give a unit, as in 95ms or 1.5s", text)
	}
	return wait, nil
}
