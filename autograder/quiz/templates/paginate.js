// Break each paper into an even number of pages, so that no two students share a sheet when it is
// printed on both sides. Chromium ignores `break-before: right`, which would do that.
const ROOM = (238 * 96) / 25.4; // a page less its footer, in pixels

function intoPages(blocks) {
  const pages = [[]];
  let used = 0;
  for (const block of blocks) {
    if (used && used + block.height > ROOM) {
      pages.push([]);
      used = 0;
    }
    pages.at(-1).push(block);
    used += block.height;
  }
  return pages.length % 2 ? [...pages, []] : pages;
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function page(blocks, footer, place) {
  for (const { node, height } of blocks) node.style.setProperty("--height", `${height}px`);
  const nodes = blocks.length ? blocks.map((block) => block.node) : ["For your working."];
  const foot = element("footer", "", element("span", "", footer), element("span", "", place));
  return element("div", "page", ...nodes, foot);
}

// Laying formulas out is slow and papers share variants, so each distinct block is measured once.
function heightsOf(nodes) {
  const distinct = new Map(nodes.map((node) => [node.outerHTML, node]));
  const copies = new Map([...distinct].map(([html, node]) => [html, node.cloneNode(true)]));
  const scratch = document.body.appendChild(element("div", "", ...copies.values()));
  const heights = new Map(nodes.map((node) => [node, copies.get(node.outerHTML).offsetHeight + 1]));
  scratch.remove();
  return heights;
}

const heights = heightsOf([...document.querySelectorAll(".paper > *")]);
for (const paper of document.querySelectorAll(".paper")) {
  const blocks = [...paper.children].map((node) => ({ node, height: heights.get(node) }));
  const pages = intoPages(blocks).map((own, at, all) =>
    page(own, paper.dataset.footer, `Page ${at + 1} of ${all.length}`),
  );
  paper.replaceChildren(...pages);
}
