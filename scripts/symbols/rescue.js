// Search-and-rescue icons on Maki's grid of 15 by 15 pixels: [code, name, drawing].
const svgpath = require("svgpath");
const { circle, font, outlineOfText } = require("./drawing");

const solid = (d) => ({ d });
const line = (d, strokewidth = 1.5) => ({ d, fill: false, stroke: "black", strokewidth, linecap: "round" });
// It cuts a hole in a clockwise outline.
const hole = (x, y, r) => circle(x, y, r, 0);

// Centred capitals, condensed where they would not fit the disc.
function letters(text, height = 7, room = 18) {
  const fontsize = (height * font.unitsPerEm) / font.tables.os2.sCapHeight;
  const squeeze = Math.min(1, room / font.getAdvanceWidth(text, fontsize));
  const outline = outlineOfText({ text, x: 0, y: 7.5 + height / 2, fontsize, textanchor: "middle" });
  return solid(svgpath(outline).scale(squeeze, 1).translate(7.5, 0).toString());
}

const bust = (x, y, r) =>
  solid(`${circle(x, y, r)}M${x - 1.6 * r} ${y + 4.2 * r}v${-1.4 * r}q0 ${-1.5 * r} ${1.6 * r} ${-1.5 * r}t${1.6 * r} ${1.5 * r}v${1.4 * r}z`);
const ringed = (letter) => [line(circle(7.5, 7.5, 7), 1.2), letters(letter)];
const sole = (x, y) => solid(`M${x} ${y}c2 0 2.6 3 2 6h-4c-.6 -3 0 -6 2 -6zM${x - 2} ${y + 7}h4v1a2 2 0 0 1 -4 0z`);

const icons = (maki) => [
  ["team", "Search team", [bust(7.5, 3.6, 2.2), bust(2, 5.4, 1.4), bust(13, 5.4, 1.4)]],
  ["searcher", "Searcher", [solid(circle(7.5, 1.7, 1.7)), line("M7 5v4l2.5 2v3.2M7 9l-2.5 5.2M7 5l2.5 2.5h2M7 5l-3 2.5", 1.8), line("M12.5 5v9.5", 1)]],
  ["dog-team", "Dog team", maki("dog-park")],
  ["mounted-team", "Mounted team", maki("horse-riding")],
  ["command-post", "Command post", [line("M1.5 1.5h12v12h-12z", 1), solid("M13.5 1.5v12h-12z")]],
  ["initial-planning-point", "Initial planning point", letters("IPP")],
  ["last-known-point", "Last known point", letters("LKP")],
  ["point-last-seen", "Point last seen", letters("PLS")],
  ["clue", "Clue", [line(circle(6, 6, 4.2), 1.7), line("M9.5 9.5l4 4", 2.4)]],
  ["footprints", "Footprints", [sole(4, 4.5), sole(11, 0.5)]],
  ["subject", "Missing subject", [bust(5, 4, 2.3), line("M10.3 4a2 2 0 1 1 3.2 1.6q-1.2 .8 -1.2 2.2", 1.4), solid(circle(12.3, 10.5, 1))]],
  ["subject-found", "Subject found", [bust(4.5, 4, 2.3), line("M9.3 7l1.9 2.2l3.3 -5", 1.7)]],
  ["helicopter", "Helicopter", [line("M3.5 2.5h11M9 2.5v2M5.5 12.5h7.5l1 -.7M7.5 10v2.5M11.5 10v2.5", 1), solid("M0 4h1.3l.9 2h4l1 -1.5h3c2.4 0 4.3 2 4.3 4q0 2 -2 2h-5l-2.5 -3h-4.5zM10 5.7v2.3h3.2c-.3 -1.2 -1.5 -2.3 -3.2 -2.3z")]],
  ["helispot", "Helispot", solid("M3 2h2v4.5h5v-4.5h2v11h-2v-4.5h-5v4.5h-2z")],
  ["helibase", "Helibase", ringed("H")],
  ["drone", "Drone", [line("M3.3 3.3l8.4 8.4M11.7 3.3l-8.4 8.4", 1.2), solid("M6 5.5h3l.5 .5v3l-.5 .5h-3l-.5 -.5v-3z"), line([3.3, 11.7].flatMap((x) => [3.3, 11.7].map((y) => circle(x, y, 2.4))).join(""), 1)]],
  ["aircraft", "Aircraft", maki("airfield")],
  ["boat", "Boat", [solid("M0 8h15l-2.5 3.5h-11.5zM4 7v-3h4.5l2.5 3zM5 4v-2.5h1v2.5z"), line("M1.5 13.5q1.5 -1.2 3 0t3 0t3 0t3 0", 1)]],
  ["vehicle", "Vehicle", solid(`M0 10v-6.2q0 -.8 .8 -.8h8.7l2.2 3l2.5 .5q.8 .2 .8 1v2.5h-1a2.5 2.5 0 0 0 -5 0h-3a2.5 2.5 0 0 0 -5 0zM1 4v2h4v-2zM6 4v2h4.3l-1.4 -2z${circle(3.5, 10.5, 1.9)}${circle(11.5, 10.5, 1.9)}`)],
  ["ambulance", "Ambulance", solid(`M0 11v-8.2q0 -.8 .8 -.8h9.2v2h2.5l2.5 3.5v3.5h-1a2.5 2.5 0 0 0 -5 0h-3a2.5 2.5 0 0 0 -5 0zM5 3v2h-2v1h2v2h1v-2h2v-1h-2v-2zM11 5v2h2.5l-1.4 -2z${circle(3.5, 11.5, 1.9)}${circle(11.5, 11.5, 1.9)}`)],
  ["staging", "Staging area", ringed("S")],
  ["base", "Incident base", ringed("B")],
  ["camp", "Camp", ringed("C")],
  ["rendezvous", "Rendezvous", letters("RV", 8)],
  ["drop-point", "Drop point", [line("M7.5 1.5v7.5M4 6l3.5 3.5l3.5 -3.5", 1.8), solid("M2 12h11v2h-11z")]],
  ["containment", "Containment point", solid("M1 3h13v5h-2v5h-2v-5h-5v5h-2v-5h-2zM4 4l-2 3h2l2 -3zM8 4l-2 3h2l2 -3zM11.5 4l-1.5 3h1.5l1.5 -3z")],
  ["lookout", "Lookout", solid(`M0 7.5q7.5 -10 15 0q-7.5 10 -15 0z${hole(7.5, 7.5, 3.4)}${circle(7.5, 7.5, 1.9)}`)],
  ["radio-repeater", "Radio repeater", [solid(circle(7.5, 5, 1.5)), line("M5 14l2.5 -7.5l2.5 7.5M5.8 11.5h3.4M4.8 2.8a3.5 3.5 0 0 0 0 4.4M10.2 2.8a3.5 3.5 0 0 1 0 4.4M2.6 1.4a6 6 0 0 0 0 7.2M12.4 1.4a6 6 0 0 1 0 7.2", 1.1)]],
  ["beacon", "Distress beacon", letters("SOS")],
  ["hazard", "Hazard", solid("M7.5 -.5l7.3 13h-14.6zM6.6 4l.3 4.5h1.2l.3 -4.5zM6.7 9.5v1.6h1.6v-1.6z")],
  ["avalanche", "Avalanche", solid(`M1 2l12 11h-12z${circle(11.6, 7.6, 2.2)}${circle(7.3, 4.3, 1.4)}${circle(10.6, 2.8, 1)}`)],
  ["fire", "Fire", solid("M7 0c.5 3 5.5 5 5.5 9.5c0 2.5 -1.7 4.3 -3.7 4.8c1.7 -2.3 -.3 -3.6 -1.3 -5.8c-1 2.2 -3 3.5 -1.3 5.8c-2 -.5 -3.7 -2.3 -3.7 -4.8c0 -2 1 -3.5 1.8 -4.5c.2 1 .5 1.5 1.1 2c1 -2 .3 -4.5 1.6 -7z")],
  ["medical", "Medical aid", solid("M1 4h4v-2.5h5v2.5h4v9h-13zM6 2.5v1.5h3v-1.5zM6.5 5.5v2h-2v2h2v2h2v-2h2v-2h-2v-2z")],
  ["waypoint", "Waypoint", solid("M3 1h10.5l-2.5 3.5l2.5 3.5h-8.5v6h-2z")],
  ["trailhead", "Trailhead", solid("M7 0h1v2h4.5l2 2l-2 2h-4.5v1h4v4h-4v4h-1v-4h-4.5l-2 -2l2 -2h4.5v-1h-4v-4h4z")],
  ["camera", "Photograph", solid(`M1 4h3l1.2 -2h4.6l1.2 2h3v9h-13z${hole(7.5, 8.2, 3.2)}${circle(7.5, 8.2, 1.9)}`)],
];

module.exports = { icons, letters };
