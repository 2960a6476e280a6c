// The true state of the pitch at any time. A time counts frames, and may lie between two.
const PIXELS_A_METRE = 13;
const element = (id) => document.getElementById(id);
const canvas = document.querySelector("canvas"), pen = canvas.getContext("2d"), colours = match.colours;

function unpack(changes, scale) {
  let sum = 0;
  return changes.map((change) => (sum += change) * scale);
}
const cycles = unpack(match.cycle, 1), last = cycles.length - 1;
for (const track of [match.ball, ...match.players]) {
  track.x = unpack(track.x, 0.1);
  track.y = unpack(track.y, 0.1);
  if (track.body) track.body = unpack(track.body, Math.PI / 18);
}

const isLeft = (row) => row < 11;
const colourOf = (row) => (isLeft(row) ? colours.left : colours.right);
const nameOf = (row) => `${isLeft(row) ? "Orange" : "Blue"} ${row % 11 + 1}`;
const isPresent = (track, time) => track.flips.filter((frame) => frame <= time).length % 2 === 0;

// Glide between two frames, unless the jump between them was a move.
function place(track, time) {
  const i = Math.floor(time), j = Math.min(i + 1, last);
  const dx = track.x[j] - track.x[i], dy = track.y[j] - track.y[i];
  const share = Math.hypot(dx, dy) > 4 ? 0 : time - i;
  return [track.x[i] + dx * share, track.y[i] + dy * share];
}

function disc(x, y, radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  if (colour) { pen.fillStyle = colour; pen.fill(); }
  pen.stroke();
}

function line(from, to, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.stroke();
}

function drawPitch() {
  Object.assign(pen, { font: "bold 1.5px sans-serif", textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { fillStyle: colours.grass, strokeStyle: colours.line, lineWidth: 0.15 });
  pen.fillRect(-60, -40, 120, 80);
  disc(0, 0, 9.15);
  for (const end of [-1, 1]) {
    for (const [depth, halfWidth] of [[52.5, 34], [16.5, 20.16], [5.5, 9.16], [-2.4, 7.01]]) {
      pen.strokeRect(52.5 * end, -halfWidth, -depth * end, 2 * halfWidth);
    }
  }
}

function drawPlayer(track, time) {
  const [x, y] = place(track, time), body = track.body[Math.floor(time)];
  line([x, y], [x + 2 * Math.cos(body), y + 2 * Math.sin(body)], colourOf(track.row), 0.35);
  pen.strokeStyle = track.goalie ? colours.ball : colours.ink;
  pen.lineWidth = track.goalie ? 0.3 : 0.12;
  disc(x, y, 1.15, colourOf(track.row));
  pen.fillStyle = colours.ink;
  pen.fillText(track.row % 11 + 1, x, y + 0.1);
}

function drawBall(time) {
  Object.assign(pen, { strokeStyle: colours.ink, lineWidth: 0.12 });
  disc(...place(match.ball, time), 0.55, colours.ball);
}

// A drill in one corner of the pitch is shown close up, at most twice as large.
function frameTheAction() {
  const tracks = [match.ball, ...match.players];
  const spans = [["x", 57.5], ["y", 39]].map(([axis, edge]) => {
    const values = tracks.flatMap((track) => track[axis]);
    const low = values.reduce((a, b) => Math.min(a, b)) - 8, high = values.reduce((a, b) => Math.max(a, b)) + 8;
    return { middle: (low + high) / 2, share: (high - low) / (2 * edge), edge };
  });
  const needed = Math.max(0.5, ...spans.map((span) => span.share)), share = needed > 0.7 ? 1 : needed;
  const [x, y] = spans.map(({ middle, edge }) => Math.max(-edge * (1 - share), Math.min(edge * (1 - share), middle)));
  const scale = PIXELS_A_METRE / share;
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2 - x * scale, canvas.height / 2 - y * scale);
}

// The place on the pitch under the pointer. The canvas is scaled to fit its box, and centred in it.
function pointedAt(event) {
  const box = canvas.getBoundingClientRect(), scale = Math.min(box.width / canvas.width, box.height / canvas.height);
  const x = (event.clientX - box.left - box.width / 2) / scale + canvas.width / 2;
  const y = (event.clientY - box.top - box.height / 2) / scale + canvas.height / 2;
  return pen.getTransform().inverse().transformPoint({ x, y });
}
