package browser

import (
	"evbench/models/internal/execution"
)

// bindPage gives the JavaScript in js/ its host functions.
func (m *model) bindPage() {
	execution.Bind(m.realm, func() *agent { return &m.page.agent }, map[string]execution.Binding[*agent]{
		"post":        execution.Func4((*agent).hostPost),
		"cancel":      execution.Proc1((*agent).hostCancel),
		"origin":      execution.Func1((*agent).hostOrigin),
		"forgetDraws": execution.Proc0(func(a *agent) { a.x.ForgetDraws() }),
		"uncaught":    execution.Proc1((*agent).hostUncaught),
	})
	execution.Bind(m.realm, func() *timers { return &m.page.timers }, map[string]execution.Binding[*timers]{
		"startTimer": execution.Func4((*timers).hostStart),
		"stopTimer":  execution.Proc1((*timers).hostStop),
	})
	execution.Bind(m.realm, func() *frames { return &m.page.frames }, map[string]execution.Binding[*frames]{
		"requestFrame": execution.Func1((*frames).hostRequest),
		"cancelFrame":  execution.Proc1((*frames).hostCancel),
		"invalidate":   execution.Proc0((*frames).hostInvalidate),
	})
	execution.Bind(m.realm, func() *idle { return &m.page.idle }, map[string]execution.Binding[*idle]{
		"requestIdle":   execution.Func2((*idle).hostRequest),
		"cancelIdle":    execution.Proc1((*idle).hostCancel),
		"timeRemaining": execution.Func1((*idle).hostTimeRemaining),
	})
	execution.Bind(m.realm, func() *contexts { return &m.page.contexts }, map[string]execution.Binding[*contexts]{
		"newGroup":      execution.Func1((*contexts).hostNewGroup),
		"setPriority":   execution.Proc2((*contexts).hostSetPriority),
		"postTask":      execution.Func5((*contexts).hostPostTask),
		"context":       execution.Func0((*contexts).hostCurrent),
		"enterContext":  execution.Proc1((*contexts).hostEnter),
		"currentSignal": execution.Func0((*contexts).hostCurrentSignal),
		"resume":        execution.Func1((*contexts).hostResume),
	})
	execution.Bind(m.realm, func() *ports { return &m.page.ports }, map[string]execution.Binding[*ports]{
		"newPort":    execution.Func0((*ports).hostNew),
		"startPort":  execution.Proc1((*ports).hostStart),
		"notifyPort": execution.Proc2((*ports).hostNotify),
	})
	execution.Bind(m.realm, func() *network { return &m.page.network }, map[string]execution.Binding[*network]{
		"respond": execution.Func1((*network).hostRespond),
		"request": execution.Func4((*network).hostRequest),
		"receive": execution.Func4((*network).hostReceive),
		"block":   execution.Proc1((*network).hostBlock),
	})
	execution.Bind(m.realm, func() *parser { return &m.page.parser }, map[string]execution.Binding[*parser]{
		"parsedNodes":   execution.Func1((*parser).hostParsedNodes),
		"parseFragment": execution.Func2((*parser).hostParseFragment),
		"linkedSheets":  execution.Func0((*parser).hostLinkedSheets),
		"readyState":    execution.Func0((*parser).hostReadyState),
	})
	execution.Bind(m.realm, func() *modules { return &m.page.modules }, map[string]execution.Binding[*modules]{
		"importModule": execution.Func3((*modules).hostImport),
		"runModule":    execution.Func1((*modules).hostRun),
		"namespace":    execution.Func1((*modules).hostNamespace),
	})
}
