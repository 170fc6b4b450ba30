// Prints the mean wait of a few hops, for a model to run.
(function (chain, plan) {
  const timedHops = 2;
  const now = () => performance.now();
  let hops = -plan.warmHops;
  let began = now();
  chain(() => {
    if (++hops === 0) began = now();
    if (hops === timedHops) console.log((now() - began) / timedHops);
    return hops < timedHops;
  }, { delay: plan.delay, now, leaveOut: (ms) => { began += ms; } });
})
