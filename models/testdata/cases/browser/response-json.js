const mockFetch = (v) => Promise.resolve(new Response(JSON.stringify(v), { status: 201 }));
setTimeout(() => console.log('timer 1'));
mockFetch({ ok: 1 }).then((r) => { console.log(r.status, r.ok); const p = r.json(); setTimeout(() => console.log('timer 2')); return p; }).then(console.log);
