// A response is a task, and reading its body is another. Requests finish in the
// order that the server answers them, whichever API sent them.
// evbench: runtimes chrome
// evbench: url /slow takes 40ms {"name":"Ada"}
// evbench: url /fast takes 10ms hello
fetch('/slow')
  .then((response) => {
    console.log('fetch: status', response.status);
    return response.json();
  })
  .then((user) => console.log('fetch: body', user));

const request = new XMLHttpRequest();
request.onload = () => console.log('XMLHttpRequest:', request.responseText);
request.open('GET', '/fast');
request.send();
console.log('both sent');
