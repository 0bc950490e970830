// The page's state, and everything that a key or a button can do to it.

// `at` counts groups, and one past the last is the closing card. While `busy`, keys do nothing.
// `version` is that of the marks on show, and `changes` counts the marker's own.
// `fieldVisit` names one stay in a field, all of whose typing is one mark in the history.
const state = {
  view: null, groups: [], at: 0, member: 0, names: false, typed: false, whole: false,
  busy: false, version: null, changes: 0, fieldVisit: null,
};

const current = () => state.groups[state.at];
const shownMember = () => current()?.members[state.member];
const complain = (error) => say("note", error.message);
const scoreComplaint = () => `Give a score from 0 to ${state.view.question.points}.`;

function setBusy(busy) {
  state.busy = busy;
  Object.assign($("main"), { ariaBusy: busy, inert: busy });
}

// Loads a question once all is saved and `first` is done, and shows `student` if they are in it.
async function load(name, student, first) {
  setBusy(true);
  try {
    await draining;
    await first?.();
    adopt(await backend.view(name));
    if (!showMember((member) => member.student === student))
      go(Math.max(0, state.groups.findIndex(isOpen)));
  } catch (error) {
    complain(error);
  }
  setBusy(false);
  if (!queue.length) showSaving(...backend.savedState());
}

const reload = (first) => load(state.view.question.name, shownMember()?.student, first);

function adopt(view) {
  Object.assign(state, { view, groups: groupsOf(view), version: view.version });
  history.replaceState(null, "", `#${new URLSearchParams({ question: view.question.name })}`);
  $("outdated").hidden = true;
  drawQuestion();
}

// Takes in what other tabs, imports and regrades did. The answer on show never changes by itself.
async function follow() {
  const { view, changes } = state;
  const latest = await backend.view(view.question.name);
  const undisturbed = view === state.view && changes === state.changes && !queue.length;
  if (!undisturbed || state.busy || document.querySelector("dialog[open]")) return;
  const shown = shownMember();
  const same = (one) => one.student === shown.student && one.basis.answer === shown.basis.answer;
  const rubrics = [view, latest].map(({ question }) => question.rubric.map(({ id }) => id).join());
  if (shown && !(latest.answers.some(same) && rubrics[1].startsWith(rubrics[0]))) {
    state.version = latest.version;
    $("outdated").hidden = false;
    return;
  }
  adopt(latest);
  if (!shown) return go(state.groups.length);
  const marksOf = (one) => [one.mark?.id, ...one.on_earlier_work].join();
  Object.assign(state, placeOf(same));
  drawPlace();
  if (shownMember().on_earlier_work.length && marksOf(shownMember()) !== marksOf(shown)) await drawAnswer();
}

function go(at, member = 0, whole = false) {
  Object.assign(state, { at: Math.min(Math.max(at, 0), state.groups.length), member, whole });
  say("note", "");
  drawPlace();
  drawAnswer().catch(complain);
}

function placeOf(wanted) {
  const at = state.groups.findIndex((group) => group.members.some(wanted));
  return at < 0 ? null : { at, member: state.groups[at].members.findIndex(wanted) };
}

function showMember(wanted) {
  const place = placeOf(wanted);
  if (place) go(place.at, place.member);
  return Boolean(place);
}

function find(text) {
  const wordsOf = (name) => name.toLowerCase().split(/[\s,()]+/).filter(Boolean);
  const { answers } = state.view;
  const wanted = text.trim().toLowerCase();
  const exact = answers.filter((one) => [one.student, fullName(one)].some((name) => name.toLowerCase() === wanted));
  const loose = answers.filter((one) => wordsOf(text).every((word) => fullName(one).toLowerCase().includes(word)));
  const found = exact.length ? exact : loose;
  if (found.length === 1) return showMember((member) => member === found[0]);
  say("note", `${found.length} students here match “${text}”. Pick one from the list.`);
  return false;
}

// Gives the group on show a new mark, which replaces every mark that the page shows for it.
function change(fields, options = {}) {
  const group = current();
  const mark = { ...markOf(group), ...fields };
  Object.assign(group, { mark, stale: false, disputed: false, waits: false, again: false, earlier: false, rivals: [] });
  state.changes += 1;
  save(state.view.question, group, options);
  drawMark();
}

function set(fields, options) {
  change(fields, options);
  drawFields();
}

// Gives a mark again as it is, under the name of whoever first gave it.
function retake(entry, signer) {
  const { question } = state.view;
  const mark = retaken(question, entry);
  const isUndecided = ({ retired, candidates }) => candidates.length && entry.items.includes(retired.item.id);
  if (question.rewordings.some(isUndecided))
    say("note", "That mark has a rubric item that may have been reworded. Once that is decided, it can be taken.");
  else if (mark) set(mark, { signer });
  else say("note", "That score is more than the question is now worth. Mark it afresh.");
}

function editRubric(fields) {
  reload(() => backend.save({ items: [{ id: newId(), question: state.view.question.name, ...fields }] }));
}

// A score is saved as it is typed. One that is refused puts back what was there `before`.
function typeScore(text, before) {
  const score = text.trim() ? parseScore(text, state.view.question) : null;
  const refused = Number.isNaN(score);
  say("note", refused ? `“${text}” was not saved. ${scoreComplaint()}` : "");
  const wanted = refused ? before : { score, items: [], base: 0 };
  if (wanted && wanted.score !== markOf(current()).score) change({ score: wanted.score, items: wanted.items, base: wanted.base });
  return !refused;
}

// The student on show leaves the group, and with it the group's comment and later marks.
function override(score, reason) {
  const group = current();
  const member = shownMember();
  const { comment } = group.mark.reason ? markOf(group) : NO_MARK;
  if (group.members.length > 1) {
    group.members = group.members.filter((other) => other !== member);
    state.groups.splice(state.at, 0, { ...group, members: [member] });
  }
  change({ score, reason, items: [], base: 0, comment });
  go(state.at);
}

function setScore(fields) {
  if (state.view.question.written && isScorable(current())) set({ items: [], base: 0, reason: "", ...fields });
}

function stepMember(step) {
  const size = current().members.length;
  go(state.at, (state.member + step + size) % size);
}

function stepQuestion(step) {
  const { tabs, question } = state.view;
  const at = tabs.findIndex((tab) => tab.name === question.name);
  load(tabs.at((at + step) % tabs.length).name);
}

function focus(id) {
  $(id).focus();
  if (id === "score") $(id).select();
}

// These need an answer on the screen.
const answerActions = {
  item(place) {
    const { question } = state.view;
    if (question.rubric[place]) setScore(withItemToggled(question, markOf(current()), question.rubric[place]));
  },
  editItem: (place) => openItem(state.view.question.rubric[place]),
  addItem() {
    if (state.view.question.written) openItem();
  },
  none: () => setScore({ score: 0 }),
  noneForBlanks() {
    if (!$("blanks").hidden) set({ score: 0, items: [], base: 0 }, { blanks: true });
  },
  full() {
    const { question } = state.view;
    const items = question.rubric.filter(({ points }) => points > 0).map(({ id }) => id);
    setScore({ score: question.points, items: sumOf(question, items) === question.points ? items : [] });
  },
  clear() {
    set(NO_MARK);
    if (current().kind === "wrong") reload(); // the server may have given back the group's mark
  },
  keep() {
    const group = current();
    const { mark, stale, again, offered } = group;
    if ($("keep").hidden) return;
    if (stale || again) retake(mark, (member) => member.mark.marker);
    else if (twinOf(group)) set(twinOf(group).mark);
    else set({ score: offered });
  },
  take(place) {
    const rival = current().rivals[place];
    if (rival) retake(rival.entry, () => rival.marker);
  },
  score: () => focus("score"),
  comment: () => focus("comment"),
  override() {
    if (!$("override").hidden) openOverride();
  },
  history: () => openHistory().catch(complain),
  typed() {
    state.typed = !state.typed;
    go(state.at, state.member, state.whole);
  },
  whole: () => go(state.at, state.member, !state.whole),
  openFile: (keyAndName) => openFile(keyAndName).catch(complain),
  earlierMember: () => stepMember(-1),
  laterMember: () => stepMember(1),
  next() {
    const { groups, at } = state;
    if (!state.view.question.written) return go(at + 1);
    const later = (wanted) => groups.findIndex((group, place) => place > at && wanted(group));
    const again = (group) => group.again;
    const places = [later(isOpen), groups.findIndex(isOpen), later(again)];
    go([...places, groups.length].find((place) => place >= 0));
  },
  choose: (file) => reload(() => backend.choose(shownMember().student, file)),
};

const actions = {
  previous: () => go(state.at - 1),
  following: () => go(state.at + 1),
  earlierQuestion: () => stepQuestion(-1),
  laterQuestion: () => stepQuestion(1),
  question: (name) => load(name),
  reload: () => reload(),
  lineUp: () => scrollReading(-0.15),
  lineDown: () => scrollReading(0.15),
  pageUp: () => scrollReading(-0.9),
  pageDown: () => scrollReading(0.9),
  reword(answer) {
    const [at, kind, successor = ""] = answer.split(" ");
    editRubric({ item: state.view.question.rewordings[at].retired.item, kind, successor });
  },
  again: () => go(state.groups.findIndex((group) => group.again)),
  find() {
    if (!$("find").hidden) focus("find");
  },
  names() {
    state.names = !state.names && !$("names").hidden;
    drawPlace();
  },
  download: () => draining.then(() => backend.download?.()).then(() => showSaving(...backend.savedState()), complain),
};
