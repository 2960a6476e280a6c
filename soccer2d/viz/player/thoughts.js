// What the selected player believed, and why he acted. The fields are those of model/thought.py.
const VIEW_DRAWN = 40, CHOSEN = "#f0e442";
const NO_TRACE = "This match holds no thoughts of his. For a team of ours, play it with `soccer2d match --trace`.";

async function unpackThoughts(track) {
  if (typeof track.thoughts !== "string") return;
  const bytes = Uint8Array.from(atob(track.thoughts), (letter) => letter.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  track.thoughts = JSON.parse(text.replace(/(?<=[[,])(NaN|-?Infinity)(?=[,\]])/g, "null"));
}

function thoughtAt(track, time) {
  const fields = Array.isArray(track.thoughts) && track.thoughts[Math.floor(time)];
  if (!fields) return null;
  const [, me, ball, players, ours, doing, action, target, chosen, rivals, decidedBy, helpedBy] = fields;
  return { me, ball, players, ours, doing, action, target, chosen, rivals, decidedBy, helpedBy };
}

function drawThought(track, thought) {
  const sign = isLeft(track.row) ? 1 : -1, onPitch = (x, y) => [x * sign, y * sign];
  const [x, y, face, width] = thought.me, me = onPitch(x, y), ball = onPitch(...thought.ball);
  const [from, to] = [face - width / 2, face + width / 2].map((angle) => (angle + 90 - 90 * sign) * Math.PI / 180);
  pen.fillStyle = "rgba(255, 255, 255, 0.13)";
  pen.beginPath();
  pen.moveTo(...me);
  pen.arc(...me, VIEW_DRAWN, from, to);
  pen.fill();

  const bytes = Int8Array.from(thought.players.match(/../g), (pair) => parseInt(pair, 16));
  for (let row = 0; row < 22; row++) {
    const [column, rank, age] = bytes.subarray(3 * row), trueRow = sign > 0 ? row : (row + 11) % 22;
    if (age === match.unseen || trueRow === track.row) continue;
    const believed = onPitch(column * match.grid, rank * match.grid);
    Object.assign(pen, { globalAlpha: 1 - age / 40, strokeStyle: colourOf(trueRow), fillStyle: colourOf(trueRow), lineWidth: 0.22 });
    disc(...believed, 1.6);
    pen.fillText(row % 11 + 1, ...believed);
  }
  Object.assign(pen, { globalAlpha: 1, strokeStyle: colours.ball, lineWidth: 0.22 });
  if (thought.ball[2] !== match.unseen) disc(...ball, 1.0);

  pen.setLineDash([0.6, 0.6]);
  if (thought.target.length) line(me, onPitch(...thought.target), CHOSEN, 0.2);
  for (const [, ...end] of thought.rivals) line(ball, onPitch(...end), colours.line, 0.15);
  pen.setLineDash([]);
  if (thought.chosen) line(ball, onPitch(...thought.chosen.slice(1)), CHOSEN, 0.4);
}

function tableRow(tag, texts, className = "") {
  const cells = texts.map((textContent) => Object.assign(document.createElement(tag), { textContent }));
  const row = Object.assign(document.createElement("tr"), { className });
  row.append(...cells);
  return row;
}

function optionRow([play, x, y, score, odds, receiver], className) {
  const what = play.replaceAll("_", " ") + (receiver ? ` to ${receiver}` : ` (${Math.round(x)}, ${Math.round(y)})`);
  return tableRow("td", [what, Number(score?.toPrecision(3)), `${Math.round(100 * odds)} %`], className);
}

function describeThought(track, thought, frame) {
  const who = nameOf(track.row), sign = isLeft(track.row) ? 1 : -1;
  const error = ([x, y], real) => Math.hypot(x * sign - real[0], y * sign - real[1]).toFixed(1);
  element("legend").hidden = !thought;
  element("doing").textContent = thought ? `${who}: ${thought.doing}. ${thought.action}` : who;
  element("options").replaceChildren();
  element("functions").textContent = "";
  if (!thought) {
    element("belief").textContent = track.thoughts ? "He made no decision in this cycle." : NO_TRACE;
    return;
  }
  const age = thought.ball[2], news = age === match.unseen ? "He has lost sight of the ball." : `He misplaces the ball by ${error(thought.ball, place(match.ball, frame))} m, on news ${age} cycles old.`;
  element("belief").textContent = `${news} He thinks that it is ${thought.ours ? "ours" : "theirs"}. He misplaces himself by ${error(thought.me, place(track, frame))} m.`;
  const rows = [...(thought.chosen ? [optionRow(thought.chosen, "chosen")] : []), ...thought.rivals.map((rival) => optionRow(rival))];
  if (rows.length) element("options").append(tableRow("th", ["option", "score", "odds"]), ...rows);
  const parts = [["Your functions in this decision", thought.decidedBy], ["In sensing and talking", thought.helpedBy]];
  element("functions").textContent = parts.filter(([, names]) => names.length).map(([title, names]) => `${title}: ${names.join(", ")}.`).join(" ");
}
