// The peer's half of bench-satellites: the same catalogue at the same times, by processor time.
import fs from "node:fs";
import * as peer from "satellite.js";

const records = JSON.parse(fs.readFileSync(process.argv[2])).map((one) => peer.json2satrec(one));
const dateOf = (second) => new Date(Date.UTC(2025, 5, 1) + 1000 * second);

// The median of 101 frames, after as many to warm the compiler.
function report(what, framesAtOnce, run) {
  const times = [];
  for (let frame = 0; frame < 202; frame += framesAtOnce) {
    const start = process.cpuUsage();
    run(Array.from({ length: framesAtOnce }, (_, i) => dateOf(frame + i)));
    const { user, system } = process.cpuUsage(start);
    if (frame >= 101) times.push((user + system) / 1e3 / framesAtOnce);
  }
  const median = times.sort((a, b) => a - b)[times.length >> 1];
  console.log(`| satellite.js, ${what} | ${median.toFixed(2)} | ${((median * 1e6) / records.length).toFixed(0)} |`);
}

const runtime = await peer.createSingleThreadRuntime();
for (const datesCount of [1, 10]) {
  const calculators = [new peer.EciBaseCalculator()];
  const bulk = new peer.BulkPropagator({ runtime, calculators, satRecsCount: records.length, datesCount });
  bulk.setSatRecs(records);
  report(`WebAssembly \`BulkPropagator\`: TEME states, ${datesCount} at a call`, datesCount, (dates) => {
    bulk.setDates(dates);
    bulk.run();
  });
  bulk.dispose();
}

const julianDayOf = (date) => date.getTime() / 864e5 + 2440587.5;
report("JavaScript `sgp4`: one at a time", 1, ([date]) => {
  const day = julianDayOf(date);
  for (const record of records) peer.sgp4(record, (day - record.jdsatepoch) * 1440);
});
