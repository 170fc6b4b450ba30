document.body.innerHTML = '<p class="a">1</p><p class="a">2</p><p class="a">3</p>';
const live = document.getElementsByClassName('a'), fixed = document.querySelectorAll('p.a');
for (var i = 0; i < fixed.length; i++) fixed[i].onclick = function () { console.log(i, this.textContent); setTimeout(() => { this.remove(); console.log(live.length, fixed.length); }); };
Array.from(live).forEach((p) => p.click());
