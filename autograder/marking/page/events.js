// Connects keys, buttons and fields to the actions, and watches for others' changes.

const PULSE_MS = 1000;
const KEYS = {
  enter: "next",
  arrowleft: "previous",
  arrowright: "following",
  arrowup: "lineUp",
  arrowdown: "lineDown",
  pageup: "pageUp",
  pagedown: "pageDown",
  " ": "pageDown",
  0: "none",
  z: "noneForBlanks",
  f: "full",
  u: "clear",
  k: "keep",
  s: "score",
  c: "comment",
  o: "override",
  a: "addItem",
  t: "typed",
  w: "whole",
  h: "history",
  d: "download",
  n: "names",
  "/": "find",
  ",": "earlierMember",
  ".": "laterMember",
};
const SHIFTED_KEYS = { arrowleft: "earlierQuestion", arrowright: "laterQuestion", " ": "pageUp" };

function perform(action, value) {
  if (state.busy || !state.view) return;
  if (action in actions) actions[action](value);
  else if (current()) answerActions[action](value);
}

function keyInField(event) {
  const { target, key } = event;
  const finished = key === "Enter" && !event.isComposing && !event.shiftKey;
  if (key !== "Escape" && !finished) return;
  event.preventDefault();
  if (finished && target.id === "score" && !typeScore(target.value)) return;
  target.blur();
}

// On a keyboard whose digits need Shift, that is how items are ticked, and rivals are taken by click.
function actionFor(key, { shiftKey, code }) {
  if (/^[1-9]$/.test(key)) return ["item", Number(key) - 1];
  if (shiftKey && /^Digit[1-9]$/.test(code) && current()?.rivals[code.at(-1) - 1]) return ["take", code.at(-1) - 1];
  return [(shiftKey && SHIFTED_KEYS[key]) || KEYS[key]];
}

addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  // What had the focus keeps it for a moment after it is hidden, and must not swallow the key.
  const focused = (selector) => event.target.matches(selector) && event.target.checkVisibility();
  if (focused("input, textarea")) return keyInField(event);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (["Enter", " "].includes(event.key) && focused("button, summary")) return;
  const key = event.key.toLowerCase();
  const [action, place] = actionFor(key, event);
  if (!action) return;
  event.preventDefault();
  // A key that is held down may leaf through answers, but must not toggle a mark to and fro.
  if (!event.repeat || /^(arrow|page| )/.test(key)) perform(action, place);
});

addEventListener("click", (event) => {
  if (event.target.matches("#reading img")) return enlarge(event.target);
  const control = event.target.closest("button, summary");
  if (event.detail) control?.blur(); // or the next Enter would press it again
  if (!control?.dataset.action) return;
  // A score that was refused keeps the marker here, with the reason in view.
  const checked = current() && !state.busy && control.dataset.action !== "clear";
  if (checked && !typeScore($("score").value)) return;
  perform(control.dataset.action, control.value);
});

for (const id of ["comment", "reason"]) $(id).oninput = () => change({ [id]: $(id).value }, { typing: true });
$("panel").addEventListener("focusin", ({ target }) => (state.fieldVisit = target.matches("input, textarea") ? newId() : null));
$("panel").addEventListener("focusout", () => (state.fieldVisit = null));
$("score").onfocus = () => {
  const before = markOf(current());
  $("score").oninput = () => typeScore($("score").value, before);
};
// Where an emptied field clears a mark, the server may give back the group's. The page must follow.
$("panel").addEventListener("change", () => {
  if (current()?.kind === "wrong") state.version = null;
});
$("find").onchange = () => {
  if (state.busy || !$("find").value || !find($("find").value)) return;
  $("find").value = "";
  $("find").blur();
};

async function watch() {
  try {
    const { version, trouble, onHold } = await backend.pulse();
    $("on-hold").hidden = !onHold;
    say("trouble", trouble && `Your marks are saved, but the output files could not be rewritten: ${trouble}`);
    if (state.view && version !== state.version && !state.busy && !queue.length) await follow();
    if (!queue.length) showSaving(...backend.savedState());
  } catch (error) {
    say("trouble", error.message);
  }
  setTimeout(watch, PULSE_MS);
}

load(new URLSearchParams(location.hash.slice(1)).get("question")).then(watch);
