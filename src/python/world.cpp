#include "python/bridge.h"

namespace tellurion::python {
namespace {

using api::World;
using namespace py::literals;

std::pair<Doubles, Doubles> broadcast(const Doubles& first, const Doubles& second) {
  const py::sequence both = py::module_::import("numpy").attr("broadcast_arrays")(first, second);
  return {both[0].cast<Doubles>(), both[1].cast<Doubles>()};
}

Shape withLast(Shape shape, py::ssize_t length) {
  shape.push_back(length);
  return shape;
}

World open(const py::args& inputs, const py::kwargs& keywords) {
  api::WorldSetup setup{.options = optionsOf(keywords), .warn = keepWarning};
  const py::object encode = py::module_::import("os").attr("fsencode");
  for (const py::handle input : inputs) setup.inputs.push_back(encode(input).cast<std::string>());
  return unlocked([&] { return World::open(setup); });
}

py::list layers(const World& world) {
  py::list all;
  for (const auto& [name, kind, box, resolution] : world.layers()) {
    all.append(record("Layer", name, kind, py::make_tuple(box.west, box.south, box.east, box.north),
                      resolution));
  }
  return all;
}

py::object find(const World& world, const std::string& text) {
  const api::Place place = unlocked([&] { return world.find(text); });
  return record("Place", place.position.lat, place.position.lon, place.name);
}

py::object heights(const World& world, const Doubles& latitudes, const Doubles& longitudes) {
  const auto [lat, lon] = broadcast(latitudes, longitudes);
  const Shape shape(lat.shape(), lat.shape() + lat.ndim());
  std::vector<api::LatLon> places(lat.size());
  for (std::size_t i = 0; i < places.size(); ++i) places[i] = {lat.data()[i], lon.data()[i]};
  api::Heights found = unlocked([&] { return world.heights(places); });
  return record("Heights", arrayOwning<double>(std::move(found.msl), shape),
                arrayOwning<double>(std::move(found.hae), shape),
                arrayOwning<double>(std::move(found.resolution), shape),
                arrayOwning<std::int32_t>(std::move(found.source), shape), found.sourceNames);
}

py::object sightLines(const World& world, const Doubles& observers, const Doubles& targets,
                      const std::string& datum, const std::optional<std::string>& targetDatum,
                      const py::kwargs& keywords) {
  shapeOfRows(observers, "observers");
  shapeOfRows(targets, "targets");
  const auto [starts, ends] = broadcast(observers, targets);
  const auto from = positionsIn(starts, datum, "observers");
  const auto to = positionsIn(ends, targetDatum.value_or(datum), "targets");
  const api::Options options = optionsOf(keywords);
  const auto lines = unlocked([&] { return world.sightLines(from, to, options); });
  const Shape shape = shapeOfRows(ends, "targets");
  using Line = const api::SightLine&;
  return record("SightLines",
                arrayOf<std::uint8_t>(lines, shape, [](Line line) { return line.visibility; }),
                arrayOf<double>(lines, shape, [](Line line) { return line.distance; }),
                arrayOf<double>(lines, shape, [](Line line) { return line.clearance; }),
                arrayOf<double>(lines, withLast(shape, 2), [](Line line) {
                  return line.firstObstruction.value_or(api::LatLon{std::nan(""), std::nan("")});
                }));
}

py::object viewshed(const World& world, const Doubles& rows, const std::string& datum,
                    const py::kwargs& keywords) {
  const auto sites = positionsIn(rows, datum, "sites");
  const api::Options options = optionsOf(keywords);
  api::Viewshed shed = unlocked([&] { return world.viewshed(sites, options); });
  const py::array counts = arrayOwning<std::uint16_t>(std::move(shed.seenBy.cells),
                                                      {shed.seenBy.height, shed.seenBy.width});
  // Masked, so that a sum or a comparison cannot take the unknown for seen.
  const py::object masked =
      py::module_::import("numpy.ma")
          .attr("masked_equal")(counts, api::Viewshed::kUnknown, "copy"_a = false);
  return record(
      "Viewshed", masked, shed.crs,
      shed.geotransform ? py::object(py::tuple(py::cast(*shed.geotransform))) : py::none(),
      shed.visibleSquareMetres, shed.hiddenSquareMetres);
}

py::array toEcef(const World& world, const Doubles& rows, const std::string& datum) {
  const auto positions = positionsIn(rows, datum, "positions");
  return arrayOwning<double>(unlocked([&] {
                               std::vector<api::Ecef> points;
                               points.reserve(positions.size());
                               for (const auto& one : positions)
                                 points.push_back(world.toEcef(one));
                               return points;
                             }),
                             withLast(shapeOfRows(rows, "positions"), 3));
}

py::object cast(const World& world, const Doubles& origins, const Doubles& directions) {
  shapeOfRows(origins, "origins");
  shapeOfRows(directions, "directions");
  const auto [from, along] = broadcast(origins, directions);
  std::vector<api::Ray> rays(from.size() / 3);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const double *origin = from.data() + 3 * i, *direction = along.data() + 3 * i;
    rays[i] = {{origin[0], origin[1], origin[2]}, {direction[0], direction[1], direction[2]}};
  }
  return hitsOf(unlocked([&] { return world.cast(rays); }), shapeOfRows(from, "origins"));
}

}  // namespace

void bindWorld(py::module_& module) {
  py::class_<World>(module, "World", "Opened inputs, and exact answers from their own cells.")
      .def(py::init(&open), "Takes inputs and their options as the command line does.")
      .def_property_readonly("layers", &layers)
      .def("find", &find, "text"_a, "A place, from its name or from coordinates in any form.")
      .def("heights", &heights, "lat"_a, "lon"_a, "The ground's heights. Unknown is NaN.")
      .def("sight_lines", &sightLines, "observers"_a, "targets"_a, "datum"_a = "agl",
           "target_datum"_a = py::none(), "Between rows of latitude, longitude and height.")
      .def("viewshed", &viewshed, "sites"_a, "datum"_a = "agl",
           "How many of the sites see each cell of the terrain.")
      .def("to_ecef", &toEcef, "positions"_a, "datum"_a = "agl",
           "Rows of x, y and z, from rows of latitude, longitude and height.")
      .def("cast", &cast, "origins"_a, "directions"_a, "Where rays in ECEF first meet the ground.");
}

}  // namespace tellurion::python
