// Older versions come back to the rejections that were waiting behind one whose listener threw.
process.on('unhandledRejection', (error) => {
  console.log('unhandled', error.message);
  if (error.message === 'first') throw error;
});
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
setTimeout(() => {
  Promise.reject(new Error('first'));
  Promise.reject(new Error('second'));
}, 5);
setTimeout(() => console.log('later'), 60);
