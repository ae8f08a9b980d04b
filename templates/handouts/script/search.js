// Searching: it hides what does not match, and gives the reader's place back afterwards.

const simple = (text) =>
  text
    .replace(/[‘’ʼ´`]/g, "'")
    .replace(/[“”„]/g, '"')
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[−–—‐]/g, "-")
    .replace(/(\p{L})-(?=\p{L})/gu, "$1 ")
    .replace(/×/g, "x")
    .toLowerCase();
// Without its ending, "crits" finds "critical", and "saves" finds "saving".
const stem = (word) =>
  word.replace(/^"|[",.?!]+$/g, "").replace(/(\p{L}{3}?)(?:'s|ies|ves|ing|es|ed|s)$/u, "$1");

// A word is found where one starts, so that "AC" is not in "each". Scripts with no spaces have no such place.
function finderOf(word) {
  const start = /^[a-z]/.test(word) ? "(?<![a-z])" : "";
  const end = /^[a-z]{2}$/.test(word) ? "(?![a-z]{3})" : "";
  const pattern = new RegExp(
    start + word.replace(/[^\p{L}\p{N}\s]/gu, (sign) => `\\u{${sign.codePointAt(0).toString(16)}}`) + end,
    "u",
  );
  return (text) => pattern.test(text);
}

const FINDABLE = ".rule, .chart:not(.form) .scroll tbody tr, .deck";
const field = document.querySelector("search input");
const headingsOf = (chart) => all(".scroll thead th", chart);
const wordsOf = (elements) => simple(elements.map((each) => each?.textContent ?? "").join(" "));
const searchable = all(`main :is(${FINDABLE})`).map((item) => {
  const chart = item.closest(".chart");
  const headings = chart ? headingsOf(chart).filter((_, at) => item.cells[at].textContent) : [];
  return [
    item,
    wordsOf([
      item.closest("section").querySelector("h2"),
      chart?.querySelector("h3"),
      ...headings,
      ...item.children,
    ]),
  ];
});
let placeBeforeSearch = null;

function search() {
  const wanted = simple(field.value).split(/\s+/).map(stem).filter(Boolean).map(finderOf);
  const isSearching = wanted.length > 0;
  if (isSearching) placeBeforeSearch ??= scrollY;
  let found = 0;
  for (const [item, text] of searchable) {
    found += !item.classList.toggle("missed", !wanted.every((isIn) => isIn(text)));
  }
  for (const group of all("main .chart, main section")) {
    group.classList.toggle("missed", isSearching && !group.querySelector(`:is(${FINDABLE}):not(.missed)`));
  }
  // What has the words in its title comes first.
  for (const block of all("main :is(.rule, .chart)")) {
    block.classList.toggle(
      "titled",
      isSearching && wanted.every((isIn) => isIn(wordsOf([block.querySelector("h3, b")]))),
    );
  }
  all("main section").forEach((section) =>
    section.classList.toggle("titled", Boolean(section.querySelector(".titled"))),
  );
  document.body.classList.toggle("searching", isSearching);
  all("nav").forEach((nav) => nav.classList.toggle("missed", isSearching));
  all("main .chart:not(.missed)").forEach((chart) => showColumn(chart, wanted));
  document.getElementById("found").textContent = isSearching ? `${found || "None"} found` : "";
  if (placeBeforeSearch !== null) scrollTo(0, isSearching ? 0 : placeBeforeSearch);
  if (!isSearching) placeBeforeSearch = null;
}

// Marks the heading that has most of the words, and scrolls a wide table to it.
function showColumn(chart, wanted) {
  const headings = headingsOf(chart);
  const counts = headings.map((each) => wanted.filter((isIn) => isIn(wordsOf([each]))).length);
  const best = headings[counts.indexOf(Math.max(1, ...counts))];
  headings.forEach((each) => each.classList.toggle("hit", each === best));
  const box = chart.querySelector(".scroll");
  box.scrollLeft = 0;
  if (best) box.scrollLeft = best.getBoundingClientRect().right - box.getBoundingClientRect().right;
}

function endSearch() {
  field.value = "";
  search();
}

if (field && !data.days) {
  field.addEventListener("input", search);
  field.closest("search").hidden = false;
  // A link may lead to what the search has hidden.
  document
    .querySelector("main")
    .addEventListener("click", (event) => event.target.closest("a") && endSearch());
}
