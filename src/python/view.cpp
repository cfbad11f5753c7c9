#include "python/bridge.h"

namespace tellurion::python {
namespace {

using api::View;
using namespace py::literals;
using Triple = std::array<double, 3>;

// A view's calls take turns with those of other threads, so each lets go of the interpreter.
using Unlocked = py::call_guard<py::gil_scoped_release>;

api::Position positionOf(const Triple& position, const std::string& datum) {
  return {position[0], position[1], position[2], datumNamed(datum)};
}

py::array pictureOf(api::Raster<api::Rgba> picture) {
  return arrayOwning<std::uint8_t>(std::move(picture.cells), {picture.height, picture.width, 4});
}

View open(const api::World& world, const py::kwargs& keywords) {
  const api::Options options = optionsOf(keywords);
  return unlocked([&] { return View(world, options); });
}

py::array draw(View& view) {
  return pictureOf(unlocked([&] {
    view.drawComplete();
    return view.colours();
  }));
}

py::array depth(View& view) {
  api::Raster<float> metres = unlocked([&] { return view.depth(); });
  return arrayOwning<float>(std::move(metres.cells), {metres.height, metres.width});
}

void save(View& view, const std::filesystem::path& path) {
  unlocked([&] {
    view.save(path);
    return true;
  });
}

}  // namespace

void bindView(py::module_& module) {
  py::class_<View>(module, "View", "A camera, a clock and a picture of a world.")
      .def(py::init(&open), "world"_a, "Takes the options of `tellurion render`.")
      .def("resize", &View::resize, "width"_a, "height"_a, Unlocked())
      .def(
          "set_pose",
          [](View& view, const Triple& position, double heading, double pitch, double roll,
             const std::string& datum) {
            view.setPose({positionOf(position, datum), heading, pitch, roll});
          },
          "position"_a, "heading"_a = 0, "pitch"_a = 0, "roll"_a = 0, "datum"_a = "agl", Unlocked())
      .def(
          "look_at",
          [](View& view, const Triple& target, double range, double heading, double pitch,
             const std::string& datum) {
            view.lookAt(positionOf(target, datum), range, heading, pitch);
          },
          "target"_a, "range"_a, "heading"_a = 0, "pitch"_a = -30, "datum"_a = "agl", Unlocked())
      .def("set_field_of_view", &View::setFieldOfView, "horizontal"_a, Unlocked())
      .def(
          "set_time",
          [](View& view, double seconds) { view.setTime(api::Time(api::Time::duration(seconds))); },
          "timestamp"_a, Unlocked(), "In seconds since 1970, as datetime.timestamp() gives them.")
      .def("draw", &draw, "A complete frame as RGBA. Tiles stay loaded for the next.")
      .def("depth", &depth, "Of the last draw: metres along the camera's axis, or infinity.")
      .def(
          "pick",
          [](const View& view, double x, double y) {
            return hitsOf({unlocked([&] { return view.pick({x, y}); })}, {});
          },
          "x"_a, "y"_a, "Of the last draw: the ground at a point, from the top left corner.")
      .def(
          "still", [](View& view) { return pictureOf(unlocked([&] { return view.still(); })); },
          "The picture of `tellurion render`, as RGBA.")
      .def("save", &save, "path"_a, "The same, as a .png, .jpg, .tif, .hdr or .exr file.");
}

}  // namespace tellurion::python
