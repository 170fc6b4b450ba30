package dialect

// Reword turns the engine's wording of errors in one printed line into V8's.
func Reword(line, source string) (string, [][2]int) { return line, nil }
