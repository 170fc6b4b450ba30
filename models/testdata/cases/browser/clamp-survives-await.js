(async () => { for (let i = 0; i < 8; i++) await new Promise((r) => setTimeout(r));
  setTimeout(() => console.log('clamped zero')); scheduler.postTask(() => { console.log('task'); setTimeout(() => console.log('fresh zero')); }); })();
