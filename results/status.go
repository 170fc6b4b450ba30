package results

import "slices"

// A Status decides between pass and fail. Its value is evbench's exit code.
type Status int

// The statuses.
const (
	// Passed means that everything agrees and every claim holds.
	Passed Status = 0
	// Failed means a disagreement or a broken claim.
	Failed Status = 1
	// Errored means bad input or set-up.
	Errored Status = 2
	// Unjudged means that something could not be judged, or the run stopped early.
	Unjudged Status = 3
)

// Severity orders statuses from Passed, through Unjudged and Failed, to Errored.
func (s Status) Severity() int {
	return [...]int{Passed: 0, Unjudged: 1, Failed: 2, Errored: 3}[s]
}

// Worse returns the more severe of two statuses.
func (s Status) Worse(other Status) Status {
	if other.Severity() > s.Severity() {
		return other
	}
	return s
}

// Status is the worst status of the file's results. A file that is partial, or that
// leaves out a check, never passes.
func (f File) Status() Status {
	status := Passed
	if f.Partial != "" || slices.ContainsFunc(f.LeftOut, func(o Omission) bool { return o.Unchecked }) {
		status = Unjudged
	}
	status = status.Worse(f.Hunt.Status())
	for _, benchmark := range f.Benchmarks {
		status = status.Worse(benchmark.Change.Status())
	}
	for _, result := range f.Results {
		status = status.Worse(result.Status())
	}
	return status
}

// Status is the worst of the result's error, verdict, delays and claims.
// An inconclusive delay is noise, and changes nothing.
func (r Result) Status() Status {
	if r.Error != "" {
		return Errored
	}
	status := r.Verdict.Status()
	if r.Disagrees() || r.Slower() {
		status = Failed
	}
	for _, claim := range r.Claims {
		status = status.Worse(claim.Standing.Status())
	}
	return status
}

// Status is what a result's verdict counts for.
func (v Verdict) Status() Status {
	switch v {
	case Disagrees:
		return Failed
	case Inconclusive, Unmodelled:
		return Unjudged
	default:
		return Passed
	}
}

// Status is what a claim's standing counts for.
func (s Standing) Status() Status {
	switch s {
	case Broken:
		return Failed
	case Unproven:
		return Unjudged
	default:
		return Passed
	}
}

// Slower reports whether a wait has a slowdown that fails the run.
func (r Result) Slower() bool {
	return slices.ContainsFunc(r.Delays, func(d Delay) bool { return d.Change.Status() == Failed })
}

// Disagrees reports whether the result, or any of its delays, contradicts the model.
func (r Result) Disagrees() bool {
	return r.Verdict == Disagrees || slices.ContainsFunc(r.Delays, Delay.Disagrees)
}

// Disagrees reports whether the delay was measured and found to contradict the model.
func (d Delay) Disagrees() bool {
	return d.Measured != nil && d.Verdict == Disagrees
}
