// Between Python's values and the library's.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>
#include <tellurion/tellurion.h>

namespace tellurion::python {

namespace py = pybind11;

using Doubles = py::array_t<double, py::array::c_style | py::array::forcecast>;
using Shape = std::vector<py::ssize_t>;

void bindWorld(py::module_& module);
void bindView(py::module_& module);

// look_at="Innsbruck" is --look-at Innsbruck. True gives a flag, False and None nothing, a tuple
// its members with commas between them, and a list the option once for each member.
api::Options optionsOf(const py::kwargs& keywords);

api::Datum datumNamed(const std::string& name);

// Rows of latitude, longitude and height, or of x, y and z, under any further axes.
Shape shapeOfRows(const Doubles& rows, const char* what);
std::vector<api::Position> positionsIn(const Doubles& rows, const std::string& datum,
                                       const char* what);

// For the library's threads, which must not wait for the interpreter's lock.
void keepWarning(const std::string& message);
void issueKeptWarnings();

// Runs `work` without the interpreter's lock.
template <class Work>
auto unlocked(const Work& work) {
  auto result = [&] {
    const py::gil_scoped_release released;
    return work();
  }();
  issueKeptWarnings();
  return result;
}

// The array takes the cells over, without a copy.
template <class Number, class Cell>
py::array arrayOwning(std::vector<Cell> cells, const Shape& shape) {
  auto owned = std::make_unique<std::vector<Cell>>(std::move(cells));
  const py::capsule owner(owned.get(),
                          [](void* all) { delete static_cast<std::vector<Cell>*>(all); });
  return py::array(py::dtype::of<Number>(), shape, owned.release()->data(), owner);
}

// What `field` gives for each record.
template <class Number, class Record, class Field>
py::array arrayOf(const std::vector<Record>& records, const Shape& shape, const Field& field) {
  std::vector<decltype(field(records.front()))> cells;
  cells.reserve(records.size());
  for (const Record& record : records) cells.push_back(field(record));
  return arrayOwning<Number>(std::move(cells), shape);
}

// An instance of the module's named tuple of that name.
template <class... Fields>
py::object record(const char* name, Fields&&... fields) {
  return py::module_::import("tellurion").attr(name)(std::forward<Fields>(fields)...);
}

py::object hitsOf(const std::vector<std::optional<api::Hit>>& hits, const Shape& shape);

}  // namespace tellurion::python
