// The names of military symbols, by the keys of military.js.
const { ms2525b, ms2525c, ms2525d } = require("mil-std-2525");
const { ms2525e } = require("milstandard-e");

const tidy = (text) => (text ?? "").replace(/\s+/g, " ").replace(/ ?\/ ?/g, "/").replace(/\b–\b/g, "-").trim();
const names = new Map();

for (const [edition, sets] of [["D", ms2525d], ["E", ms2525e]]) {
  for (const [set, { mainIcon = [] }] of Object.entries(sets)) {
    const rows = mainIcon
      .map((row) => ({ code: tidy(row.Code), levels: [row.Entity, row["Entity Type"], row["Entity Subtype"]].map(tidy).filter(Boolean) }))
      .filter(({ code, levels }) => /^\d{6}$/.test(code) && levels.length > 0 && !/disused|reserved for/i.test(levels.at(-1)));
    for (const { code, levels } of rows) {
      // "Light" says nothing without its parent.
      const [parent, own] = [levels.at(-2), levels.at(-1)];
      const isShared = rows.some((other) => other.code !== code && other.levels.at(-1) === own && other.levels.length <= levels.length);
      const needsParent = parent && (isShared || (levels.length === 3 && !own.includes(" "))) && !own.includes(parent);
      names.set(edition + set + code, needsParent ? `${parent}, ${own}` : own);
    }
  }
}

// The older tables are in capitals. Acronyms are known from the newer ones.
const acronyms = new Set([...names.values()].flatMap((name) => name.match(/\b[A-Z][A-Z0-9]+\b/g) ?? []));
const titleCase = (name) => name.replace(/\([A-Z0-9/]{2,5}\)|[A-Z][A-Z0-9]+/g, (word, at) => {
  if (word[0] === "(" || acronyms.has(word)) return word;
  return at > 0 && /^(AND|OF|OR|TO|FOR|THE|IN|WITH)$/.test(word) ? word.toLowerCase() : word[0] + word.slice(1).toLowerCase();
});

const rowsOf = (table) => table.mainIcon ?? Object.values(table).filter((part) => typeof part === "object").flatMap(rowsOf);
const older = new Map();
for (const edition of [ms2525b, ms2525c]) {
  for (const row of rowsOf(edition)) {
    const key = `${tidy(row.codingscheme)}-${tidy(row.battledimension)}-${tidy(row.functionid)}`;
    if (key.length === 10 && tidy(row.name)) older.set(key, titleCase(tidy(row.name)));
  }
}
const olderNames = [...older.values()];
for (const [key, own] of older) {
  const parent = older.get(key.replace(/\w(-*)$/, "-$1"));
  const isShared = olderNames.indexOf(own) !== olderNames.lastIndexOf(own);
  names.set(key, isShared && parent && key[6] !== "-" && !own.includes(parent) ? `${parent}, ${own}` : own);
}

module.exports = { names };
