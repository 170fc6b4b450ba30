package browser

import (
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// bindPage gives the JavaScript in js/ its host functions.
func (m *model) bindPage() {
	execution.Bind(m.realm, func() *agent { return &m.page.agent }, map[string]func(*agent, engine.Args) engine.Value{
		"post":     (*agent).hostPost,
		"cancel":   (*agent).hostCancel,
		"origin":   (*agent).hostOrigin,
		"uncaught": (*agent).hostUncaught,
	})
	execution.Bind(m.realm, func() *timers { return &m.page.timers }, map[string]func(*timers, engine.Args) engine.Value{
		"startTimer": (*timers).hostStart,
		"stopTimer":  (*timers).hostStop,
	})
	execution.Bind(m.realm, func() *frames { return &m.page.frames }, map[string]func(*frames, engine.Args) engine.Value{
		"requestFrame": (*frames).hostRequest,
		"cancelFrame":  (*frames).hostCancel,
		"invalidate":   (*frames).hostInvalidate,
	})
	execution.Bind(m.realm, func() *idle { return &m.page.idle }, map[string]func(*idle, engine.Args) engine.Value{
		"requestIdle":   (*idle).hostRequest,
		"cancelIdle":    (*idle).hostCancel,
		"timeRemaining": (*idle).hostTimeRemaining,
	})
	execution.Bind(m.realm, func() *contexts { return &m.page.contexts }, map[string]func(*contexts, engine.Args) engine.Value{
		"newGroup":      (*contexts).hostNewGroup,
		"setPriority":   (*contexts).hostSetPriority,
		"postTask":      (*contexts).hostPostTask,
		"context":       (*contexts).hostCurrent,
		"enterContext":  (*contexts).hostEnter,
		"currentSignal": (*contexts).hostCurrentSignal,
		"resume":        (*contexts).hostResume,
	})
	execution.Bind(m.realm, func() *ports { return &m.page.ports }, map[string]func(*ports, engine.Args) engine.Value{
		"newPort":    (*ports).hostNew,
		"startPort":  (*ports).hostStart,
		"notifyPort": (*ports).hostNotify,
	})
	execution.Bind(m.realm, func() *network { return &m.page.network }, map[string]func(*network, engine.Args) engine.Value{
		"respond": (*network).hostRespond,
		"request": (*network).hostRequest,
		"receive": (*network).hostReceive,
		"block":   (*network).hostBlock,
	})
	execution.Bind(m.realm, func() *parser { return &m.page.parser }, map[string]func(*parser, engine.Args) engine.Value{
		"parsedNodes":   (*parser).hostParsedNodes,
		"parseFragment": (*parser).hostParseFragment,
		"readyState":    (*parser).hostReadyState,
	})
	execution.Bind(m.realm, func() *modules { return &m.page.modules }, map[string]func(*modules, engine.Args) engine.Value{
		"importModule": (*modules).hostImport,
		"runModule":    (*modules).hostRun,
		"namespace":    (*modules).hostNamespace,
	})
}
