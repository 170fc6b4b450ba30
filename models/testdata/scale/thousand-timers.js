for (let i = 0; i < 1000; i++) setTimeout(() => console.log('timer', i), 5);
