// A caster's day. It is a list of lines, each with its `words`, its `cost`, and the level that it counts `under`.

const MOST_UNDOS = 50;
const HIGHEST_LEVEL = 9;
const figure = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
const leftOf = (caster, lines) => lines.reduce((left, line) => left - line.cost, caster.pool);
const castUnder = (lines, level) => lines.filter((line) => line.under === level).length;

// The cost with metamagic, and the level that it then counts as: what SPELLCOST and the Castings sheet give.
function withMetamagic({ costs, levelsFirst }, level, feats) {
  const levels = feats.reduce((sum, feat) => sum + (feat.byPercent ? 0 : feat.amount), 0);
  let countsAs = level + levels;
  if (countsAs > HIGHEST_LEVEL) return { countsAs };
  const added = levels ? costs[countsAs] - (level ? costs[level] : 0) : 0;
  const percents = feats.filter((feat) => feat.byPercent).map((feat) => BigInt(100 + feat.amount));
  const whole = 100n ** BigInt(percents.length);
  const stretched = percents.reduce(
    (cost, each) => cost * each,
    BigInt(costs[level] + (levelsFirst ? added : 0)),
  );
  const cost = Number((2n * stretched + whole) / (2n * whole)) + (levelsFirst ? 0 : added);
  while (
    percents.length &&
    countsAs <= HIGHEST_LEVEL &&
    costs[countsAs] < costs[countsAs + 1] &&
    costs[countsAs + 1] <= cost
  )
    countsAs++;
  return { cost, countsAs };
}

// A casting's line, whatever is left. It fails if the caster could never cast it.
function priced(caster, level, feats) {
  for (const { name, amount, byPercent } of feats) {
    if (!Number.isSafeInteger(amount) || amount < 0) fail(`${name} needs a whole number.`);
    const most = caster.metamagic.percentALevel * caster.casterLevel;
    if (byPercent && amount > most) fail(`${name} can add at most ${most}% at your level.`);
  }
  const { cost, countsAs = level } = feats.length ? withMetamagic(caster.metamagic, level, feats) : {};
  const spell = caster.levels[countsAs] ?? fail(`That counts as level ${countsAs}, which you cannot cast.`);
  const told = feats.map((feat) =>
    feat.levels === null || feat.byPercent
      ? `${feat.name} ${feat.amount}${feat.byPercent ? "%" : ""}`
      : feat.name,
  );
  const words =
    [level ? `${caster.levels[level].name} level` : "Cantrip", ...told].join(", ") +
    (countsAs > level ? ` (counts as ${spell.name})` : "");
  return { words, cost: caster.unit === "point" && feats.length ? cost : spell.cost, under: spell.under };
}

function refuseUnlessLeft(caster, lines, { cost, under }) {
  const { cap = null, name } = caster.levels[under] ?? {};
  const left = leftOf(caster, lines);
  if (cap !== null && castUnder(lines, under) >= cap) {
    if (caster.unit === "point") fail(`You have reached your cap of ${cap} a day at ${name} level.`);
    fail(
      `No ${under ? `${name}-level` : "cantrip"} slot is left. ${left ? "Use one that is, or rest." : "Rest first."}`,
    );
  }
  if (cost > left) fail(`It costs ${figure(cost)}, and you have ${counted(left, caster.unit)} left.`);
  if (left - cost > caster.pool) fail(`That would take you past your pool of ${figure(caster.pool)}.`);
}

// Today's lines, after each earlier state that Undo goes back to. The browser keeps them, if it will.
function memoryOf(key) {
  const isLine = (line) => typeof line?.words === "string" && Number.isFinite(line.cost);
  const isADay = (lines) => Array.isArray(lines) && lines.every(isLine);
  const memory = { states: [[]], works: true };
  const trying = (use) => {
    try {
      use();
    } catch (error) {
      memory.works &&= error instanceof SyntaxError; // what it held was damaged, and starts afresh
    }
  };
  memory.load = () =>
    memory.works &&
    trying(() => {
      const kept = JSON.parse(localStorage.getItem(key));
      if (Array.isArray(kept) && kept.length && kept.every(isADay)) memory.states = kept;
      else localStorage.setItem(key, JSON.stringify(memory.states));
    });
  memory.save = (states) => {
    memory.states = states.slice(-MOST_UNDOS - 1);
    trying(() => localStorage.setItem(key, JSON.stringify(memory.states)));
  };
  return memory;
}

function featFields({ feats }) {
  const fields = feats.map(({ byPercent, levels }) =>
    make(
      "input",
      byPercent || levels === null ? { type: "number", min: 0, inputMode: "numeric" } : { type: "checkbox" },
    ),
  );
  const hint = ({ byPercent, levels }) => (byPercent ? "%" : levels === null ? "levels" : `+${levels}`);
  const amount = (feat, input) =>
    input.type === "checkbox"
      ? input.checked
        ? feat.levels
        : null
      : input.validity.badInput
        ? NaN
        : Number(input.value) || null;
  const labels = feats.map((feat, at) => make("label", {}, `${feat.name} (${hint(feat)})`, fields[at]));
  return {
    box: make(
      "details",
      {},
      make("summary", {}, "Metamagic"),
      make("div", { className: "choices" }, ...labels),
    ),
    chosen: () =>
      feats
        .map((feat, at) => ({ ...feat, amount: amount(feat, fields[at]) }))
        .filter((feat) => feat.amount !== null),
    clear: () => fields.forEach((input) => Object.assign(input, { value: "", checked: false })),
  };
}

function addTracker(chart, caster) {
  const memory = memoryOf(caster.key);
  const today = () => memory.states[memory.states.length - 1];
  const feats = caster.metamagic && featFields(caster.metamagic);
  const left = make("output");
  const said = make("p", { className: "said", role: "status" });
  const [levels, log] = [make("ul", { className: "levels" }), make("ol", { className: "log" })];
  const remembers = make("p", { className: "aside remembers" });

  // Carries out a change that gives its own words, or says why it cannot.
  const doing = (change) => () => {
    try {
      Object.assign(said, { textContent: change(), className: "said" });
    } catch (error) {
      Object.assign(said, { textContent: error.message, className: "said refused" });
    }
    flash(said);
    redraw();
  };
  const become = (lines, words) => (memory.save([...memory.states, lines]), words);
  const lineInWords = ({ words, cost }) => `${words}: ${counted(Math.abs(cost), caster.unit)}`;

  function enter(line) {
    refuseUnlessLeft(caster, today(), line);
    return become([...today(), line], `${lineInWords(line)}.`);
  }

  function cast(level) {
    const chosen = feats?.chosen() ?? [];
    const words = enter(priced(caster, level, chosen));
    feats?.clear();
    const maySurge = chosen.some(
      (feat) => feat.byPercent && feat.amount > caster.metamagic.safeALevel * caster.casterLevel,
    );
    return maySurge ? `${words} Check for a wild surge.` : words;
  }

  function undo() {
    if (memory.states.length < 2) fail("There is nothing to undo.");
    memory.save(memory.states.slice(0, -1));
    return "Undone.";
  }

  // Under slots, a level that spends another's slot has no row, unless metamagic may start from it.
  const rows = Object.entries(caster.levels).flatMap(([key, spell]) => {
    const level = Number(key);
    if (!feats && spell.under !== level) return [];
    const [count, castIt] = [
      make("span"),
      button(
        "",
        doing(() => cast(level)),
      ),
    ];
    castIt.dataset.level = level;
    levels.append(make("li", {}, make("b", {}, spell.name), count, castIt));
    return [{ level, spell, count, castIt }];
  });

  function redrawRow({ level, spell, count, castIt }) {
    const used = castUnder(today(), spell.under);
    const isOfSlots = caster.unit === "slot" && spell.cap !== null;
    count.textContent = isOfSlots
      ? `${spell.cap - used} of ${spell.cap} left`
      : `${used} cast${spell.cap === null ? "" : ` of ${spell.cap}`}`;
    castIt.textContent = "Cast";
    try {
      const line = priced(caster, level, feats?.chosen() ?? []);
      if (caster.unit === "point" && line.cost) castIt.textContent = `Cast for ${figure(line.cost)}`;
      refuseUnlessLeft(caster, today(), line);
      castIt.className = "";
    } catch {
      castIt.className = "quiet"; // it can still be tapped, to be told why not
    }
  }

  function redraw() {
    left.textContent = `${figure(leftOf(caster, today()))} of ${counted(caster.pool, caster.unit)} left`;
    rows.forEach(redrawRow);
    const strike = (line) =>
      doing(() =>
        become(
          today().filter((each) => each !== line),
          `Struck out. ${lineInWords(line)}.`,
        ),
      );
    log.replaceChildren(
      ...today().map((line) =>
        make("li", {}, make("span", {}, lineInWords(line)), button("Strike out", strike(line), "quiet")),
      ),
    );
    remembers.classList.toggle("refused", !memory.works);
    remembers.textContent = memory.works
      ? "This browser remembers your day."
      : "This browser cannot remember your day. Keep the page open, or note what is left.";
  }

  function otherPoints() {
    const amount = make("input", { type: "number", min: 1, inputMode: "numeric" });
    const adjust = (words, sign) => () => {
      const points = Number(amount.value);
      if (!Number.isSafeInteger(points) || points < 1) fail("Type how many points, as a whole number.");
      const done = enter({ words, cost: sign * points });
      amount.value = "";
      return done;
    };
    const parts = [
      make("label", {}, "Points", amount),
      button("Spend", doing(adjust("Spent", 1))),
      button("Regain", doing(adjust("Regained", -1))),
    ];
    return make(
      "details",
      {},
      make("summary", {}, "Any other cost"),
      make("div", { className: "choices" }, ...parts),
    );
  }

  const rest = (label, words) =>
    button(
      label,
      doing(() => become([], words)),
      "quiet",
    );
  const actions = [
    button("Undo", doing(undo), "quiet"),
    caster.shortRests && rest("Short rest", "You have rested."),
    rest("New day", "It is a new day."),
  ];
  feats?.box.addEventListener("input", redraw);
  const top = make("header", {}, left, said);
  const parts = [
    top,
    remembers,
    feats?.box,
    levels,
    caster.unit === "point" && otherPoints(),
    make("div", { className: "buttons" }, ...actions),
    log,
  ];
  chart.before(make("div", { className: "day" }, ...parts));
  chart.classList.add("paper");
  const catchUp = () => (memory.load(), redraw());
  // The page may be open twice, or come back from the browser's history.
  for (const event of ["storage", "pageshow"]) addEventListener(event, catchUp);
  catchUp();
}

all(".chart[data-pool]").forEach((chart, at) => addTracker(chart, data.days[at]));
