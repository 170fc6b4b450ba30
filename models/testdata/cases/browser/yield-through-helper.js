const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const breathe = () => scheduler.yield();
async function work() {
  await sleep(5);
  setTimeout(() => console.log('timer'));
  await breathe();
  console.log('resumed');
}
scheduler.postTask(() => { work(); }, { priority: 'background' });
