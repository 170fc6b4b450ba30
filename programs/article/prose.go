package article

import (
	"fmt"
	"slices"
	"strings"

	"evbench/internal/lazy"
	"evbench/lines"
	"evbench/programs/internal/tokens"
)

var (
	// spanRun is code spans with nothing between them but what separates the items of a list.
	spanRun   = lazy.Regexp("`[^`]+`(?:(?:[\\s,，、;；>=→-]|and|then|finally|followed by|和|然后|再|最后)*`[^`]+`)*")
	codeSpan  = lazy.Regexp("`([^`]+)`")
	plainList = lazy.Regexp(`[:：是为]\s*([^:：是为。]+)[。.]?$`)
	// conclusion marks a sentence that sums up, wherever it stands.
	conclusion = lazy.Regexp(`(?i)\b(?:output|result|order|answer)\b|结果|答案|顺序`)
	// denial marks an output that the author expects the reader to guess wrongly.
	denial = lazy.Regexp(`(?i)\b(?:not|may|might|would|expect\w*|think|if)\b|n't|以为|如果|不是|不会|应该|按照`)
)

// nearby is how many blocks after the code are taken to be about it.
const nearby = 3

// inProse reads a sentence such as "It prints `b`, then `a`.", or a list of values under one, before any further fence.
func inProse(blocks []Block, code Block, known vocabulary) Finding {
	calls := callsIn(slices.Collect(tokens.All(code.Text)))
	var found *Output
	for i, b := range blocks {
		if b.Kind == Fence {
			break
		}
		if b.Kind == ListItem || len(calls) == 0 || !cue().MatchString(b.Text) || i >= nearby && !conclusion().MatchString(b.Text) {
			continue
		}
		stated := listed(blocks[i+1:], known)
		if len(stated) < len(calls) {
			stated = inSentence(b.Text, known)
		}
		// Prose often tells only a part of the output, so it must have a value for every call.
		if len(stated) == 0 || max(len(stated), countValues(stated)) < len(calls) {
			continue
		}
		if found != nil && !lines.SameWords(strings.Join(found.Either[0], " "), strings.Join(stated, " ")) {
			return Finding{Doubt: fmt.Sprintf("lines %d and %d give it different outputs", found.Line, b.Line)}
		}
		found = &Output{Either: [][]string{stated}, Line: b.Line}
	}
	return Finding{Output: found}
}

func countValues(stated []string) int {
	if len(stated) > 1 {
		return len(stated)
	}
	return len(strings.FieldsFunc(stated[0], func(r rune) bool { return strings.ContainsRune(" ,，、", r) }))
}

// listed gives the values in the list that starts some blocks, if it holds nothing else.
func listed(blocks []Block, known vocabulary) (stated []string) {
	for _, b := range blocks {
		if b.Kind != ListItem {
			break
		}
		value := strings.Trim(strings.TrimSpace(b.Text), "*")
		if span := codeSpan().FindStringSubmatch(value); span != nil && strings.HasPrefix(value, "`") && lines.WithoutRemarks(value) == span[0] {
			value = span[1]
		}
		if known.share(value) < 1 || strings.Contains(value, "(") {
			return nil
		}
		stated = append(stated, value)
	}
	return stated
}

// inSentence gives the longest run of values that comes after a cue and ends its sentence.
func inSentence(paragraph string, known vocabulary) (stated []string) {
	paragraph = strings.TrimSpace(strings.ReplaceAll(paragraph, "**", ""))
	for _, run := range spanRun().FindAllStringIndex(paragraph, -1) {
		before, after := paragraph[:run[0]], strings.TrimSpace(paragraph[run[1]:])
		before = before[max(strings.LastIndex(before, ". "), strings.LastIndex(before, "。"), 0):]
		ends := after == "" || strings.ContainsRune(".。!！(（", []rune(after)[0]) || strings.HasPrefix(after, "in that order")
		var values []string
		for _, span := range codeSpan().FindAllStringSubmatch(paragraph[run[0]:run[1]], -1) {
			values = append(values, span[1])
		}
		text := strings.Join(values, " ")
		if ends && cue().MatchString(before) && !strings.Contains(before, "`") && !denial().MatchString(before) &&
			len(values) > len(stated) && known.share(text) == 1 && !strings.Contains(text, "(") {
			stated = values
		}
	}
	if plain := plainList().FindStringSubmatch(paragraph); stated == nil && plain != nil && !strings.Contains(paragraph, "`") &&
		!denial().MatchString(paragraph) && known.share(plain[1]) == 1 {
		return plain[1:]
	}
	first, _, _ := strings.Cut(paragraph, "\n")
	if rest, cued := afterCue([]string{first}); stated == nil && cued && !strings.Contains(first, "`") && known.share(rest[0]) == 1 {
		return rest
	}
	return stated
}
