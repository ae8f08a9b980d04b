// Rolling on tables, by the same steps as ROLLTABLE. A table that needs more than these has no button.
// A `roll` is a table, its columns to read and, with a modifier, the odds of its `rows`.
// What a part comes to is its `words`, with its `number` or its rolled `row` if it has one.

const tables = new Map(Object.entries(data.tables ?? {}));
const ASK = "[ask the GM]";
let call; // what one tap keeps: its limits, its names, and all that it has said

function startCall() {
  call = { rollsLeft: data.most, depth: 0, names: new Map(), said: [] };
}

function fail(message) {
  throw new RangeError(message);
}

function draw(runs) {
  let luck = Math.random() * runs.reduce((sum, run) => sum + run[2], 0);
  const [low, high] = runs.find((run) => (luck -= run[2]) < 0) || runs[runs.length - 1];
  return low + Math.floor(Math.random() * (high - low + 1));
}

const orderIn = (cell) => (cell[0].only ? cell[0] : null);
// A number in place of a cell is the column that it is merged with.
const source = (row, column) => (Number.isInteger(row[column]) ? row[column] : column);
const filled = (row, columns) =>
  [...new Set(columns.map((each) => source(row, each)))].filter((each) => row[each].length);

// Rolls until the row is not just "roll again". A `place` with no row is the GM's secret.
function land({ table, columns, rows }, plainOnly) {
  for (;;) {
    if (call.rollsLeft-- <= 0) fail("This roll does not end. Try again.");
    const rolled = draw(data.odds[rows ?? table.dice]);
    const total = Math.min(rolled, table.top);
    const place =
      rows === undefined ? table.entries.find(([low, high]) => low <= total && total <= high)?.[2] : rolled;
    const row = table.rows[place];
    const orders = row ? filled(row, columns).map((column) => orderIn(row[column])) : [];
    const isReroll = orders.length && orders.every((order) => order && order.again === 1);
    if (!isReroll && !(plainOnly && orders.some(Boolean))) return { rolled, place };
  }
}

function nested(roll, place, asValue) {
  if (++call.depth > data.deepest) fail("This roll does not end. Try again.");
  const result = read(roll, place, asValue);
  call.depth--;
  return result;
}

const several = (count, once, between) =>
  Array.from({ length: Math.min(count, data.most + 1) }, () => once().words).join(between);
const again = (roll, order) =>
  several(order.again, () => nested(roll, land(roll, order.ignoring).place), "; ");

// A row's result. One that is wanted `asValue`, for a name, has lone dice as their total.
function read(roll, place, asValue, labelled) {
  const { table, columns } = roll;
  const row = table.rows[place];
  const used = row ? filled(row, columns) : [];
  if (!used.length) return { words: ASK };
  const kept = { table, row, cells: new Map() };
  const orders = used.map((column) => orderIn(row[column]));
  if (orders.every((order) => order && JSON.stringify(order) === JSON.stringify(orders[0]))) {
    return { ...kept, words: again(roll, orders[0]) };
  }
  const cells = used.map((column) => say(row[column], { ...roll, columns: [column] }, asValue));
  used.forEach((column, at) => kept.cells.set(column, cells[at]));
  const isLabelled = labelled && columns.length > 1;
  const texts = cells.map(({ words }, at) => (isLabelled ? `${table.headings[used[at]]}: ${words}` : words));
  return {
    ...kept,
    words: texts.join(isLabelled ? "\n" : "; "),
    number: cells[1] ? undefined : cells[0].number,
  };
}

function say(parts, roll, asValue) {
  const [first] = parts;
  if (!parts.length) return { words: "", number: 0 };
  if (parts.length === 1 && (asValue || typeof first === "string" || first.only || first.number))
    return fill(first, roll, asValue);
  const pieces = parts.map((part) => {
    if (/a/i.test(part.letter ?? "")) return part;
    const words = part.letter && lastCount() === "1" ? "" : fill(part, roll).words;
    call.said.push(words);
    return words;
  });
  const before = (rest, piece) =>
    (piece.letter ? piece.letter + (startsWithAVowel(rest) ? "n" : "") : piece) + rest;
  return { words: pieces.reduceRight(before, "") };
}

function lastCount() {
  const counts = call.said
    .join("\n")
    .matchAll(/(?:^|[^\p{L}\p{N}_+−.,-])(\d+(?:[.,]\d+)*)(?![\p{L}\p{N}_%])/gu);
  return [...counts].pop()?.[1];
}

function startsWithAVowel(words) {
  const letters = words.normalize("NFD").toLowerCase().replace(/æ/g, "a").replace(/œ/g, "e");
  const first = letters.match(/[\p{L}\p{N}_][\p{L}\p{N}_,]*/u)?.[0].replace(/,+$/, "") ?? "";
  return new RegExp(`^${data.vowel}`).test(first);
}

const withDice = (part, number) => ({ words: part.text ? `${part.text} [${number}]` : `${number}`, number });

function fill(part, roll, asValue) {
  if (typeof part === "string")
    return { words: part, number: /^-?\d+$/.test(part) ? Number(part) : undefined };
  if ("words" in part) return part;
  if ("dice" in part) return withDice(asValue ? {} : part, draw(data.odds[part.dice]));
  if (part.letter) return { words: part.letter };
  if (part.again) return { words: part.only ? again(roll, part) : `${part.text} [${again(roll, part)}]` };
  if (part.options) return say(part.options[draw([[0, part.options.length - 1, 1]])], roll, asValue);
  if (part.set) return setName(part, roll);
  return part.name ? named(part, roll, asValue) : results(part, asValue);
}

function results(part, asValue) {
  const roll = { ...part, table: tables.get(part.table) };
  if (!part.times) return nested(roll, land(roll).place, asValue);
  const count = fill(part.times);
  let left = data.odds[part.different];
  const next = () => {
    if (!left) return land(roll).place;
    if (!left.length) fail(`${part.table} has too few different results.`);
    const place = draw(left);
    left = left.filter(([each]) => each !== place);
    return place;
  };
  const listed = several(count.number, () => nested(roll, next()), ", ") || "none";
  return { words: part.times.text ? `${count.words}: ${listed}` : listed };
}

function setName({ set, sign, to }, roll) {
  const value = fill(to, roll, true);
  const total = (call.names.has(set) ? call.names.get(set).number : 0) + sign * value.number;
  if (!sign) call.names.set(set, value);
  else if ([value, call.names.get(set)].some((each) => each?.words === ASK))
    call.names.set(set, { words: ASK });
  else
    call.names.set(
      set,
      Number.isInteger(total) ? withDice({}, total) : fail(`Only whole numbers add to ${set}.`),
    );
  return to.text && "dice" in to ? withDice(to, value.number) : { words: value.words, number: value.number };
}

function named(part, roll, asValue) {
  let held = call.names.get(part.name);
  if (!held && part.otherwise) return fill(part.otherwise, roll, asValue);
  held ??= part.total ? withDice({}, 0) : fail(`${part.name} has no value yet. Try again.`);
  if (part.columns && (held.row || held.words !== ASK)) {
    const { table, row, cells } = held;
    const column = part.columns[table?.name] ?? fail(`${part.name} has no such column.`);
    if (!cells.has(column))
      cells.set(column, say(row[source(row, column)], { table, columns: [column] }, true));
    held = cells.get(column);
  }
  return { words: held.words, number: held.number };
}
