// A promise's executor runs at once, inside a timer too. Only its then waits.
function order(place) {
  new Promise((resolve) => {
    console.log(`executor in ${place}`);
    resolve();
  }).then(() => console.log(`then from ${place}`));
  console.log(`end of ${place}`);
}

setTimeout(order, 0, 'the timer');
order('the script');
