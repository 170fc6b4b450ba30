<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="evbench" tests="10" failures="2" errors="2" skipped="1">
  <testsuite name="evbench" tests="2" failures="0" errors="1" skipped="1">
    <testcase name="broken.js" classname="evbench.run">
      <error message="Error: broken.js:3: SyntaxError: unexpected token" type="error">✗ broken.js · ERROR&#xA;  • Error: broken.js:3: SyntaxError: unexpected token&#xA;</error>
    </testcase>
    <testcase name="bun is not installed: see https://bun.sh" classname="evbench.run">
      <skipped message="bun is not installed: see https://bun.sh"></skipped>
    </testcase>
  </testsuite>
  <testsuite name="evbench node 20" tests="6" failures="2" errors="1" skipped="0">
    <testcase name="保存.js" classname="evbench.node 20">
      <failure message="Claim broken: always &#34;一&#34; before &#34;二号&#34; (line 1) – the counter-example is ordering 2, which needs a 2 ms stall" type="claim broken">✗ 保存.js · node 20: CLAIM BROKEN&#xA;  #  Output, in order  Model                          Real runs&#xA;  ────────────────────────────────────────────────────────────────────────────────────────────&#xA;  1  一 → 二号         predicted                      seen 50/50 (92–100%); stress 2,000/2,000&#xA;  2  二号 → 一         predicted, needs a 2 ms stall  never seen, under 5.9%; stress 0/2,000;&#xA;                                                      not confirmed in 5 steered trials&#xA;  • Claim broken: always &#34;一&#34; before &#34;二号&#34; (line 1) – the counter-example is ordering 2, which needs a 2 ms&#xA;    stall&#xA;  • Claim holds: --same – unless stalled for 9 ms&#xA;</failure>
      <system-out>Claim holds: --same – unless stalled for 9 ms</system-out>
    </testcase>
    <testcase name="wrong.js" classname="evbench.node 20">
      <failure message="Disagrees: 49 trials printed an ordering that the model does not allow" type="disagrees">✗ wrong.js · node 20: DISAGREES&#xA;  #  Output, in order                      Model                         Real runs&#xA;  ─────────────────────────────────────────────────────────────────────────────────────────────&#xA;  3  a → c → (empty line) → (exit code 1)  NOT PREDICTED                 seen 49/50 (89–100%)&#xA;  2  b → a → c                             explained by a 14.2 ms stall  seen 1/50 (0.05–11%)&#xA;  1  a → b → c                             predicted                     never seen, under 5.9%&#xA;&#xA;  Timer, ms  Median  = Asked  + Loop  + Code ahead  + Left (interval)  Verdict     Min   Max  n&#xA;  ─────────────────────────────────────────────────────────────────────────────────────────────────&#xA;  line 2       31.0       10     0.0          20.2  0.8 (0.6–1.1)      DISAGREES  30.3  32.6  48 +2&#xA;  • Disagrees: 49 trials printed an ordering that the model does not allow&#xA;  • Stderr: TypeError: boom …&#xA;</failure>
    </testcase>
    <testcase name="worker.js" classname="evbench.node 20">
      <error message="Unmodelled: line 4 uses worker_threads, which the model lacks" type="unmodelled">? worker.js · node 20: unmodelled&#xA;  #  Output, in order  Model       Real runs&#xA;  ─────────────────────────────────────────────────────&#xA;  1  (no output)       not judged  seen 50/50 (92–100%)&#xA;  • Unmodelled: line 4 uses worker_threads, which the model lacks&#xA;  • Note: Trials ran one at a time.&#xA;</error>
    </testcase>
    <testcase name="floor.js" classname="evbench.node 20"></testcase>
    <testcase name="race.js" classname="evbench.node 20"></testcase>
    <testcase name="late.js" classname="evbench.node 20"></testcase>
  </testsuite>
  <testsuite name="evbench chrome 156" tests="2" failures="0" errors="0" skipped="0">
    <testcase name="floor.js" classname="evbench.chrome 156"></testcase>
    <testcase name="late.js" classname="evbench.chrome 156"></testcase>
  </testsuite>
</testsuites>
