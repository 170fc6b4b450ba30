window.addEventListener('unhandledrejection', (e) => console.log('unhandled', e.reason.message, e.cancelable));
window.addEventListener('error', (e) => console.log('error', e.error.message));
new Promise(async () => { throw new Error('in executor'); }).catch(() => console.log('never'));
new Promise(() => setTimeout(() => { throw new Error('in timer'); })).catch(() => console.log('never'));
setTimeout(async () => { throw new Error('in async timer'); });
