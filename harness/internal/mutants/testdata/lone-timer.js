setTimeout(() => console.log('timer'), 1000);
