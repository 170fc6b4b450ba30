onunhandledrejection = (e) => { console.log('unhandled', e.reason); e.promise.catch(() => console.log('caught in listener')); }; onrejectionhandled = (e) => console.log('handled', e.reason);
Promise.reject('x'); const y = Promise.reject('y'); scheduler.postTask(() => y.catch(() => console.log('caught y')), { priority: 'user-blocking' });
