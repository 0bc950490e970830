// Draws the state: the question, the place in it, and the marks. reading.js draws the work itself.

const fullName = ({ student, name }) => (name && name !== student ? `${name} (${student})` : student);

function drawQuestion() {
  const { title, question, answers } = state.view;
  document.title = `Marking: ${title}`;
  $("title").textContent = title;
  if ($("main").dataset.question !== question.name) $("asked").open = question.written;
  Object.assign($("main").dataset, { question: question.name, written: question.written });
  $("question").textContent = question.title;
  $("prompt").innerHTML = question.prompt;
  $("asked").hidden = !question.prompt;
  $("model").innerHTML = question.model;
  $("rubric").replaceChildren(...question.rubric.map(rubricRow));
  $("students").replaceChildren(...answers.map(fullName).sort().map((value) => element("option", { value })));
  $("rewordings").replaceChildren(...(backend.isLead ? question.rewordings : []).map(rewordingRow));
  drawTabs();
}

function rubricRow({ points, text, html, note, noteHtml }, at) {
  const prose = (className, plain, drawn) => Object.assign(element("span", { className }, plain), drawn && { innerHTML: drawn });
  const key = element("kbd", { hidden: at > 8 }, String(at + 1));
  const wording = element("span", { className: "wording" }, prose("prose", text, html));
  if (note) wording.append(prose("prose note", note, noteHtml));
  const worth = element("b", {}, `${points < 0 ? "−" : "+"}${number(Math.abs(points))}`);
  const edit = Object.assign(button("editItem", at, "✎"), { ariaLabel: `Change item ${at + 1}` });
  return element("div", {}, button("item", at, key, wording, worth), edit);
}

// One question for the whole class. No answer to it is chosen beforehand, and none has a key.
function rewordingRow({ retired, candidates, waiting }, at) {
  const { item, successor } = retired;
  const old = `“${item.text}” (${number(item.points)})`;
  if (!candidates.length) {
    const now = state.view.question.rubric.find(({ id }) => id === successor);
    const outcome = now ? `${old} is now “${now.text}”.` : `${old} was removed.`;
    return element("p", { className: "quiet" }, `${outcome} `, button("reword", `${at} reopen`, "Ask again"));
  }
  const stake = waiting ? ` ${waiting} mark${waiting > 1 ? "s wait" : " waits"} for the answer.` : "";
  const answers = candidates.map(({ id, text, points }, place) => {
    const alike = candidates.length > 1 && !place ? ", the most alike" : "";
    return button("reword", `${at} reword ${id}`, `Yes, as “${text}” (${number(points)}${alike})`);
  });
  const no = button("reword", `${at} remove`, "No: mark those answers again");
  const asked = element("p", {}, element("b", {}, `Was the rubric item ${old} reworded?`), stake);
  return element("div", { className: "asking" }, asked, element("div", { className: "row" }, ...answers, no));
}

function drawTabs() {
  const { tabs, question } = state.view;
  const section = (tab) => (tab.written ? "Written" : tab.name ? "Code" : "Held and settled");
  $("tabs").replaceChildren();
  tabs.forEach((tab, at) => {
    if (!at || section(tab) !== section(tabs[at - 1])) $("tabs").append(element("h3", {}, section(tab)));
    const count = element("span", { className: "chip", hidden: !tab.todo }, String(tab.todo));
    const link = button("question", tab.name, element("span", {}, tab.title), count);
    link.ariaCurrent = String(tab.name === question.name);
    $("tabs").append(link);
  });
  $("tabs").querySelector("[aria-current=true]").scrollIntoView({ block: "nearest", inline: "center" });
}

function drawPlace() {
  const { view, groups, at, member, names } = state;
  const group = groups[at];
  $("names").ariaPressed = String(names);
  $("sheet").hidden = $("panel").hidden = !group;
  $("key").hidden = !group || !view.question.model;
  $("done").hidden = Boolean(group);
  $("back").hidden = !groups.length;
  drawMark();
  if (!group) return;
  const size = group.members.length;
  say("group", group.title);
  say("size", size > 1 ? `${size} ${group.kind === "written" ? "identical" : "students"}` : "");
  say("position", `${at + 1} of ${groups.length}`);
  say("who", names ? fullName(group.members[member]) : "Name hidden");
  say("which", `student ${member + 1} of ${size}`);
  $("others").hidden = size === 1;
  $("typed").hidden = group.kind !== "written";
  $("typed").ariaPressed = String(state.typed);
  $("whole").ariaPressed = String(state.whole);
  say("detail", group.detail);
  say("diagnosis", group.kind === "wrong" ? group.members[member].message : "");
  say("failures", group.members[member].failures);
  $("failed-tests").hidden = !group.members[member].failures;
  drawFields();
}

function drawFields() {
  const mark = markOf(current());
  const typing = (id) => document.activeElement === $(id);
  if (!typing("score") || parseNumber($("score").value) !== mark.score) $("score").value = mark.score ?? "";
  for (const id of ["comment", "reason"]) if ($(id).value !== mark[id]) $(id).value = mark[id];
}

function drawMark() {
  drawProgress();
  const [{ question }, group] = [state.view, current()];
  if (!group) return;
  const mark = markOf(group);
  const whole = group.kind === "submission";
  const score = group.disputed || (group.stale && group.mark.score !== null) ? null : (mark.score ?? group.automatic);
  say("result", `${score === null ? "–" : number(score)} / ${number(question.points)}`);
  say("basis", basis(group, mark));
  const [offer, action] = offerFor(group);
  $("stale").hidden = !offer;
  $("keep").hidden = !action;
  say("stale-text", offer);
  say("stale-action", action);
  const blanks = group.members.flatMap((member) => member.other_blanks).length;
  $("blanks").hidden = !blanks || group.stale || group.disputed || mark.score > 0;
  say("blanks-text", `It answers nothing: 0 here, and for ${blanks} more empty answer${blanks > 1 ? "s" : ""}`);
  $("rivals").replaceChildren(...group.rivals.map(rivalCard));
  question.rubric.forEach(({ id }, at) => {
    $("rubric").children[at].firstChild.ariaPressed = String(mark.items.includes(id));
  });
  $("rubric").hidden = $("score-field").hidden = !isScorable(group);
  $("extremes").hidden = !question.written || !isScorable(group);
  const own = question.written ? "Or a score of your own" : "Score for this group";
  say("score-label", whole ? "Total, before any late penalty" : own);
  $("reason-field").hidden = !whole;
  $("override").hidden = whole;
}

function rivalCard({ entry, marker, earlier }, at) {
  const { question } = state.view;
  const points = entry.score === null ? "No score" : `${number(entry.score)} / ${number(question.points)}`;
  const key = element("kbd", { hidden: at > 8 }, `⇧ ${at + 1}`);
  const who = element("bdi", {}, ` by ${marker || "a marker"}${earlier ? ", for the earlier answer" : ""}`);
  const head = element("div", { className: "row" }, element("span", {}, element("b", {}, points), who), button("take", at, "Take ", key));
  const lines = itemTexts(question, entry).map((text) => `✓ ${text}`);
  if (entry.comment) lines.push(`Comment: ${entry.comment}`);
  if (entry.reason) lines.push(`Reason: ${entry.reason}`);
  return element("div", {}, head, ...lines.map((line) => element("p", { className: "typed" }, line)));
}

// Another student's group with the very same written answer, and a mark that counts.
const twinOf = ({ kind, key }) =>
  ["written", "lost"].includes(kind) &&
  state.groups.find((other) => other.kind === kind && other.key === key && !isOpen(other) && !other.mark.reason);

// What the panel says above the rubric, and what K does about it.
function offerFor(group) {
  const { stale, disputed, waits, again, rivals, offered, mark, kind } = group;
  const old = describe({ ...mark, marker: shownMember().mark?.marker }, state.view.question);
  if (disputed) return ["These marks differ, so the student has no total. Take one, or give your own.", ""];
  if (waits) return [`This mark waits for the question above: ${old}`, ""];
  if (stale) return [`The work or its rubric changed after this mark, so it does not count: ${old}`, "Keep it"];
  if (again && rivals.length) return ["Another mark came in for this, and does not count.", "Keep this one"];
  if (again) return ["The rubric has gained an item since this mark, which still counts.", "It is right"];
  if (!isOpen(group)) return ["", ""];
  const twin = twinOf(group);
  if (twin) return [`The same answer from another student has ${describe(twin.mark)}.`, "Give the same"];
  if (kind === "lost") return ["If you find no answer here, it scores 0.", "Confirm the 0"];
  return offered === null ? ["", ""] : [`The checks would give it ${number(offered)}.`, "Accept that"];
}

function basis(group, mark) {
  if (mark.reason && mark.score !== null && group.kind !== "submission") return `overridden: ${mark.reason}`;
  if (group.disputed) return "disputed";
  if (isOpen(group)) return "not marked yet";
  if (mark.score === null) return "automatic";
  return group.automatic === null ? "marked" : `automatic score was ${number(group.automatic)}`;
}

function drawProgress() {
  const { groups } = state;
  const left = groups.filter(isOpen).length;
  const again = groups.filter((group) => group.again).length;
  const disputed = groups.filter((group) => group.disputed).length;
  say("left", left ? `${left} left to mark${disputed ? `, ${disputed} disputed` : ""}` : "Nothing left to mark");
  say("again", again ? `Look again at ${again}` : "");
  say("done-text", left ? `That was the last, and ${left} still wait for a mark.` : "Nothing is left to mark here.");
  Object.assign($("progress"), { max: groups.length || 1, value: groups.length ? groups.length - left : 1 });
  Object.assign($("tabs").querySelector("[aria-current=true] .chip"), { textContent: left, hidden: !left });
}
