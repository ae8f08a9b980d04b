// A stand-in for Excel's sheets. It computes only formulas that are one call of a custom function,
// with constants or references for arguments.
import { area, places } from "./addresses.mjs";

const ARGUMENT = /("(?:[^"]|"")*"|\{(?:"[^"]*"|[^}"])*\}|'[^']*'![^,]*|[^,]*),/gy;
const constant = (text) =>
  text[0] === '"' ? text.slice(1, -1).replaceAll('""', '"') : JSON.parse(text.toLowerCase());

export class Book {
  pending = new Set();
  listeners = {};
  made = 0;
  calculating = 0;
  failuresToCome = 0;
  // What the tests ask about: the functions called, the events switched on, and what was read.
  calls = [];
  registrations = [];
  reads = [];
  mergeRequests = 0;
  // How many formulas were recalculated in each burst, which ends once every call has its answer.
  bursts = [];

  // `callFunction` takes a custom function's name and arguments.
  constructor(sheets, settings, callFunction) {
    Object.assign(this, { settings, callFunction });
    this.sheets = sheets.map((sheet) => ({ ...sheet, id: `{${this.made++}}` }));
    this.selection = [this.sheets[0], area("A1")];
  }

  sheet(name) {
    const found = this.sheets.find((sheet) => sheet.name === name);
    if (!found) throw new Error(`ItemNotFound: ${name}`);
    return found;
  }

  busy(work) {
    this.pending.add(work);
    return work.finally(() => this.pending.delete(work));
  }

  fire(event, sheet, details = {}) {
    if (this.listeners[event]) this.busy(Promise.resolve({ worksheetId: sheet.id, ...details }).then(this.listeners[event]));
  }

  usedArea(sheet, valuesOnly = true) {
    const merged = valuesOnly ? [] : sheet.merged ?? [];
    const corners = [...Object.keys(sheet.cells), ...merged.flatMap((cells) => cells.split(":"))].map(area);
    if (!corners.length) return area("A1");
    const [top, left, bottom, right] = [Math.min, Math.max].flatMap((pick) =>
      ["top", "left"].map((side) => corners.reduce((best, corner) => pick(best, corner[side]), corners[0][side])));
    return { top, left, high: bottom - top + 1, wide: right - left + 1 };
  }

  select(sheet, where) {
    if (sheet !== this.selection[0]) this.fire("Deactivated", this.selection[0]);
    this.selection = [sheet, where];
  }

  remove(sheet) {
    this.sheets = this.sheets.filter((each) => each !== sheet);
    this.fire("Deleted", sheet);
  }

  add(cells) {
    this.sheets.push({ id: `{${this.made++}}`, name: `Sheet${this.made}`, visibility: "Visible", cells });
    this.fire("Added", this.sheets.at(-1));
    return this.sheets.at(-1);
  }

  rename(sheet, name) {
    sheet.name = name;
    this.fire("NameChanged", sheet);
  }

  insertColumns(sheet, { left, wide }) {
    this.move(sheet, (at) => ({ ...at, left: at.left + (at.left >= left ? wide : 0) }));
  }

  move(sheet, to) {
    sheet.cells = Object.fromEntries(Object.entries(sheet.cells).map(([place, cell]) => [places(to(area(place)))[0][0], cell]));
    sheet.merged &&= sheet.merged.map((cells) => cells.split(":").map((corner) => places(to(area(corner)))[0][0]).join(":"));
    this.fire("Changed", sheet, { changeType: "CellInserted", address: "A1" });
  }

  enter(sheet, place, typed) {
    if (typeof typed === "string" && typed.startsWith("=")) {
      sheet.cells[place] = { formula: typed };
      this.calculate(sheet, [place]);
    } else if (typed === "" || typed === null) {
      delete sheet.cells[place];
    } else if (/^\d+$/.test(typed)) {
      sheet.cells[place] = { value: Number(typed) };
    } else if (/^\d{4}-\d\d-\d\d$/.test(typed)) {
      sheet.cells[place] = { value: Date.parse(typed) / 864e5 + 25569, isDate: true };
    } else {
      sheet.cells[place] = { value: /^#[A-Z/0]+[!?]?$/.test(typed) ? { error: typed } : typed.replace?.(/^'/, "") ?? typed };
    }
    this.fire("Changed", sheet, { changeType: "RangeEdited", address: place });
  }

  // As Office.js passes an argument that may be a range: null if left out, otherwise rows.
  argument(sheet, text) {
    if (text === "") return null;
    if (text[0] === "{") return text.slice(1, -1).split(";").map((row) => [...`${row},`.matchAll(ARGUMENT)].map((each) => constant(each[1])));
    const reference = text.match(/^(?:'?([^"']+)'?!)?(\$?[A-Z]+\$?\d+(?::\$?[A-Z]+\$?\d+)?)(&"")?$/);
    if (!reference) return [[constant(text)]];
    const cells = (reference[1] ? this.sheet(reference[1]) : sheet).cells;
    return places(area(reference[2])).map((row) => row.map((place) => {
      const { value, isDate } = cells[place] ?? {};
      if (value?.error) return { type: "Error", basicValue: value.error };
      if (isDate) return { type: "FormattedNumber", basicValue: value, numberFormat: "m/d/yyyy" };
      return reference[3] ? `${value ?? ""}` : value ?? null;
    }));
  }

  calculate(sheet, wanted) {
    if (!this.calculating) this.bursts.push(0);
    this.bursts[this.bursts.length - 1] += wanted.filter((place) => sheet.cells[place]?.formula).length;
    const answers = [];
    for (const place of wanted) {
      const cell = sheet.cells[place];
      const [, name, inside] = cell?.formula?.match(/^=([A-Z]+)\(((?:"[^"]*"|[^()"])*)\)$/) ?? [];
      let given;
      try {
        given = [...`${inside.length ? `${inside},` : ""}`.matchAll(ARGUMENT)].map((each) => this.argument(sheet, each[1].trim()));
      } catch {
        continue;
      }
      this.calls.push(name);
      answers.push(this.callFunction(name, given).then((reply) => this.show(sheet, place, cell, reply)));
    }
    this.calculating++;
    this.busy(Promise.all(answers).then(() => this.calculating--));
  }

  show(sheet, place, cell, { rows, tip }) {
    if (cell.spill) places(cell.spill).flat().slice(1).forEach((each) => delete sheet.cells[each]);
    Object.assign(cell, { value: rows ? rows[0][0] : { error: "#VALUE!" }, tip, spill: undefined });
    if (rows?.flat().length > 1) {
      cell.spill = { ...area(place), high: rows.length, wide: rows[0].length };
      places(cell.spill).flat().forEach((each, index) => index && (sheet.cells[each] = { value: rows.flat()[index] }));
    }
    this.fire("Calculated", sheet);
  }
}
