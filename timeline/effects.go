package timeline

// Effects are what a program does that could disturb another trial.
type Effects struct {
	WritesFiles bool
	// LeavesFiles means that a later run starts from a different disk.
	LeavesFiles bool
	FixedPort   bool
}
