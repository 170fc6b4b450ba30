async function work() { for (let i = 0; i < 3; i++) { console.log('chunk', i); await scheduler.yield(); } }
setTimeout(() => console.log('timer'));
scheduler.postTask(() => console.log('blocking'), { priority: 'user-blocking' });
scheduler.postTask(work, { priority: 'background' }).then(() => console.log('background done'));
work().then(() => console.log('main done'));
