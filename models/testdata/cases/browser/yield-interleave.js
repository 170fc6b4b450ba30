const job = async (n) => { for (let i = 0; i < 2; i++) { console.log(n, i); await scheduler.yield(); } };
scheduler.postTask(() => job('visible')); scheduler.postTask(() => job('blocking'), { priority: 'user-blocking' });
setTimeout(job, 0, 'timer'); requestIdleCallback(() => { job('idle'); setTimeout(() => console.log('from idle')); });
