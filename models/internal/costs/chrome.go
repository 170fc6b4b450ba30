package costs

// Chrome's own work, which a page cannot see. Each figure bounds what counts as no stall.
// testdata/chrome.html prints the quoted names. Each has its median and 90th percentile over 40 loads, on a busy machine.
const (
	// ClockJitter covers the noise that Chrome adds to performance.now, which it rounds to 0.1 ms at most.
	// https://w3c.github.io/hr-time/#dfn-coarsen-time
	ClockJitter = 150 * us
	// OwnTask is one piece of Chrome's own work, such as a paint or the end of a request. "frame to idle" took 0.4 and 0.5 ms,
	// and a whole "request" 3.1 and 5.5 ms.
	OwnTask = 4 * ms
	// LoadWork is what Chrome may spend on a new page just after its first script: "after the script", 5.5 and 11 ms.
	LoadWork = 5 * ms
	// LoadTime is about how long it goes on laying out and painting a new page: "second frame" came after 18 and 23 ms, and 33 at most.
	LoadTime = 33332 * us
	// PreloadLead is how long before a page's first script Chrome may have asked for the others.
	// No page can measure it, so it is twice MaxLatency.
	PreloadLead = 12 * ms
	// ClickLatency is the most that real input takes to reach the page: "click", 4.1 and 5.4 ms.
	ClickLatency = 8 * ms
	// A request to the loopback server takes between MinLatency and MaxLatency, besides its declared time: "request".
	MinLatency, MaxLatency = 300 * us, 6 * ms
	// Kilobyte is the most that each one adds to the arrival of a script or a style sheet, which Chrome parses as it comes.
	Kilobyte = 40 * us
	// BodyLatency is how far the body of a response is behind its head: "body", 0.5 and 0.8 ms.
	BodyLatency = 1 * ms
)
