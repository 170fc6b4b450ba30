package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"evbench/programs"
	"evbench/results"
)

// checkExit adds the claim that every program makes: that it ends with code 0, or with one that it declares.
// A claim that nobody wrote is shown only if some ordering goes against it.
func (c Claims) checkExit(result *results.Result, program *programs.Program) {
	allowed, declared := program.Exits.Codes, len(program.Exits.Codes) > 0
	if !declared {
		allowed = []int{0}
	}
	claim := c.weigh(result, "exits with "+listCodes(allowed), program.Exits.Line, func(_ int, o results.Ordering) bool {
		if slices.Contains(allowed, o.Exit) || o.Endless && o.Exit == 0 {
			return true
		}
		return !declared && program.Output != nil && statesErrors(program.Output, o)
	})
	// A partial list of orderings is for the verdict and the notes to report.
	if claim.Standing == results.Unproven || !declared && claim.Ordering == 0 {
		return
	}
	claim.Kind = results.ExitClaim
	if claim.Standing == results.Broken {
		claim.Detail = describeExit(result.Orderings[claim.Ordering-1])
	}
	result.Claims = append(result.Claims, claim)
}

func describeExit(o results.Ordering) string {
	ending := fmt.Sprintf("exit code %d", o.Exit)
	if errors := uncaughtErrors(o.Stderr); o.Exit != 0 && len(errors) > 0 {
		return ending + " after " + errors[0]
	}
	// After a signal, whose code is above 128, stderr ends with a dump of the stack.
	if said := strings.TrimSpace(o.Stderr); o.Exit != 0 && o.Exit <= 128 && said != "" {
		return ending + " after " + said[strings.LastIndexByte(said, '\n')+1:]
	}
	return ending
}

func listCodes(codes []int) string {
	texts := make([]string, len(codes))
	for i, code := range codes {
		texts[i] = strconv.Itoa(code)
	}
	return strings.Join(texts, " or ")
}
