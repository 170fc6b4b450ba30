// An async function that returns a promise takes extra jobs to adopt it,
// so awaiting it resumes after a plain then that was set up later.
async function load() {
  return Promise.resolve().then(() => console.log('loaded'));
}

async function main() {
  await load();
  console.log('after await');
}

main();
Promise.resolve().then(() => console.log('plain then'));
