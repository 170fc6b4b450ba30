package article

import (
	"slices"
	"strconv"
	"strings"

	"evbench/internal/lazy"
	"evbench/lines"
	"evbench/programs/internal/tokens"
)

func withoutComments(code string) string {
	var text strings.Builder
	for _, token := range tokens.Code(code) {
		text.WriteString(token.Text + " ")
	}
	return text.String()
}

func commentLines(code string) (all []string) {
	for token := range tokens.All(code) {
		if token.IsComment() {
			all = append(all, textOf(token)...)
		}
	}
	return all
}

// textOf gives a comment's lines that are not blank or a directive, without their marks.
func textOf(comment tokens.Token) (text []string) {
	for line := range strings.Lines(strings.TrimSuffix(comment.Text[min(2, len(comment.Text)):], "*/")) {
		line = strings.TrimSpace(strings.TrimLeft(line, " \t*/"))
		if line != "" && !strings.HasPrefix(line, "evbench") {
			text = append(text, line)
		}
	}
	return text
}

// A call is one use of the console, with the comment after it.
type call struct {
	firstLine, lastLine int
	// literal is its argument, if that is one string.
	literal string
	// label is its first argument, if that is a string and others follow.
	label   string
	comment []string
}

// inComments reads the comment that ends a block, or else one on each call.
func inComments(code Block, known vocabulary) *Output {
	all := slices.Collect(tokens.All(code.Text))
	calls := callsIn(all)
	if len(calls) == 0 || code.Extension == ".html" {
		return nil
	}
	start := len(all)
	for start > 0 && all[start-1].IsComment() {
		start--
	}
	onLastCall := start < len(all) && all[start].Line == calls[len(calls)-1].lastLine
	if onLastCall && len(calls) > 1 && (start+1 < len(all) || slices.ContainsFunc(calls[:len(calls)-1], isCommented)) {
		start++
	}
	byCall := onEachCall(calls, code.Line, known)
	ending := atEnd(all[start:], known)
	if ending == nil {
		return byCall
	}
	// One short comment beside the last call is that call's. So is one under it, if the others have their own.
	isShort := onLastCall && len(lines.Words(strings.Join(ending[0], " "))) < len(calls)
	isOneOfMany := !onLastCall && len(all)-start == 1 && byCall != nil && len(byCall.ByCall) > 1 && isCommented(calls[len(calls)-1])
	if byCall != nil && isShort || isOneOfMany {
		return byCall
	}
	return &Output{Either: ending, Line: code.Line + all[start].Line}
}

func isCommented(c call) bool { return len(c.comment) > 0 }

// atEnd takes all that follows a label such as "Output:", or else comments that hold only values.
func atEnd(comments []tokens.Token, known vocabulary) [][]string {
	var text []string
	for _, comment := range comments {
		text = append(text, textOf(comment)...)
	}
	for i := range text {
		if stated, cued := afterCue(text[i:]); cued {
			// An explanation may follow the output.
			for len(stated) > 1 && known.share(lines.WithoutRemarks(stated[len(stated)-1])) < shareAfterCue {
				stated = stated[:len(stated)-1]
			}
			if known.share(strings.Join(stated, " ")) >= shareAfterCue {
				return splitAlternatives(stated)
			}
		}
	}
	either := splitAlternatives(text)
	if joined := strings.Join(slices.Concat(either...), "\n"); drawing().MatchString(joined) || strings.Contains(joined, "()") || known.share(lines.WithoutRemarks(joined)) < shareAlone {
		return nil
	}
	return either
}

func callsIn(all tokens.List) (calls []call) {
	for i := range all {
		rest, isConsole := all[i:].Cut("console .")
		if !isConsole || len(rest) < 2 || rest[0].Text != "log" && rest[0].Text != "info" {
			continue
		}
		c := call{firstLine: all[i].Line, lastLine: all[i].Line}
		if arguments, isCall := rest[1:].Cut("("); isCall {
			switch text, after, _ := arguments.CutLiteral(); {
			case after.StartsWith(")"):
				c.literal = text
			case after.StartsWith(",") && !strings.Contains(text, "%"):
				c.label = text
			}
			rest = closing(arguments)
			c.lastLine = rest[0].Line
		}
		c.comment = commentAfter(rest, c.lastLine)
		calls = append(calls, c)
	}
	return calls
}

// closing gives the tokens from the bracket that ends a call's arguments, or the last token if none does.
func closing(arguments tokens.List) tokens.List {
	depth := 1
	for i, token := range arguments {
		depth += map[string]int{"(": 1, ")": -1}[token.Text]
		if depth == 0 || i+1 == len(arguments) {
			return arguments[i:]
		}
	}
	return tokens.List{{}}
}

// commentAfter finds a comment on a line. One on the next line counts if it is labelled or a blank line or a brace follows it.
func commentAfter(rest tokens.List, line int) []string {
	for i, token := range rest {
		if token.Line == line && !token.IsComment() {
			continue
		}
		if !token.IsComment() || token.Line > line+1 {
			return nil
		}
		_, cued := afterCue(textOf(token))
		standsApart := i+1 == len(rest) || rest[i+1].Text == "}" || rest[i+1].Line > token.Line+1+strings.Count(token.Text, "\n")
		if token.Line == line || cued || standsApart {
			return textOf(token)
		}
		return nil
	}
	return nil
}

func onEachCall(calls []call, fenceLine int, known vocabulary) *Output {
	if ordered := byRank(calls); ordered != nil {
		return &Output{Either: [][]string{ordered}, Line: fenceLine + calls[0].firstLine}
	}
	var output Output
	for _, c := range calls {
		stated, cued := afterCue(c.comment)
		text := strings.TrimSpace(strings.Join(stated, "\n"))
		// Beside a literal, only the literal itself or another of the code's is a value. Anything else there is a remark.
		isRemark := c.literal != "" && text != c.literal && !slices.ContainsFunc(calls, func(other call) bool {
			return other.literal != "" && lines.SameWords(other.literal, lines.WithoutRemarks(text))
		})
		isValue := known.share(lines.WithoutRemarks(text)) == 1 || cued && known.share(text) >= shareAfterCue || valueShape().MatchString(text)
		if !isValue || isRemark {
			continue
		}
		// Authors often give the value without the call's label.
		if label, words := lines.Words(c.label), lines.Words(text); len(label) > 0 && len(words) > 0 && label[0].Text != words[0].Text {
			text = c.label + " " + text
		}
		output.ByCall = append(output.ByCall, CallOutput{fenceLine + c.firstLine, fenceLine + c.lastLine, text})
	}
	if len(output.ByCall) == 0 {
		return nil
	}
	output.Line = output.ByCall[0].FirstLine
	return &output
}

var (
	valueShape = lazy.Regexp(`^(?:'.*'|".*"|\[.*\]|\{.*\})$`)
	rank       = lazy.Regexp(`^(?:#|\(|第|[Ss]tep )?(\d+)(?:st|nd|rd|th|[).个步]|$|[ :：,，])`)
)

// byRank reads comments that number the calls from 1 in the order in which they print, where each prints one string.
func byRank(calls []call) []string {
	ordered := make([]string, len(calls))
	for _, c := range calls {
		match := rank().FindStringSubmatch(strings.Join(c.comment, " "))
		if match == nil || c.literal == "" {
			return nil
		}
		number, _ := strconv.Atoi(match[1])
		if _, err := strconv.Atoi(c.literal); err == nil || number < 1 || number > len(calls) || ordered[number-1] != "" {
			return nil
		}
		ordered[number-1] = c.literal
	}
	return ordered
}
