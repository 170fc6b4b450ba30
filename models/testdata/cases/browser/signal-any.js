const user = new AbortController();
const both = AbortSignal.any([user.signal, AbortSignal.timeout(15)]);
both.onabort = () => console.log('both', both.reason.name);
user.signal.onabort = () => console.log('user', both.aborted);
setTimeout(() => { console.log('20'); user.abort(); }, 20);
setTimeout(() => console.log('10'), 10);
