const wait = (ms) => new Promise((r) => setTimeout(r, ms));
const controller = new TaskController();
async function index() {
  for (let page = 1; page <= 5; page++) {
    await wait(20);
    await scheduler.yield();
    console.log('indexed page', page);
  }
}
scheduler.postTask(() => { index().catch((e) => console.log('stopped:', e)); }, { signal: controller.signal });
setTimeout(() => controller.abort('user left'), 50);
