package results

// An Omission is a part of what the user named that was not checked.
type Omission struct {
	// Text says what it is and why, in one sentence.
	Text string `json:"text"`
	// Unchecked marks a check that was asked for, such as a claim. The file then does not pass.
	Unchecked bool `json:"unchecked,omitempty"`
}
