#include "python/bridge.h"

#include <algorithm>
#include <mutex>

namespace tellurion::python {
namespace {

struct KeptWarnings {
  std::mutex mutex;
  std::vector<std::string> messages;
};

// Never destroyed, since a world's threads may outlast the interpreter.
KeptWarnings& keptWarnings() {
  static auto* const kKept = new KeptWarnings;
  return *kKept;
}

std::string textOf(py::handle value) {
  if (!py::isinstance<py::tuple>(value)) return py::str(value);
  std::string text;
  for (const py::handle member : value) text += (text.empty() ? "" : ",") + textOf(member);
  return text;
}

}  // namespace

api::Options optionsOf(const py::kwargs& keywords) {
  api::Options options;
  for (const auto& [key, value] : keywords) {
    std::string name = py::str(key);
    std::ranges::replace(name, '_', '-');
    if (py::isinstance<py::list>(value)) {
      for (const py::handle member : value) options.emplace_back(name, textOf(member));
    } else if (py::isinstance<py::bool_>(value)) {
      if (value.cast<bool>()) options.emplace_back(name);
    } else if (!value.is_none()) {
      options.emplace_back(name, textOf(value));
    }
  }
  return options;
}

api::Datum datumNamed(const std::string& name) {
  if (name == "msl") return api::Datum::kSeaLevel;
  if (name == "hae") return api::Datum::kEllipsoid;
  if (name == "agl") return api::Datum::kGround;
  throw api::Error(api::ErrorKind::kUsage, "'" + name + "' is not a datum. Use msl, hae or agl.");
}

Shape shapeOfRows(const Doubles& rows, const char* what) {
  if (rows.ndim() == 0 || rows.shape(rows.ndim() - 1) != 3) {
    throw api::Error(api::ErrorKind::kUsage,
                     py::str("{} has the shape {}. Give rows of three numbers.")
                         .format(what, rows.attr("shape")));
  }
  return {rows.shape(), rows.shape() + rows.ndim() - 1};
}

std::vector<api::Position> positionsIn(const Doubles& rows, const std::string& datum,
                                       const char* what) {
  shapeOfRows(rows, what);
  std::vector<api::Position> positions(rows.size() / 3, {.datum = datumNamed(datum)});
  const double* row = rows.data();
  for (api::Position& position : positions) {
    position = {row[0], row[1], row[2], position.datum};
    row += 3;
  }
  return positions;
}

void keepWarning(const std::string& message) {
  const std::scoped_lock lock(keptWarnings().mutex);
  keptWarnings().messages.push_back(message);
}

void issueKeptWarnings() {
  std::vector<std::string> messages;
  {
    const std::scoped_lock lock(keptWarnings().mutex);
    messages.swap(keptWarnings().messages);
  }
  for (const std::string& message : messages) {
    if (PyErr_WarnFormat(PyExc_UserWarning, 1, "%s", message.c_str()) != 0)
      throw py::error_already_set();
  }
}

py::object hitsOf(const std::vector<std::optional<api::Hit>>& hits, const Shape& shape) {
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  constexpr api::Hit kMiss{{kNan, kNan, kNan}, {kNan, kNan}, kNan, kNan, kNan};
  const auto each = [&](auto field) {
    return
        [&kMiss, field](const std::optional<api::Hit>& hit) { return field(hit.value_or(kMiss)); };
  };
  const auto numbers = [&](double (*field)(const api::Hit&)) {
    return arrayOf<double>(hits, shape, each(field));
  };
  return record("Hits", numbers([](const api::Hit& hit) { return hit.place.lat; }),
                numbers([](const api::Hit& hit) { return hit.place.lon; }),
                numbers([](const api::Hit& hit) { return hit.msl; }),
                numbers([](const api::Hit& hit) { return hit.hae; }),
                numbers([](const api::Hit& hit) { return hit.distance; }),
                arrayOf<bool>(hits, shape, each([](const api::Hit& hit) {
                                return static_cast<std::uint8_t>(hit.known);
                              })));
}

}  // namespace tellurion::python
