package harness

import (
	"fmt"

	"evbench/programs"
	"evbench/results"
)

// withoutRuntime returns the programs that no runtime took.
func withoutRuntime(inputs []programs.Input, jobs []*job) []programs.Input {
	taken := map[int]bool{}
	for _, j := range jobs {
		taken[j.order] = true
	}
	var untaken []programs.Input
	for i, input := range inputs {
		if input.Err == nil && !taken[i] {
			untaken = append(untaken, input)
		}
	}
	return untaken
}

// otherFamily counts the programs that suit none of the runtimes, or whose runtime is missing.
func otherFamily(untaken []programs.Input, runtimeMissing bool) []string {
	if len(untaken) == 0 {
		return nil
	}
	subject, cause := untaken[0].Name+" is", "written for another runtime than those named"
	if len(untaken) > 1 {
		subject = fmt.Sprintf("%s and %d more are", untaken[0].Name, len(untaken)-1)
	}
	if runtimeMissing {
		cause = "written for a runtime that is missing"
	}
	return []string{subject + " " + cause}
}

// claimsOf names those with something to check. It was asked for, unless the
// user's --runtime picked other programs out of a folder.
func claimsOf(untaken []programs.Input, runtimeMissing bool) []results.Omission {
	var omissions []results.Omission
	for _, input := range untaken {
		if input.File() == "" && input.Gathered || len(input.Program.Claims) == 0 && input.Program.Output == nil {
			continue
		}
		omissions = append(omissions, results.Omission{
			Text: input.Name + " holds a claim, but no runtime of this run suits it", Unchecked: runtimeMissing || !input.Gathered,
		})
	}
	return omissions
}
