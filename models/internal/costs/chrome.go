package costs

// Chrome's own work, which a page cannot see. Each figure bounds what counts as no stall.
// testdata/chrome.js prints the quoted names. The figures are over 40 loads of it in Chromium 156.
const (
	// ClockJitter covers the noise that Chrome adds to performance.now, which it rounds to 0.1 ms at most.
	// https://w3c.github.io/hr-time/#dfn-coarsen-time
	ClockJitter = 150 * us
	// OwnTask is one piece of Chrome's own work, such as a paint, or the end of a request.
	OwnTask = 4 * ms
	// LoadWork is what Chrome may spend on a new page just after its first script.
	LoadWork = 5 * ms
	// LoadTime is about how long it goes on laying out and painting a new page: two frames.
	LoadTime = 33332 * us
	// PreloadLead is how long before a page's first script Chrome may have asked for the others.
	PreloadLead = 12 * ms
	// ClickLatency is the most that real input takes to reach the page.
	ClickLatency = 8 * ms
	// A request to the loopback server takes between MinLatency and MaxLatency, besides its declared time.
	MinLatency, MaxLatency = 300 * us, 6 * ms
	// BodyLatency is how far the body of a response is behind its head.
	BodyLatency = 1 * ms
)
