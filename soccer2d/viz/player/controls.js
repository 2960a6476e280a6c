// The clock, the buttons and the keys.
const FRAMES_A_SECOND = 10, BUILD_UP = 60, LONG_STEP = 50;
let time = 0, playing = false, then = 0, request = 0, selected = null;

function describeMode(mode) {
  const [, what, side] = mode.match(/^(.*?)(?:_([lr]))?$/);
  return what.replaceAll("_", " ") + (side ? `: ${match.teams["lr".indexOf(side)]}` : "");
}

function draw() {
  drawPitch();
  if (selected) {
    const thought = thoughtAt(selected, time);
    if (thought) drawThought(selected, thought);
    describeThought(selected, thought, Math.floor(time));
    Object.assign(pen, { strokeStyle: CHOSEN, lineWidth: 0.35 });
    disc(...place(selected, time), 1.7);
  }
  for (const track of match.players) if (isPresent(track, time)) drawPlayer(track, time);
  drawBall(time);

  const [, mode, [goals, scored, missed]] = match.captions.findLast(([from]) => from <= time);
  const penalties = [...scored, ...missed].some(Boolean) ? ` (${scored.join(" – ")})` : "";
  element("score").textContent = goals.join(" – ") + penalties;
  element("mode").textContent = describeMode(mode);
  element("cycle").textContent = `cycle ${cycles[Math.floor(time)]}`;
  element("scrub").value = Math.floor(time);
}

function setPlaying(on) {
  playing = on;
  if (!on) time = Math.floor(time);  // A thought belongs to a whole frame.
  element("play").textContent = on ? "Pause" : time >= last ? "Again" : "Play";
  then = performance.now();
  cancelAnimationFrame(request);
  if (on) request = requestAnimationFrame(tick);
  draw();
}

function tick(now) {
  const seconds = Math.min(Math.max(now - then, 0) / 1000, 0.2);  // A hidden page does not run on.
  time = Math.min(last, time + seconds * FRAMES_A_SECOND * element("speed").value);
  then = now;
  draw();
  if (time < last) request = requestAnimationFrame(tick); else setPlaying(false);
}

function goTo(frame, play = false) {
  time = Math.max(0, Math.min(last, frame));
  setPlaying(play);
}

async function select(track) {
  if (track) await unpackThoughts(track);
  selected = track ?? null;
  element("player").value = track?.row ?? "";
  element("mind").hidden = !track;
  draw();
}

function turnOver(menu, by) {
  menu.selectedIndex = Math.max(0, Math.min(menu.length - 1, menu.selectedIndex + by));
}

const toggle = () => goTo(time >= last ? 0 : time, !playing);
const step = (frames) => goTo(Math.floor(time) + frames);
const goals = match.captions.filter(([, mode], i) => /^goal_[lr]$/.test(mode) && mode !== match.captions[i - 1]?.[1]);
const goalStarts = goals.map(([frame]) => Math.max(0, frame - BUILD_UP));
const KEYS = {
  " ": toggle,
  ArrowLeft: (event) => step(event.shiftKey ? -LONG_STEP : -1),
  ArrowRight: (event) => step(event.shiftKey ? LONG_STEP : 1),
  Home: () => goTo(0),
  End: () => goTo(last),
  "+": () => turnOver(element("speed"), 1),
  "-": () => turnOver(element("speed"), -1),
  g: () => goals.length && goTo(goalStarts.find((start) => start > time) ?? goalStarts[0], true),
  p: () => select(match.players[match.players.indexOf(selected) + 1]),
  Escape: () => select(null),
};
KEYS["="] = KEYS["+"];

document.onkeydown = (event) => {
  const act = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act(event);
};
document.onkeyup = (event) => { if (event.key === " ") event.preventDefault(); };  // Or it clicks a button too.
canvas.onclick = (event) => {
  const { x, y } = pointedAt(event);
  const gap = (track) => Math.hypot(place(track, time)[0] - x, place(track, time)[1] - y);
  select(match.players.filter((track) => isPresent(track, time) && gap(track) < 4).sort((a, b) => gap(a) - gap(b))[0]);
};
element("play").onclick = toggle;
element("back").onclick = () => step(-1);
element("forth").onclick = () => step(1);
element("scrub").max = last;
element("scrub").oninput = (event) => goTo(Number(event.target.value));
element("goals").hidden = !goals.length;
element("goals").onchange = ({ target }) => { if (target.value) goTo(Number(target.value), true); target.value = ""; };
element("player").onchange = ({ target }) => select(match.players.find((track) => String(track.row) === target.value));
goals.forEach(([frame, , [score]], i) => element("goals").add(new Option(`${score.join("–")} at ${cycles[frame]}`, goalStarts[i])));
for (const { row } of match.players) element("player").add(new Option(nameOf(row), row));
["left", "right"].forEach((side, i) => {
  element(side).textContent = match.teams[i];
  element(side).style.color = colours[side];
});
document.title = match.teams.join(" – ");
frameTheAction();
setPlaying(false);
// Start when the reader gets here, not when the cell is run.
new IntersectionObserver(([entry], observer) => {
  if (entry.isIntersecting) { observer.disconnect(); setPlaying(true); }
}, { threshold: 0.6 }).observe(canvas);
