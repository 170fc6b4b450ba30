const c = new TaskController({ priority: 'user-blocking' });
c.signal.onprioritychange = (e) => console.log(e.previousPriority, '->', e.target.priority);
scheduler.postTask(() => { console.log('one'); c.setPriority('background'); }, { signal: c.signal });
scheduler.postTask(() => console.log('two'), { signal: c.signal });
scheduler.postTask(() => console.log('delayed'), { delay: 30, priority: 'user-blocking' });
scheduler.postTask(() => 42).then((v) => console.log('value', v));
setTimeout(() => console.log('timer'));
