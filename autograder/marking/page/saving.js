// Marks are saved one group at a time, in order. Each carries its own question and students, so
// moving on cannot misplace it. None is dropped unless the marker says so.

const TYPING_MS = 300; // a comment waits this long for its next letter
const queue = [];
let draining = Promise.resolve();

// `signer` gives the name that a member's mark keeps, if it is a colleague's mark that is taken.
// With `blanks`, the members' other empty answers get a 0 as well.
function save(question, group, { typing = false, signer = () => "", blanks = false }) {
  const { members, mark } = group;
  // A mark on wrong code is for the mistake, and so for whoever makes it later. An override is not.
  const shared = ["wrong", "held"].includes(group.kind) && !mark.reason;
  const due = Date.now() + (typing ? TYPING_MS : 0);
  const entry = { question, members, mark, shared, due, signer, blanks, visit: state.fieldVisit };
  const last = queue.at(-1);
  if (last?.members === members && !last.marks && !last.blanks)
    return Object.assign(last, entry, { visit: entry.visit ?? last.visit });
  queue.push(entry);
  if (queue.length === 1) draining = drain();
}

async function drain() {
  while (queue.length) {
    showSaving("saving", "Saving…");
    const [entry] = queue;
    while (Date.now() < entry.due && queue.length === 1) await new Promise((go) => setTimeout(go, 50));
    try {
      const theirs = await send(entry);
      if (theirs.length && entry.members.length) await settleConflict(entry, theirs);
      else queue.shift();
    } catch (error) {
      await settleFailure(error);
    }
  }
  showSaving(...backend.savedState());
}

const stamped = (mark) => ({ ...mark, id: newId(), time: new Date().toISOString().replace(/\.\d+Z/, "+00:00") });

function marksFor({ question, members, mark, shared, signer, visit, blanks }) {
  const own = members.map((member) => ({
    ...mark,
    student: member.student,
    question: question.name,
    basis: { ...member.basis, rubric: question.rubric.map((item) => item.id) },
    group: shared ? member.slip : "",
    marker: signer(member),
    replaces: member.lineage,
    draft: visit && visit === member.visit ? member.mark.id : "",
  }));
  const zeros = members.flatMap(({ student, other_blanks }) =>
    other_blanks.map(({ question, basis, lineage }) => ({ ...NO_MARK, score: 0, student, question, basis, replaces: lineage })),
  );
  return [...own, ...(blanks ? zeros : [])].map(stamped);
}

// The marks are made once, so that sending them again after a lost reply changes nothing.
// Gives the marks that others have given to the same answers meanwhile.
async function send(entry) {
  entry.marks ??= marksFor(entry);
  const { theirs, versions } = await backend.save({ marks: entry.marks });
  entry.members.forEach((member, at) => {
    const mark = entry.marks[at];
    Object.assign(member, { mark, lineage: lineageOf(mark), visit: entry.visit });
    if (entry.blanks) member.other_blanks = [];
  });
  if (state.version === versions[0]) state.version = versions[1];
  if (entry.blanks) state.version = null; // the other questions' counts must follow
  return theirs.filter((mark) => mark.question === entry.question.name);
}

// Both marks are saved, and the answer is disputed until the marker takes one.
async function settleConflict(entry, theirs) {
  showSaving("failed", "Disputed");
  const { question, members } = entry;
  const mine = queue.findLast((later) => later.members === members).mark;
  const others = new Set(theirs.map((mark) => `Theirs: ${describe(mark, question)}`));
  const text = [`“${members[0].text.slice(0, 160)}”\n`, ...others, `Yours: ${describe(mine, question)}`];
  const isMine = await ask("This was marked elsewhere meanwhile", text.join("\n"), "Keep theirs", "Use mine");
  const rivalsOf = ({ student }) => theirs.filter((mark) => mark.student === student);
  const known = (member) => [...new Set([...member.lineage, ...rivalsOf(member).flatMap(lineageOf)])];
  if (isMine) {
    for (const member of members) Object.assign(member, { lineage: known(member), visit: null });
    delete entry.marks;
    return;
  }
  const clashing = members.filter((member) => rivalsOf(member).length);
  const taken = (member) => stamped({ ...rivalsOf(member).at(-1), draft: "", taken_by: "", replaces: known(member) });
  for (const later of queue)
    if (later.question.name === question.name) later.members = later.members.filter((one) => !rivalsOf(one).length);
  Object.assign(entry, { members: [], marks: clashing.map(taken) });
  state.version = null;
}

async function settleFailure(error) {
  showSaving("failed", "Not saved");
  const text = `${error.message}\n\nChanges that wait in this tab: ${queue.length}. The first is ${describe(queue[0].mark)}.`;
  if (await ask("Your mark was not saved", text, "Discard this change", "Try again")) return;
  queue.shift();
  state.version = null;
}

function showSaving(kind, text) {
  $("saving").dataset.state = kind;
  $("saving").textContent = text;
}

addEventListener("beforeunload", (event) => {
  if (queue.length) event.preventDefault();
});
