// Prints the table that src/assets/military.cpp composes symbols from. Its rows are:
//   #N                       a drawing
//   D10121100, S-G-UCI---    an icon: name, palette group, frame, traits, drawings
//   D10 1 001                a modifier of sector 1: drawings
//   subtype 95               a special subtype: drawings
//   Air Friend amplifier 15  a frame, or what is fixed to it: a drawing
// "Drawings" is one #N, or twelve: four affiliations, each present, planned and pending.
const ms = require("milsymbol");
const { encode } = require("./drawing");
const { names } = require("./names");

const [, drawFrame, drawIcon, drawAmplifiers, drawCondition, , drawContext] = ms.getSymbolParts();
// A symbol then only reads its code, and draws nothing until asked.
ms.setSymbolParts([]);
const affiliations = ["Unknown", "Friend", "Neutral", "Hostile"];

// In the palette's order.
const sets = new Map(Object.entries({
  s10: "Land units", s15: "Land equipment", s20: "Land installations", s27: "Dismounted individuals",
  s11: "Land civilian", s01: "Air", s30: "Sea surface", s35: "Sea subsurface", s40: "Activities",
  s25: "Control measures", s02: "Air missiles", s36: "Mine warfare", s05: "Space", s06: "Space missiles",
  s50: "Signals intelligence, space", s51: "Signals intelligence, air", s52: "Signals intelligence, land",
  s53: "Signals intelligence, surface", s54: "Signals intelligence, subsurface", s60: "Cyberspace",
  s45: "Atmospheric", s46: "Oceanographic", s47: "Meteorological space", s00: "Unknown",
}).map(([set, name]) => [set.slice(1), name]));
const mostUsed = ["121100", "121102", "120500", "121300", "130300", "130100", "120600", "140700", "161300", "111000", "110000", "163400", "141200"];
const schemes = {
  S: ["Warfighting", "PAGSUFXZ"], G: ["Tactical Graphic", "TGMFSO"], W: ["Weather", "S"],
  I: ["Signals Intelligence", "PAGSU"], O: ["Stability Operations", "VLOIPGR"], E: ["Emergency Management", "INOF"],
};

const drawings = new Map();
const encoded = new Map();
function numberOf(instructions, inks) {
  const paintOf = (colour) => {
    if (colour === "none") return "-";
    if (inks[colour]) return inks[colour];
    const plain = { black: "#000000", white: "#ffffff", red: "#ff0000" }[colour] ?? colour;
    if (/^#\w{6}$/.test(plain)) return plain.slice(1);
    if (!plain.startsWith("rgb(")) throw new Error(`unknown colour ${colour}`);
    return plain.match(/\d+/g).map((byte) => Number(byte).toString(16).padStart(2, "0")).join("");
  };
  const source = JSON.stringify(instructions ?? [], (_, value) => (typeof value === "string" && inks[value]) || value);
  if (!encoded.has(source)) encoded.set(source, encode(instructions, { paintOf, digits: 1, transform: "translate(-100 -100)" }));
  const text = encoded.get(source);
  if (text && !drawings.has(text)) drawings.set(text, `#${drawings.size}`);
  return drawings.get(text) ?? "-";
}

const print = (...fields) => console.log(fields.join("\t"));

// `codeOf` takes the number of an affiliation, and `pick` chooses among the icon's layers.
function variantsOf(codeOf, pick) {
  const variants = affiliations.flatMap((affiliation, i) => ["", "8,12", "4,4"].map((notpresent) => {
    const symbol = new ms.Symbol(codeOf(i));
    symbol.metadata.notpresent ||= notpresent;
    const { post } = drawIcon.call(symbol, ms);
    const colour = symbol.metadata.civilian && affiliation !== "Hostile" ? "Civilian" : affiliation;
    const inks = { [ms.getColorMode("Light")[colour]]: "fill" };
    if (!symbol.metadata.fill) inks[ms.getColorMode("FrameColor")[colour]] = "line";
    return numberOf(pick(post, symbol), inks);
  }));
  return new Set(variants).size === 1 ? variants[0] : variants.join();
}

const digitCode = (edition, set, entity, sector1 = "000", sector2 = "000") => (affiliation) =>
  `${edition === "D" ? 10 : 13}0${"1346"[affiliation]}${set}0000${entity}${sector1.slice(1)}${sector2.slice(1)}${sector1[0]}${sector2[0]}00000000`;
const letterCode = (key) => (affiliation) => `${key[0]}${"UFNH"[affiliation]}${key[2]}P${key.slice(4)}-----`;
const mainIcon = (layers, symbol) => (symbol.validIcon ? layers[0] : []);

function printIcon(key, codeOf, name, group) {
  const symbol = new ms.Symbol(codeOf(1));
  const { metadata } = symbol;
  const traits = {
    s: metadata.space, a: metadata.activity, c: metadata.cyberspace, i: metadata.installation, v: metadata.civilian,
    h: metadata.headquarters, p: metadata.notpresent, q: metadata.dimensionUnknown, u: !metadata.frame || key.startsWith("25", 1), o: !metadata.fill,
    // It makes room for sector modifiers.
    z: /^[DE]\d/.test(key) && drawIcon.call(symbol, ms).post[0]?.[0]?.draw?.[0]?.factor === 1,
  };
  const variants = variantsOf(codeOf, mainIcon);
  const frame = metadata.baseGeometry.g ? metadata.dimension : "";
  print(key, name ?? "", name && variants !== "-" ? group : "", frame, Object.keys(traits).filter((letter) => traits[letter]).join(""), variants);
}

// What milsymbol has for a code's symbol set, or for all letter codes.
function catalogueOf(code) {
  const { metadata, colors } = new ms.Symbol(code);
  const parts = ms._getIconParts(metadata, colors, true, "", false);
  return metadata.numberSIDC ? ms._getIcons.number(ms, code.slice(4, 6), parts, true, metadata.edition) : ms._getIcons.letter(ms, parts, true);
}

const namedKeys = (pattern) => [...names.keys()].filter((key) => pattern.test(key));

function printSet(edition, set, group) {
  const { icons, m1, m2 } = catalogueOf(digitCode(edition, set, "000000")(1));
  printIcon(`${edition}${set}000000`, digitCode(edition, set, "000000"), group, "");
  const entities = [...Object.keys(icons), ...namedKeys(new RegExp(`^${edition}${set}`)).map((key) => key.slice(3))].sort();
  for (const entity of new Set([...(set === "10" ? mostUsed : []), ...entities])) {
    if (entity === "000000" || entity.length !== 6 || (entity.slice(4) >= 95 && !icons[entity])) continue;
    const [inD, inE] = [names.get(`D${set}${entity}`), names.get(`E${set}${entity}`)];
    // The palette offers edition D, which more programs read, and what only E has.
    const isOffered = edition === "D" ? inD : !inD;
    printIcon(edition + set + entity, digitCode(edition, set, entity), edition === "D" ? inD ?? inE : inE ?? inD, isOffered ? group : "");
  }
  for (const [sector, modifiers] of [[1, m1], [2, m2]]) {
    for (const code of Object.keys(modifiers).map((key) => key.padStart(3, "0")).sort()) {
      const codeOf = digitCode(edition, set, "000000", ...(sector === 1 ? [code] : ["000", code]));
      if (code !== "000") print(`${edition}${set} ${sector} ${code}`, variantsOf(codeOf, (layers) => layers));
    }
  }
}

function printLetterIcons() {
  const roots = new Map(Object.entries(schemes).flatMap(([scheme, [name, dimensions]]) => [...dimensions].map((dimension) => [`${scheme}-${dimension}-------`, name])));
  const keys = [...roots.keys(), ...Object.keys(catalogueOf("SFGP------").icons), ...namedKeys(/^.-/)];
  for (const key of new Set(keys.sort())) {
    if (key.length !== 10 || !roots.has(`${key.slice(0, 4)}------`)) continue;
    printIcon(key, letterCode(key), names.get(key) ?? roots.get(key), key[0] === "E" ? "Emergency management" : "");
  }
}

function printFrame(dimension, affiliation) {
  const metadataOf = (amplifier) => new ms.Symbol(`10031000${amplifier}0000000000`).metadata;
  const symbol = new ms.Symbol("10031000000000000000");
  const plain = { ...symbol.metadata, dimension, affiliation, baseGeometry: ms._symbolGeometries[dimension + affiliation] };
  const part = (name, draw, metadata, first = 0, end = undefined) => {
    symbol.metadata = { ...plain, ...metadata };
    const { pre, post } = draw.call(symbol, ms);
    const inks = { black: "line", [symbol.colors.fillColor[affiliation]]: "fill", [symbol.colors.frameColor[affiliation]]: "line" };
    print(`${dimension} ${affiliation} ${name}`, numberOf([...pre, ...post].slice(first, end), inks));
  };
  part("frame", drawFrame, {});
  for (const mark of ["space", "activity", "cyberspace"]) part(mark, drawFrame, { [mark]: true }, 1);
  for (const mark of ["headquarters", "taskForce", "installation", "feintDummy"]) part(mark, drawAmplifiers, { [mark]: true });
  for (let amplifier = 11; amplifier <= 72; ++amplifier) {
    const { echelon, mobility, leadership } = metadataOf(amplifier);
    if (echelon || mobility || leadership) part(`amplifier ${amplifier}`, drawAmplifiers, { echelon, mobility, leadership });
    if (echelon) part(`taskForce ${amplifier}`, drawAmplifiers, { echelon, taskForce: true }, 0, 1);
  }
  ["FullyCapable", "Damaged", "Destroyed", "FullToCapacity"].forEach((condition, i) => {
    part(`bar ${i + 2}`, drawCondition, { condition });
    part(`slash ${i + 2}`, drawCondition, { condition, fill: false });
  });
  part("?", drawContext, { dimensionUnknown: true });
  part("X", drawContext, { context: "Exercise" });
  part("J", drawContext, { context: "Exercise", joker: true });
  part("K", drawContext, { context: "Exercise", faker: true });
  part("S", drawContext, { context: "Simulation" });
}

for (const [set, group] of sets) {
  for (const edition of "DE") printSet(edition, set, group);
}
printLetterIcons();
for (const subtype of [95, 96, 97, 98]) {
  print(`subtype ${subtype}`, variantsOf(digitCode("D", "10", `1211${subtype}`), (layers) => layers[1]));
}
for (const dimension of ["Air", "Ground", "Sea", "Subsurface", "LandDismountedIndividual"]) {
  for (const affiliation of affiliations) printFrame(dimension, affiliation);
}
for (const [text, number] of drawings) print(number, text);
