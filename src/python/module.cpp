#include "python/bridge.h"

namespace tellurion::python {
namespace {

void bindError(py::module_& module) {
  static const py::handle kType = py::exception<api::Error>(module, "Error").release();
  py::register_local_exception_translator(
      [](std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param)
        constexpr std::array kKinds{"usage",   "invalid",     "missing",
                                    "corrupt", "unavailable", "cancelled"};
        try {
          if (thrown) std::rethrow_exception(thrown);
        } catch (const api::Error& error) {
          // The message may hold a file's name, which need not be UTF-8.
          const py::object raised =
              kType(py::bytes(error.what()).attr("decode")("utf-8", "replace"));
          raised.attr("kind") = kKinds.at(static_cast<std::size_t>(error.kind()));
          PyErr_SetObject(kType.ptr(), raised.ptr());
        }
      });
}

void bindRecords(py::module_& module) {
  constexpr std::pair<const char*, const char*> kRecords[] = {
      {"Layer", "name kind bounds resolution"},
      {"Place", "lat lon name"},
      {"Heights", "msl hae resolution source source_names"},
      {"SightLines", "visibility distance clearance obstruction"},
      {"Viewshed", "seen_by crs geotransform visible_m2 hidden_m2"},
      {"Hits", "lat lon msl hae distance known"}};
  const py::object namedtuple = py::module_::import("collections").attr("namedtuple");
  for (const auto& [name, fields] : kRecords)
    module.attr(name) = namedtuple(name, fields, py::arg("module") = "tellurion");
}

}  // namespace
}  // namespace tellurion::python

PYBIND11_MODULE(tellurion, module) {
  using namespace tellurion;
  module.doc() = "Heights, sight lines, viewsheds and pictures of your own terrain.";
  module.attr("__version__") = api::version();
  module.attr("HIDDEN") = static_cast<int>(api::Visibility::kHidden);
  module.attr("VISIBLE") = static_cast<int>(api::Visibility::kVisible);
  module.attr("UNKNOWN") = static_cast<int>(api::Visibility::kUnknown);
  python::bindError(module);
  python::bindRecords(module);
  python::bindWorld(module);
  python::bindView(module);
}
