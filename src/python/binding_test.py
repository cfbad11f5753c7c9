"""The Python package, against known answers and the command line."""

import ast
import json
import re
import subprocess
import sys
import tempfile
import threading
import unittest
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from typing import Any

import numpy as np
import tellurion

PACKAGE = Path(tellurion.__file__).parent
PREFIX = PACKAGE.parents[3]
EXAMPLE = PREFIX / "share/tellurion/example/sangre-de-cristo.tif"
CELL = 0.001


def command(*words: object) -> Any:
    program = [str(word) for word in (PREFIX / "bin/tellurion", *words, "--json")]
    return json.loads(subprocess.run(program, check=True, stdout=subprocess.PIPE).stdout)


class WallTest(unittest.TestCase):
    """A plain at 500 m around 48.05 N 11.05 E, with a wall of 100 m along that meridian."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        cells = np.full((101, 101), 500)
        cells[:, 50] = 600
        cells[:10, :10] = -9999
        self.dem = self.folder / "wäll.asc"
        header = f"ncols 101\nnrows 101\nxllcenter 11\nyllcenter 48\ncellsize {CELL}"
        np.savetxt(self.dem, cells, "%d", header=header + "\nnodata_value -9999", comments="")
        self.world = tellurion.World(self.dem, crs="EPSG:4326", no_base=True)


class Queries(WallTest):
    def test_heights_broadcast_and_a_void_is_nan(self) -> None:
        found = self.world.heights([[48.05], [48.098]], [11.002, 11.0495, 11.05])
        expected = np.array([[500, 550, 600], [np.nan, 550, 600]])
        np.testing.assert_allclose(found.msl, expected, atol=1e-3)
        np.testing.assert_equal(found.source, [[0, 0, 0], [-1, 0, 0]])
        self.assertEqual([Path(name).name for name in found.source_names], ["wäll.asc"])

    def test_heights_take_any_array_of_numbers(self) -> None:
        lat = np.linspace(48.01, 48.09, 12, dtype=np.float32).reshape(3, 4).T[::2]
        self.assertEqual(self.world.heights(lat, 11.05).msl.shape, (2, 3))
        self.assertEqual(float(self.world.heights(48.05, 11.02).msl), 500)
        self.assertEqual(self.world.heights([], []).msl.shape, (0,))

    def test_heights_are_those_of_the_command(self) -> None:
        (point,) = command("height", EXAMPLE, "--at", "37.5775,-105.4856")["points"]
        found = tellurion.World(EXAMPLE).heights(37.5775, -105.4856)
        np.testing.assert_allclose([found.msl, found.hae], [point["msl"], point["hae"]], atol=1e-3)

    def test_the_wall_hides_what_is_low_behind_it(self) -> None:
        targets = [(48.05, 11.04, 2), (48.05, 11.08, 2), (48.05, 11.08, 300), (48.098, 11.002, 2)]
        lines = self.world.sight_lines((48.05, 11.02, 2), targets)
        expected = [tellurion.VISIBLE, tellurion.HIDDEN, tellurion.VISIBLE, tellurion.UNKNOWN]
        self.assertEqual(lines.visibility.tolist(), expected)
        np.testing.assert_allclose(lines.clearance[1], -98, atol=1)
        np.testing.assert_allclose(lines.obstruction[1], (48.05, 11.049), atol=CELL)
        self.assertTrue(np.isnan(lines.obstruction[0]).all())

    def test_each_end_has_its_own_datum(self) -> None:
        ends = (48.05, 11.02, 2), (48.05, 11.08, 550)
        self.assertEqual(self.world.sight_lines(*ends).visibility, tellurion.VISIBLE)
        low = self.world.sight_lines(*ends, target_datum="msl")
        self.assertEqual(low.visibility, tellurion.HIDDEN)

    def test_a_viewshed_lies_on_the_grid_and_masks_the_unknown(self) -> None:
        shed = self.world.viewshed([(48.05, 11.02, 10), (48.04, 11.03, 10)], radius="20km")
        self.assertEqual(shed.seen_by.shape, (101, 101))
        self.assertEqual(shed.seen_by[50, 25:55:5].tolist(), [2, 2, 2, 2, 2, 2])
        self.assertEqual(shed.seen_by[:, 51:].max(), 0)
        self.assertIs(shed.seen_by[2, 2], np.ma.masked)
        assert shed.geotransform is not None
        corner = (11 - CELL / 2, CELL, 0, 48.1 + CELL / 2, 0, -CELL)
        np.testing.assert_allclose(shed.geotransform, corner, atol=1e-9)

    def test_rays_meet_the_ground_or_nothing(self) -> None:
        eye, ground = self.world.to_ecef([(48.05, 11.02, 1000), (48.05, 11.02, 0)])
        hits = self.world.cast(eye, [ground - eye, eye - ground])
        np.testing.assert_allclose(hits.distance, [1000, np.nan], atol=0.01)
        np.testing.assert_allclose(hits.msl[0], 500, atol=0.01)

    def test_places_and_layers(self) -> None:
        town = self.world.find("Innsbruck")
        np.testing.assert_allclose((town.lat, town.lon), (47.26, 11.39), atol=0.02)
        (layer,) = self.world.layers
        self.assertEqual(layer.kind, "elevation")
        np.testing.assert_allclose(layer.bounds, (11, 48, 11.1, 48.1), atol=CELL)


class Pictures(WallTest):
    def test_a_saved_picture_is_that_of_the_command(self) -> None:
        ours, theirs = self.folder / "ours.png", self.folder / "theirs.png"
        camera = "--look-at", "37.58,-105.49", "--size", "160x90", "--contours"
        command("render", EXAMPLE, *camera, "-o", theirs)
        world = tellurion.World(EXAMPLE)
        tellurion.View(world, look_at=(37.58, -105.49), size="160x90", contours=True).save(ours)
        self.assertEqual(ours.read_bytes(), theirs.read_bytes())

    def test_colours_and_depth_are_rows_from_the_top(self) -> None:
        view = tellurion.View(self.world, size="120x81", background="#102030", no_credits=True)
        view.set_pose((48.05, 11.02, 100), heading=180)
        picture = view.draw()
        self.assertEqual((picture.shape, picture.dtype), ((81, 120, 4), np.uint8))
        self.assertEqual(picture[0, 0].tolist(), [0x10, 0x20, 0x30, 255])
        self.assertEqual(view.depth()[0, 0], np.inf)

        view.look_at((48.05, 11.02, 0), range=750, pitch=-90)
        view.draw()
        np.testing.assert_allclose(view.depth()[40, 60], 750, atol=0.5)
        np.testing.assert_allclose(view.pick(60, 40.5).lon, 11.02, atol=1e-5)

    def test_an_array_outlives_its_view(self) -> None:
        view = tellurion.View(self.world, size="64x48")
        picture = view.still()
        kept = picture.copy()
        del view
        tellurion.View(tellurion.World(), size="64x48").still()
        np.testing.assert_equal(picture, kept)


class Binding(WallTest):
    def refusal(self, call: Callable[[], object]) -> str:
        with self.assertRaises(tellurion.Error) as caught:
            call()
        return f"{caught.exception.kind}: {caught.exception}"

    def test_errors_have_a_kind_and_name_the_cause(self) -> None:
        site = 48.05, 11.02, 2
        self.assertRegex(self.refusal(lambda: tellurion.World("absent.tif")), "missing: absent.tif")
        self.assertRegex(self.refusal(lambda: self.world.viewshed(site, radios=5)), "usage.*radius")
        self.assertRegex(self.refusal(lambda: self.world.viewshed(site[:2])), r"sites .* \(2,\)")
        self.assertRegex(self.refusal(lambda: self.world.heights(91, 0)), "usage: .*91")

    def test_warnings_are_pythons(self) -> None:
        table = self.folder / "sites.csv"
        table.write_text("name,lat,lon\nGood,48,11\nBad,north,11\n")
        with self.assertWarnsRegex(UserWarning, "sites.csv"):
            tellurion.World(table)

    def test_other_threads_run_during_a_call(self) -> None:
        # With no switching by time, the other thread runs only if the call lets go of the lock.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        go, ran = threading.Lock(), threading.Event()

        def wait_and_run() -> None:
            with go:
                ran.set()

        with go:
            threading.Thread(target=wait_and_run).start()
        self.assertFalse(ran.is_set())
        tellurion.View(self.world, size="64x48").still()
        self.assertTrue(ran.is_set())

    def test_the_stubs_name_what_the_module_has(self) -> None:
        def declared(body: list[ast.stmt]) -> list[str]:
            named = (node.target if isinstance(node, ast.AnnAssign) else node for node in body)
            names = (getattr(node, "name", getattr(node, "id", "_")) for node in named)
            return [name for name in names if not name.startswith("_")]

        def public(thing: object) -> list[str]:
            return [name for name in vars(thing) if not name.startswith("_")]

        stubs = ast.parse((PACKAGE / "__init__.pyi").read_text()).body
        self.assertCountEqual(declared(stubs), public(tellurion))
        for node in stubs:
            if isinstance(node, ast.ClassDef) and node.name != "Error":
                self.assertEqual(declared(node.body), public(getattr(tellurion, node.name)))

    def test_the_manuals_examples_run(self) -> None:
        page = (Path(__file__).parents[2] / "docs/python.md").read_text()
        (self.folder / "data").symlink_to(PREFIX / "share/tellurion")
        names: dict[str, Any] = {}
        with chdir(self.folder):
            exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
        self.assertEqual(names["picture"].shape, (360, 640, 4))


if __name__ == "__main__":
    unittest.main()
