from os import PathLike
from typing import Any, Final, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Datum = Literal["agl", "msl", "hae"]
_Floats = NDArray[np.float64]
_Path = str | PathLike[str]
_Position = tuple[float, float, float]
_Value = str | float | PathLike[str] | tuple[float, ...]
_Option = _Value | bool | None | list[Any]

__version__: Final[str]
HIDDEN: Final = 0
VISIBLE: Final = 1
UNKNOWN: Final = 255

class Error(Exception):
    kind: Literal["usage", "invalid", "missing", "corrupt", "unavailable", "cancelled"]

class Layer(NamedTuple):
    name: str
    kind: str
    bounds: tuple[float, float, float, float]  # West, south, east, north.
    resolution: float

class Place(NamedTuple):
    lat: float
    lon: float
    name: str

class Heights(NamedTuple):
    msl: _Floats
    hae: _Floats
    resolution: _Floats
    source: NDArray[np.int32]  # An index into source_names, or -1.
    source_names: list[str]

class SightLines(NamedTuple):
    visibility: NDArray[np.uint8]  # HIDDEN, VISIBLE or UNKNOWN.
    distance: _Floats
    clearance: _Floats
    obstruction: _Floats  # Rows of latitude and longitude.

class Viewshed(NamedTuple):
    seen_by: np.ma.MaskedArray[Any, np.dtype[np.uint16]]
    crs: str
    geotransform: tuple[float, float, float, float, float, float] | None
    visible_m2: float
    hidden_m2: float

class Hits(NamedTuple):
    lat: _Floats
    lon: _Floats
    msl: _Floats
    hae: _Floats
    distance: _Floats
    known: NDArray[np.bool_]

class World:
    def __init__(self, *inputs: _Path, **options: _Option) -> None: ...
    @property
    def layers(self) -> list[Layer]: ...
    def find(self, text: str) -> Place: ...
    def heights(self, lat: ArrayLike, lon: ArrayLike) -> Heights: ...
    def sight_lines(
        self,
        observers: ArrayLike,
        targets: ArrayLike,
        datum: _Datum = "agl",
        target_datum: _Datum | None = None,
        **options: _Option,
    ) -> SightLines: ...
    def viewshed(self, sites: ArrayLike, datum: _Datum = "agl", **options: _Option) -> Viewshed: ...
    def to_ecef(self, positions: ArrayLike, datum: _Datum = "agl") -> _Floats: ...
    def cast(self, origins: ArrayLike, directions: ArrayLike) -> Hits: ...

class View:
    def __init__(self, world: World, **options: _Option) -> None: ...
    def resize(self, width: int, height: int) -> None: ...
    def set_pose(
        self,
        position: _Position,
        heading: float = 0,
        pitch: float = 0,
        roll: float = 0,
        datum: _Datum = "agl",
    ) -> None: ...
    def look_at(
        self,
        target: _Position,
        range: float,
        heading: float = 0,
        pitch: float = -30,
        datum: _Datum = "agl",
    ) -> None: ...
    def set_field_of_view(self, horizontal: float) -> None: ...
    def set_time(self, timestamp: float) -> None: ...
    def draw(self) -> NDArray[np.uint8]: ...
    def depth(self) -> NDArray[np.float32]: ...
    def pick(self, x: float, y: float) -> Hits: ...
    def still(self) -> NDArray[np.uint8]: ...
    def save(self, path: _Path) -> None: ...
