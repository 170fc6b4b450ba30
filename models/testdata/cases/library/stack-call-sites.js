function callers() {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (_, sites) => sites;
  const holder = {};
  Error.captureStackTrace(holder, callers);
  const sites = holder.stack;
  Error.prepareStackTrace = prepareStackTrace;
  return sites;
}
function caller() {
  const [site] = callers();
  console.log(site.getFunctionName(), site.getFileName() === __filename, site.getLineNumber(), site.isEval());
}
caller();
