package execution

// ForgetDraws says that nothing can depend on what Math.random has returned so far, so that other seeds need not be tried.
func (x *Execution) ForgetDraws() { x.outcome.Drew = false }

// CallerPackage names the installed package that the innermost running code of the program is in, if any.
func (r *Realm) CallerPackage() string {
	for frame := range r.VM.Stack() {
		if isProgramFrame(frame) {
			return r.placeOf(frame).Package
		}
	}
	return ""
}
