// The GM screen: as many of a fight's rules as fit the window, and a button for each thing that does not.

const FEWEST_RULES_IN_SIGHT = 5;
const ASIDE = 1; // the priority of a game's finer points
const hasRoomBeside = matchMedia("(min-width: 60rem)"); // as the styles have it
const screenBlocks = all("body.screen[data-folds] main :is(.rule, .chart)");
const screenRules = screenBlocks.filter((block) => block.matches(".rule"));
const shelfButtons = new Map();
const closer = button("Close", () => unfold(null), "quiet closer");

// Shows one folded rule or table, beside the rest or over them.
function unfold(chosen) {
  for (const [block, tab] of shelfButtons) {
    block.classList.toggle("open", block === chosen);
    tab.ariaPressed = block === chosen;
  }
  closer.hidden = !chosen;
}

function fold(block, isFolded) {
  block.classList.toggle("folded", isFolded);
  shelfButtons.get(block).hidden = !isFolded;
  const section = block.closest("section");
  section.classList.toggle("bare", !section.querySelector(":is(.rule, .chart):not(.folded)"));
}

// The rules from the one to fold first: the game's asides, then other topics than fights, then from the end.
function leastNeededFirst() {
  const need = (rule) => (rule.dataset.priority <= ASIDE ? 0 : rule.closest("[data-fights]") ? 2 : 1);
  return screenRules
    .slice(FEWEST_RULES_IN_SIGHT)
    .reverse()
    .sort((one, other) => need(one) - need(other));
}

function fitScreen() {
  if (document.body.matches(".searching")) return;
  const firstTopic = screenRules[0].closest("section");
  const suitsAPhone = (rule) => firstTopic.contains(rule) && rule.dataset.priority > ASIDE;
  const fits = () => document.querySelector(".shelf").getBoundingClientRect().bottom + scrollY <= innerHeight;
  screenBlocks.forEach((block) =>
    fold(block, !(block.matches(".rule") && (hasRoomBeside.matches || suitsAPhone(block)))),
  );
  document.body.classList.add("folding", "roomy");
  document.body.classList.toggle("roomy", fits()); // then the tables get more of the width
  for (const rule of hasRoomBeside.matches ? leastNeededFirst() : []) {
    if (!fits()) fold(rule, true);
  }
  const folded = screenBlocks.filter((block) => block.matches(".folded"));
  const likeliest = folded.find((block) => block.matches(".rolled")) ?? folded[0];
  unfold(folded.find((block) => block.matches(".open")) ?? (hasRoomBeside.matches ? likeliest : null));
  document.body.classList.toggle("folding", folded.length > 0);
}

function foldScreen() {
  if (!screenRules.length) return;
  const nameOf = (block) =>
    (block.querySelector("h3, b") ?? block.closest("section").querySelector("h2")).textContent;
  const ruleNames = new Set(screenRules.map(nameOf));
  for (const block of screenBlocks) {
    const isANamesake = block.matches(".chart") && ruleNames.has(nameOf(block));
    shelfButtons.set(
      block,
      button(nameOf(block) + (isANamesake ? " table" : ""), () => unfold(block), "quiet"),
    );
  }
  const main = document.querySelector("main");
  main.after(
    make("nav", { className: "shelf", ariaLabel: "More rules and tables" }, ...shelfButtons.values()),
    closer,
  );
  main.addEventListener("click", (event) => {
    const target = document.getElementById(event.target.closest("a")?.hash.slice(1));
    if (!target?.matches(".folded")) return;
    event.preventDefault();
    unfold(target);
  });
  fitScreen();
  addEventListener("resize", fitScreen);
}
