// The pair page: draws the lines between matched words, and lights up the words that a reason is about.

const question = document.getElementById("question");
const diagram = document.getElementById("diagram");
const lines = [...document.querySelectorAll("#diagram path")];
const wordsOf = (element) => element.dataset.words.split(" ");

question.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("textarea")) return;
  event.preventDefault();
  question.requestSubmit();
});
// The first answer is slow, while the server loads its parser.
question.addEventListener("submit", () => question.setAttribute("aria-busy", "true"));
addEventListener("pageshow", () => question.removeAttribute("aria-busy"));

function draw() {
  diagram.classList.add("across");
  const fits = [...diagram.querySelectorAll(".side")].every((side) => side.scrollWidth <= side.clientWidth);
  diagram.classList.toggle("across", fits);
  if (!fits && lines.length) level();
  const frame = diagram.getBoundingClientRect();
  const box = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return new DOMRect(x - frame.x, y - frame.y, width, height);
  };
  for (const line of lines) {
    const words = wordsOf(line).map((key) => document.getElementById(key));
    const [from, to] = words.map((word) => box(fits ? word : word.parentElement));
    line.setAttribute("d", fits ? downwards(from, to) : sideways(from, to));
  }
}

// Lower each phrase of the hypothesis towards its match, as far as the phrases after it allow.
function level() {
  const phrases = [...diagram.querySelectorAll(".hypothesis .phrase")];
  const top = (element) => element.getBoundingClientRect().top;
  for (const phrase of phrases) phrase.style.marginTop = "";
  const gaps = phrases.map((phrase) => {
    const ends = lines.map(wordsOf).find(([, end]) => phrase.querySelector(`#${end}`));
    const [from, to] = ends?.map((key) => top(document.getElementById(key))) ?? [Infinity, 0];
    return Math.max(from - to, 0);
  });
  const drops = gaps.map((_, at) => Math.min(...gaps.slice(at)));
  for (const [at, phrase] of phrases.entries()) phrase.style.marginTop = `${drops[at] - (drops[at - 1] ?? 0)}px`;
}

function downwards(from, to) {
  const [x1, y1, x2, y2] = [from.x + from.width / 2, from.bottom + 6, to.x + to.width / 2, to.top - 6];
  return `M${x1} ${y1}C${x1} ${(y1 + y2) / 2} ${x2} ${(y1 + y2) / 2} ${x2} ${y2}`;
}

function sideways(from, to) {
  const [x1, y1, x2, y2] = [from.right + 4, from.y + from.height / 2, to.left - 4, to.y + to.height / 2];
  return `M${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`;
}

function light({ target }) {
  const reason = target.closest("[data-words]");
  const keys = reason ? wordsOf(reason) : lines.map(wordsOf).filter((ends) => ends.includes(target.id)).flat();
  for (const word of diagram.querySelectorAll(".token")) word.classList.toggle("lit", keys.includes(word.id));
  for (const line of lines) line.classList.toggle("lit", wordsOf(line).every((key) => keys.includes(key)));
}

if (diagram) {
  draw();
  addEventListener("resize", draw);
  document.addEventListener("pointerover", light);
  document.querySelector("#answer header").scrollIntoView({ block: "nearest" });
}
