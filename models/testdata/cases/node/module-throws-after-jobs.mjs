let j=0;(function f(){if(++j<50)Promise.resolve().then(f)})();process.nextTick(()=>console.log('tick'));process.on('uncaughtException',(e,o)=>console.log(j,o));throw 1
