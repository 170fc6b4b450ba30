package drivers

import "errors"

// ErrWouldWrite ends a job whose trials overlap, when one of them is about to write. That
// trial is stopped first and is not reported, so the rest can be made again one at a time.
var ErrWouldWrite = errors.New("a trial was about to write while others could be running")

// Writes is what one trial did to the disk. Paths are absolute.
type Writes struct {
	// Made holds the files and folders that were not there before.
	Made []string `json:"made"`
	// Changed holds those that were, and that it went to change, move or remove.
	Changed []string `json:"changed"`
	// Unseen says that it ran code whose writes are not listed, such as a child process.
	Unseen bool `json:"unseen"`
}
