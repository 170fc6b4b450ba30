window.onerror = (message, source, line, column, error) => { console.log('onerror', message, error.name); return true; };
setTimeout(() => { Promise.resolve().then(() => console.log('micro')); throw new RangeError('too far'); });
try { setTimeout(() => { throw new Error('not caught by try'); }); } catch { console.log('never'); }
setTimeout(() => console.log('goes on'));
