"""Times jobs at a small, a usual and ten times the usual size. See scripts/bench-sweep."""

import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import tellurion

PROGRAM, DEM, CHOSEN = sys.argv[1], str(Path(sys.argv[2]).resolve()), sys.argv[3:]
WORLD = tellurion.World(DEM)
WEST, SOUTH, EAST, NORTH = WORLD.layers[0].bounds
LAT, LON = (SOUTH + NORTH) / 2, (WEST + EAST) / 2
SPREAD = min(NORTH - SOUTH, EAST - WEST) / 4  # Degrees each way, over which things are strewn.
AT = f"{LAT},{LON}"

# Given a size, it makes its inputs and returns what is to be timed.
Job = Callable[[int], Callable[[], object]]


def write(name: str, lines: Iterable[str]) -> str:
    Path(name).write_text("\n".join(lines) + "\n")
    return name


@cache
def places(count: int) -> list[tuple[float, float]]:
    draw = random.Random(count).uniform
    return [
        (round(LAT + draw(-SPREAD, SPREAD), 6), round(LON + draw(-SPREAD, SPREAD), 6))
        for _ in range(count)
    ]


def walk(count: int) -> Iterator[tuple[str, float, float]]:
    """A fix every second, at about 1.5 m/s."""
    for second in range(count):
        turn = second / 4000
        yield (
            time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(1_750_000_000 + second)),
            round(LAT + 0.03 * math.sin(turn) + 0.005 * math.sin(7.3 * turn), 6),
            round(LON + 0.03 * math.cos(1.37 * turn), 6),
        )


@cache
def table(count: int) -> str:
    rows = (f"Unit {i},{lat},{lon},team,{i % 97}" for i, (lat, lon) in enumerate(places(count)))
    return write(f"table-{count}.csv", ["name,lat,lon,symbol,fuel", *rows])


@cache
def converted(source: str, extension: str) -> str:
    command("convert", source, f"{source}.{extension}")()
    return f"{source}.{extension}"


@cache
def track(count: int) -> str:
    fixes = (f'<trkpt lat="{a}" lon="{o}"><time>{t}</time></trkpt>' for t, a, o in walk(count))
    return write(f"track-{count}.gpx", ["<gpx><trk><trkseg>", *fixes, "</trkseg></trk></gpx>"])


@cache
def log(count: int) -> str:
    reports = (
        json.dumps({"time": when, "uid": f"unit-{i % 100}", "lat": lat, "lon": lon})
        for i, (when, lat, lon) in enumerate(walk(count))
    )
    return write(f"log-{count}.jsonl", reports)


def plan(kind: str, count: int, parts: Callable[[float, float], dict[str, Any]]) -> str:
    items = [{"name": f"{kind} {i}", **parts(*at)} for i, at in enumerate(places(count))]
    scene = {"tellurion_scene": 1, "layers": [{"name": kind, "items": items}]}
    return write(f"{kind}-{count}.tellurion", [json.dumps(scene)])


def rings(count: int, **more: Any) -> str:
    return plan("ring", count, lambda *at: {"position": at, "shape": {"ring": more}})


def sectors(count: int) -> str:
    def square(lat: float, lon: float) -> dict[str, Any]:
        corners = [[lat, lon], [lat + 0.01, lon], [lat + 0.01, lon + 0.01], [lat, lon + 0.01]]
        return {"shape": {"drawing": {"areas": [{"outer": corners}]}}}

    return plan("sector", count, square)


def lamps(count: int) -> str:
    node = {"offset_m": [0, 0, 8], "lamp": {"range_m": 300, "intensity": 1e4}}
    return plan("lamp", count, lambda *at: {"position": at, "node": node})


def satellites(count: int) -> str:
    def orbit(lat: float, lon: float) -> dict[str, Any]:
        angles = {
            "inclination_deg": 53,
            "node_deg": lat * 1e5 % 360,
            "perigee_deg": lon * 1e5 % 360,
        }
        return {"orbit": {"epoch": "2025-06-01T00:00Z", "revolutions_per_day": 15.1, **angles}}

    return plan("satellite", count, orbit)


def command(*words: object) -> Callable[[], object]:
    def run() -> None:
        done = subprocess.run([PROGRAM, *map(str, words)], capture_output=True, text=True)
        if done.returncode != 0:
            sys.exit(f"{words}: {done.stderr}")

    return run


def render(*words: object) -> Callable[[], object]:
    return command("render", DEM, *words, "--look-at", AT, "--range", "40km", "-o", "out.png")


def radius(square_km: int) -> str:
    return f"{math.sqrt(square_km / math.pi):.3f}km"


def side(kilopixels: int) -> int:
    return 2 * round(math.sqrt(1000 * kilopixels) / 2)


def box(square_km: int) -> str:
    half = math.sqrt(square_km / math.cos(math.radians(LAT))) / 222
    return f"{LON - half},{LAT - half},{LON + half},{LAT + half}"


def lua(body: str) -> Job:
    """`body` runs for each i, after `all` has been filled if it names that."""
    start = f'scene.open("{DEM}") local n, all = tonumber((...)), {{}}'
    place = f"local function at(i) return {{{LAT} + i % 317 / 4e3, {LON} + i % 997 / 1e4}} end"
    fill = 'for i = 1, n do all[i] = scene.add{name = "Unit " .. i, position = at(i)} end'
    lines = [start, place, fill if "all[" in body else "", f"for i = 1, n do {body} end"]
    return lambda n: command("script", write("job.lua", lines), n)


def aloft(count: int, height: float) -> Any:
    return np.column_stack([places(count), np.full(count, height)])


def call(function: Callable[..., object], *arguments: Any, **options: Any) -> Callable[[], object]:
    return lambda: function(*arguments, **options)


def rays(count: int) -> Callable[[], object]:
    origin = WORLD.to_ecef((LAT, LON, 3000))
    return call(WORLD.cast, origin, WORLD.to_ecef(aloft(count, 0)) - origin)


def jobs() -> Iterator[tuple[str, int, Job]]:
    """Each with its usual size."""
    for to in ["tellurion", "geojson", "kmz", "gpx", "gpkg"]:

        def out(n: int, to: str = to) -> Callable[[], object]:
            return command("convert", table(n), f"out.{to}")

        def back(n: int, to: str = to) -> Callable[[], object]:
            return command("convert", converted(table(n), to), "out.csv")

        yield f"`convert` points to .{to}", 10_000, out
        yield f"`convert` points from .{to}", 10_000, back
    yield "`convert` a track's fixes", 20_000, lambda n: command("convert", track(n), "out.kml")
    yield "`convert` a log's reports", 20_000, lambda n: command("convert", log(n), "out.gpx")
    yield "`convert` rings", 1000, lambda n: command("convert", rings(n), "out.kml")
    yield "`bundle` points", 10_000, lambda n: command("bundle", table(n), "-o", "out.tellurionz")
    yield "`height` at points", 10_000, lambda n: command("height", DEM, "--points", table(n))
    yield "`search` own places", 10_000, lambda n: command("search", "unit", "--places", table(n))
    for name in ["viewshed", "coverage"]:

        def area(n: int, name: str = name) -> Callable[[], object]:
            return command(name, DEM, "--at", AT, "--radius", radius(n), "-o", "out.tif")

        def sites(n: int, name: str = name) -> Callable[[], object]:
            options = ["--radius", "3km", "--choose", 3, "-o", "out.tif"]
            return command(name, DEM, "--sites", table(n + 3), *options)

        yield f"`{name}`, km²", 300, area
        yield f"`{name}`, best 3 of so many sites", 30, sites
    yield "`profile` of fixes", 10_000, lambda n: command("profile", DEM, track(n))
    yield (
        "`profile` of fixes, with a link",
        10_000,
        lambda n: command("profile", DEM, track(n), "--control", AT, "--radio", "2m"),
    )
    yield (
        "`searched`, fixes in 100 sectors",
        10_000,
        lambda n: command("searched", track(n), "--sweep-width", 30, "--sectors", sectors(100)),
    )
    yield (
        "`passes` of satellites",
        200,
        lambda n: command("passes", DEM, satellites(n), "--at", AT, "--time", "2025-06-01T00:00Z"),
    )
    yield "`render` named points", 10_000, lambda n: render(table(n))
    yield "`render` a track's fixes", 20_000, lambda n: render(track(n))
    yield "`render` rings", 300, lambda n: render(rings(n))
    yield "`render` sensors", 10, lambda n: render(rings(n, outer_m=3000, sensor={}))
    yield "`render` sectors", 300, lambda n: render(sectors(n))
    yield "`render` lamps", 100, lambda n: render(lamps(n), "--light", "sun", "--time", "night")
    yield "`render` kilopixels", 2000, lambda n: render("--size", f"{side(n)}x{side(n)}")
    yield (
        "`render` sectors' sheets",
        2,
        lambda n: command("render", DEM, sectors(n), "--per-sector", "-o", "out.pdf"),
    )
    yield (
        "`video` frames of 640 × 360",
        24,
        lambda n: command("video", DEM, "--size", "640x360", "--seconds", n / 24, "-o", "out.mp4"),
    )
    yield "`pack` km²", 500, lambda n: command("pack", DEM, "--bounds", box(n), "-o", "out.pack")
    yield "Lua: add items", 10_000, lua("scene.add{position = at(i)}")
    yield "Lua: add, then change", 10_000, lua("all[i].stroke = '#ff0000'")
    yield "Lua: add, then find by name", 10_000, lua("scene.item(all[i].name)")
    yield "Lua: add, then remove", 10_000, lua("all[i]:remove()")
    yield "Lua: add and ask in turn", 1000, lua("scene.add{position = at(i)}:where()")
    yield "Lua: add layers", 100, lua("scene.layer('L' .. i):add{position = at(i)}")
    yield "Lua: `geo.ground`", 10_000, lua("geo.ground(at(i))")
    yield "Lua: `tellurion.los`", 100, lua("tellurion.los{from = at(0), to = at(i)}")
    yield "Python: heights", 100_000, lambda n: call(WORLD.heights, *np.transpose(places(n)))
    yield (
        "Python: sight lines",
        10_000,
        lambda n: call(WORLD.sight_lines, (LAT, LON, 9), aloft(n, 2)),
    )
    yield (
        "Python: single sight lines",
        100,
        lambda n: lambda: [WORLD.sight_lines((LAT, LON, 9), target) for target in aloft(n, 2)],
    )
    yield "Python: rays", 1000, rays
    yield (
        "Python: viewshed, km²",
        300,
        lambda n: call(WORLD.viewshed, (LAT, LON, 9), radius=radius(n)),
    )


def milliseconds(work: Callable[[], object]) -> float:
    """The least of three runs, or of as many as fit in a second."""
    taken: list[float] = []
    while len(taken) < 3 and sum(taken) < 1:
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return 1000 * min(taken)


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    print("| Job | Usual size | A hundredth, ms | Usual, ms | Ten times, ms | Growth |")
    print("|---|---|---|---|---|---|")
    for title, usual, job in jobs():
        if CHOSEN and not any(word in title for word in CHOSEN):
            continue
        small, middle, large = (milliseconds(job(n)) for n in [-(-usual // 100), usual, 10 * usual])
        times = " | ".join(f"{ms:,.{1 if ms < 10 else 0}f}" for ms in [small, middle, large])
        print(f"| {title} | {usual:,} | {times} | {large / middle:.1f}× |", flush=True)
