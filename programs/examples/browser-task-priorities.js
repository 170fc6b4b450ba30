// scheduler.postTask runs by priority, then by age. A TaskController can change the
// priority of waiting tasks, and scheduler.yield resumes ahead of tasks of its own priority.
// evbench: runtimes chrome
const controller = new TaskController({ priority: 'background' });
const post = (name, options) => scheduler.postTask(() => console.log(name), options);

post('background', { priority: 'background' });
scheduler.postTask(async () => {
  console.log('before yield');
  await scheduler.yield();
  console.log('after yield');
});
setTimeout(() => console.log('zero timer'));
post('promoted', { signal: controller.signal });
controller.setPriority('user-blocking');
