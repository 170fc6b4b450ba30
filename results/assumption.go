package results

import "slices"

// An Assumption is something that an ordering needs of the runtime's own work,
// which neither the program nor a probe can see. It is no stall: it takes no time.
type Assumption struct {
	// Text completes "This ordering assumes that …".
	Text string `json:"text"`
	// Rare says that real runs seldom do this. Such an ordering breaks no claim until a
	// trial prints it, and the model is wrong if most trials print one.
	Rare bool `json:"rare,omitempty"`
}

// Assumptions are those of one ordering, each named once.
type Assumptions []Assumption

// Rare reports whether any of them is.
func (all Assumptions) Rare() bool {
	return slices.ContainsFunc(all, func(a Assumption) bool { return a.Rare })
}

// String joins them into one clause.
func (all Assumptions) String() (clause string) {
	for i, a := range all {
		if i > 0 {
			clause += ", and "
		}
		clause += a.Text
	}
	return clause
}
