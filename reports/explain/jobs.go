package explain

import "evbench/results"

// jobWords has, for each kind of internal promise job, the end of its name and what it is for.
var jobWords = map[results.JobKind]struct{ name, purpose string }{
	results.Adopts: {" that adopts a promise", "A promise was resolved with another, as when an async function or a then callback returns one. " +
		"This job only calls the inner promise's then, so the outer one settles in a later job."},
	results.Settles:  {" that settles a promise", "An inner promise has settled, and this job hands its outcome to the promise that follows it."},
	results.PassesOn: {" that passes an outcome on", "A then or a catch has no callback for this outcome, so this job hands it to the next promise in the chain."},
	results.BuiltIn:  {" of a built-in", "Something built in, such as Promise.all, finally, for await or one of the runtime's modules, waited for a promise and now goes on."},
}

// purpose says what an internal promise job is for, and is empty for any other step.
func purpose(step results.Step) string {
	if step.Job == nil {
		return ""
	}
	sentence := jobWords[step.Job.Kind].purpose
	if step.Job.Waiter.Known() {
		sentence += " The code" + onLine(step.Job.Waiter) + " is waiting for the result."
	}
	return sentence
}
