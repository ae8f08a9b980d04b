// The buttons of tables and rules, and the panel that shows what they roll.
// A `throw` gives its `title`, its `words`, any `asides` to go under them, and the `hits` to mark in tables.

const panel = document.getElementById("result");
const choices = make("div", { className: "choices" });
const chartOf = (name) => all(".chart.rolled").find((chart) => chart.dataset.title === name);
let rollsSoFar = 0;
let settling = 0;

function show({ title, words = "", asides = [], hits = [] }, count) {
  const under = asides.filter(Boolean).map((line) => make("small", {}, line));
  panel
    .querySelector("output")
    .replaceChildren(make("b", {}, title), make("em", {}, count), make("span", {}, words), ...under);
  all("tbody .hit").forEach((each) => each.classList.remove("hit"));
  hits.forEach((each) => each?.classList.add("hit"));
  panel.hidden = false;
}

// Once the panel is drawn: leaves room for it under the page, and scrolls any `row` clear of it.
function settle(row) {
  cancelAnimationFrame(settling);
  settling = requestAnimationFrame(() => {
    document.documentElement.style.setProperty("--panel", `${panel.offsetHeight}px`);
    row?.scrollIntoView({ block: "nearest", inline: "nearest" });
    flash(panel);
  });
}

// Opens the panel for something to throw. If it has `inputs`, the reader first chooses those.
function offer(title, throwOnce, { inputs = [], label = "Roll", follows = false } = {}) {
  const again = panel.querySelector(".again");
  choices.replaceChildren(...inputs);
  again.textContent = label;
  again.onclick = () => {
    startCall();
    let thrown;
    try {
      thrown = throwOnce();
    } catch (error) {
      thrown = { words: error.message };
    }
    again.textContent = label === "Roll" ? "Roll again" : label;
    // The count and the flash tell a new roll from the last, when both come to the same.
    show({ title, ...thrown }, `Roll ${++rollsSoFar}`);
    settle(follows ? thrown.hits?.[0] : null);
  };
  if (!inputs.length) return again.onclick();
  show({ title }, "");
  settle(null);
}

function throwOnTable(roll) {
  const table = tables.get(roll.table);
  const { rolled, place } = land({ ...roll, table });
  const { words } = read({ ...roll, table }, place, false, true);
  const heading = roll.columns.length < table.results.length ? table.headings[roll.columns[0]] : "";
  const row = chartOf(roll.table)?.querySelector("tbody").rows[place];
  // A modified roll comes as the odds of its rows, so it has no total to show.
  const total = roll.rows === undefined ? rolled : (row?.cells[0].textContent ?? "");
  return { heading, total, words, row, asides: table.asides[place] ?? [] };
}

function throwOnTables({ rolls, before = "", after = "" }) {
  const thrown = rolls.map(throwOnTable);
  const asides = [...thrown.flatMap((each) => each.asides), after];
  if (rolls.length > 1 || before) {
    const lines = thrown.map(({ heading, total, words }) => `${heading} (${total}): ${words}`.trim());
    const hits = thrown.map(({ row }, at) => row?.cells[rolls[at].columns[0] + 1]);
    return { words: [before, ...lines].filter(Boolean).join("\n"), asides, hits };
  }
  const [{ heading, total, words, row }] = thrown;
  return {
    title: [rolls[0].table + (heading && `, ${heading}`), total].filter((each) => each !== "").join(": "),
    words,
    asides,
    hits: [row],
  };
}

// A rule has its odds for each choice of its inputs.
function throwRule(rule, choice) {
  const pick = rule.picks[choice];
  if (pick === null) fail("This page has no answer for that. Ask the GM.");
  const [outcomes, chances] = rule.spreads[pick];
  const outcome = rule.outcomes[draw(outcomes.map((each, at) => [each, each, chances[at]]))];
  return { words: typeof outcome === "string" ? outcome : say(outcome.parts, {}, outcome.asValue).words };
}

function ruleButton(title, rule) {
  const lists = rule.inputs.map(({ options, start }) => {
    const list = make("select", {}, ...options.map((each) => make("option", {}, each)));
    list.selectedIndex = start;
    return list;
  });
  const inputs = lists.map((list, at) => make("label", {}, rule.inputs[at].label, list));
  // The choices are counted with the last input changing fastest.
  const choice = () => lists.reduce((at, list) => at * list.length + list.selectedIndex, 0);
  const throwOnce = () =>
    rule.rolls
      ? throwOnTables(lists.length ? { ...rule, rolls: [rule.rolls[choice()]] } : rule)
      : throwRule(rule, choice());
  return button(rule.label + (inputs.length ? "…" : ""), () => {
    const chart = chartOf(rule.rolls?.[0].table);
    const follows = hasRoomBeside.matches && Boolean(chart?.matches(".folding:not(.searching) .folded"));
    if (follows) unfold(chart);
    offer(title, throwOnce, { inputs, follows, label: rule.rolls ? "Roll" : rule.label });
  });
}

function addTableButton(chart) {
  const name = chart.dataset.title;
  const { die, results } = tables.get(name);
  const rollFor = (wanted) => offer(name, () => throwOnTables(wanted), { follows: true });
  // Where a rule rolls each column apart, so does the table.
  const byColumn = data.rules.find(
    (rule) => rule?.rolls?.length > 1 && !rule.inputs.length && rule.rolls[0].table === name,
  );
  const whole = { rolls: byColumn?.rolls ?? [{ table: name, columns: results }] };
  chart
    .querySelector("header")
    .append(button(`Roll ${die}${byColumn ? " for each" : ""}`, () => rollFor(whole)));
  const body = chart.querySelector("tbody");
  body.classList.add("rollable");
  // A tap on a result column rolls for that column alone.
  body.onclick = (event) => {
    const column = event.target.closest("td")?.cellIndex - 1;
    if (!getSelection().toString())
      rollFor(results.includes(column) ? { rolls: [{ table: name, columns: [column] }] } : whole);
  };
}

panel.querySelector("output").after(choices);
panel.querySelector(".close").onclick = () => (panel.hidden = true);
all(".chart.rolled")
  .filter((chart) => data.buttons?.includes(chart.dataset.title))
  .forEach(addTableButton);
for (const paragraph of all(".rule[data-buttons]")) {
  const title = (paragraph.querySelector("b") ?? paragraph.closest("section").querySelector("h2"))
    .textContent;
  const rules = paragraph.dataset.buttons
    .split(" ")
    .map((place) => data.rules[place])
    .filter(Boolean);
  if (rules.length)
    paragraph.append(make("span", { className: "buttons" }, ...rules.map((rule) => ruleButton(title, rule))));
}
