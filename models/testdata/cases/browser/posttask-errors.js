scheduler.postTask(() => { throw new Error('bad'); }).catch((e) => console.log('caught', e.message));
scheduler.postTask(async () => { await null; console.log('inner'); return 1; }).then((v) => console.log('got', v));
const c = new TaskController();
scheduler.postTask(async () => { console.log('start'); c.abort('stop'); await scheduler.yield(); console.log('never'); }, { signal: c.signal }).catch((e) => console.log('aborted', e));
