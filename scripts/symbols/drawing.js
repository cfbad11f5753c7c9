// Turns drawing instructions, in milsymbol's form, into the text that src/assets/drawing.h reads.
const opentype = require("opentype.js");
const svgpath = require("svgpath");

const font = opentype.loadSync(process.env.SYMBOL_FONT);

// From the right, and clockwise unless told otherwise, as in SVG.
const circle = (x, y, r, sweep = 1) => `M${Number(x) + r} ${y}a${r} ${r} 0 0 ${sweep} ${-2 * r} 0a${r} ${r} 0 0 ${sweep} ${2 * r} 0z`;

function outlineOfText({ text, x, y, fontsize, textanchor, alignmentBaseline }) {
  const size = Number(fontsize);
  const left = x - font.getAdvanceWidth(String(text), size) * ({ middle: 0.5, end: 1 }[textanchor] ?? 0);
  const drop = alignmentBaseline === "middle" ? (size * font.tables.os2.sxHeight) / font.unitsPerEm / 2 : 0;
  return font.getPath(String(text), left, Number(y) + drop, size).toPathData(3);
}

// Absolute moves, lines and curves, and nothing else.
function plainPath(data, transform, digits) {
  const path = svgpath(data);
  if (path.err) throw new Error(`${path.err}: ${data}`);
  const words = [];
  path.abs().unshort().unarc().iterate(([verb, a], _, x, y) => {
    if (verb === "H") return [["L", a, y]];
    if (verb === "V") return [["L", x, a]];
    return undefined;
  }).transform(transform).iterate(([verb, ...numbers]) => {
    words.push(verb.toUpperCase(), ...numbers.map((n) => Number(n.toFixed(digits))));
  });
  return words.join(" ");
}

// `paintOf` names a colour. Attributes are inherited, as in SVG.
function encode(instructions, { paintOf, digits, transform = "" }) {
  const shapes = [];
  const visit = (node, outer) => {
    if (Array.isArray(node)) return node.forEach((child) => visit(child, outer));
    if (typeof node !== "object" || node === null) return;
    const style = { ...outer };
    if (node.fill !== undefined) style.fill = node.fill;
    if (node.stroke !== undefined) {
      style.stroke = node.stroke;
      style.width = (node.strokewidth ?? 4) * (node.non_scaling_stroke ?? 1);
      style.dashes = node.strokedasharray || outer.dashes;
      style.cap = node.linecap || outer.cap;
    }
    if (node.type === "translate") style.transform += ` translate(${node.x} ${node.y})`;
    if (node.type === "rotate") style.transform += ` rotate(${node.degree} ${node.x} ${node.y})`;
    if (node.type === "scale") {
      style.transform += ` scale(${node.factor})`;
      style.scale *= node.factor;
    }
    if (node.draw) return visit(node.draw, style);

    const data = node.type === "text" ? outlineOfText(node) : node.type === "circle" ? circle(node.cx, node.cy, Number(node.r)) : node.d;
    if (!data || !(style.fill || style.stroke)) return;
    const length = (units) => Number((units * style.scale).toFixed(2));
    shapes.push([
      style.fill ? paintOf(style.fill) : "-",
      style.stroke ? paintOf(style.stroke) : "-",
      length(style.width),
      style.cap === "round" ? "round" : "butt",
      style.dashes ? String(style.dashes).trim().split(/[ ,]+/).map(length).join() : "-",
      plainPath(data, style.transform, digits),
    ].join(" "));
  };
  visit(instructions, { fill: "black", stroke: false, width: 1, scale: 1, transform });
  return shapes.join(";");
}

module.exports = { circle, encode, font, outlineOfText };
