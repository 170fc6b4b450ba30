package results

import (
	"slices"
	"strings"
)

// Merge joins files, such as those of a CI matrix. It pools nothing: each result
// stays as it is, and learns which run it came from.
func Merge(files ...File) File {
	if len(files) == 1 {
		return files[0]
	}
	merged := File{Schema: Schema}
	var partial []string
	for _, file := range files {
		for _, result := range file.Results {
			if number := file.RunNumber(result); number > 0 {
				result.Run = len(merged.Runs) + number
			}
			merged.Results = append(merged.Results, result)
		}
		for _, benchmark := range file.Benchmarks {
			if len(file.Runs) > 0 {
				benchmark.Run = len(merged.Runs) + max(benchmark.Run, 1)
			}
			merged.Benchmarks = append(merged.Benchmarks, benchmark)
		}
		if file.Comparison != nil {
			merged.Comparison = file.Comparison
		}
		merged.Runs = append(merged.Runs, file.Runs...)
		merged.Skipped, merged.LeftOut = appendNew(merged.Skipped, file.Skipped), appendNew(merged.LeftOut, file.LeftOut)
		if file.Partial != "" && !slices.Contains(partial, file.Partial) {
			partial = append(partial, file.Partial)
		}
	}
	merged.Partial = strings.Join(partial, "; ")
	return merged
}

func appendNew[T comparable](all, more []T) []T {
	for _, item := range more {
		if !slices.Contains(all, item) {
			all = append(all, item)
		}
	}
	return all
}

// RunNumber is the place in Runs, counted from 1, of the run behind a result; 0 if none is.
func (f File) RunNumber(result Result) int {
	if result.Run == 0 && len(f.Runs) == 1 && result.Runtime != nil {
		return 1
	}
	return result.Run
}
