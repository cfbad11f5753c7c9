// Prints data/symbols/civil.tsv.gz: code, group, name, drawing. The order is the palette's.
const fs = require("fs");
const path = require("path");
const { encode } = require("./drawing");
const { icons, letters } = require("./rescue");

const folder = path.join(path.dirname(require.resolve("@mapbox/maki/package.json")), "icons");
const maki = (code) =>
  [...fs.readFileSync(path.join(folder, `${code}.svg`), "utf8").matchAll(/\sd="([^"]*)"/g)]
    .map(([, d]) => ({ d: d.replace(/&#x\w+;/g, " ") }));

const groups = {
  "Emergency": "hospital doctor police fire-station ranger-station shelter defibrillator emergency-phone pharmacy blood-bank dentist veterinary danger caution roadblock road-accident construction",
  "Outdoors": "mountain campsite viewpoint drinking-water water waterfall wetland hot-spring volcano beach natural park park-alt1 picnic-site farm logging dam windmill watermill lighthouse observation-tower communications-tower bridge tunnel gate lift-gate barrier fence toilet information",
  "Transport": "car parking fuel airport airfield heliport harbor slipway ferry bus rail rail-light rail-metro taxi bicycle bicycle-share scooter snowmobile aerialway car-rental car-repair charging-station highway-rest-area parking-garage parking-paid terminal toll",
  "Markers": "marker marker-stroked circle circle-stroked square square-stroked triangle triangle-stroked star star-stroked diamond cross heart arrow",
};
// Names in the first Maki, which simplestyle files still use. They have no group.
const formerNames = {
  "america-football": "american-football", "chemist": "pharmacy", "disability": "wheelchair",
  "emergency-telephone": "emergency-phone", "industrial": "industry", "land-use": "landuse", "minefield": "danger",
  "park2": "park-alt1", "rail-above": "rail", "rail-underground": "rail-metro", "toilets": "toilet",
};

const satellite = { d: "M 3.68 6.23 L 6.23 3.68 L 10.47 7.92 L 7.92 10.47 Z M 0 11.88 L 3.82 8.07 L 6.51 10.75 L 2.69 14.57 Z M 8.07 3.82 L 11.88 0 L 14.57 2.69 L 10.75 6.51 Z M 4.81 9.06 L 9.06 4.81 L 9.76 5.52 L 5.52 9.76 Z M 9.06 9.06 L 13.16 9.48 L 9.48 13.16 Z" };

const nameOf = (code) => (code[0].toUpperCase() + code.slice(1))
  .replace("-JP", " (Japan)").replace("-alt1", " 2").replace("-stroked", " outline").replaceAll("-", " ").replace(/bbq/i, "BBQ");

const printed = new Set();
function print(code, group, name, drawing) {
  if (printed.has(code)) throw new Error(`${code} is there twice`);
  printed.add(code);
  console.log([code, group, name, encode(drawing, { paintOf: () => "line", digits: 2 })].join("\t"));
}

for (const [code, name, drawing] of icons(maki)) print(code, "Search and rescue", name, drawing);
for (const [group, codes] of Object.entries(groups)) {
  for (const code of codes.split(" ")) print(code, group, nameOf(code), maki(code));
  if (group === "Transport") print("satellite", group, "Satellite", satellite);
}
for (const code of "1234567890abcdefghijklmnopqrstuvwxyz") {
  print(code, "Numbers and letters", code.toUpperCase(), letters(code.toUpperCase(), 11, 14));
}
for (const code of fs.readdirSync(folder).sort().map((file) => path.parse(file).name)) {
  if (!printed.has(code)) print(code, "Places", nameOf(code), maki(code));
}
for (const [former, code] of Object.entries(formerNames)) print(former, "", nameOf(code), maki(code));
